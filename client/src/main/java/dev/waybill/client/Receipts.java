package dev.waybill.client;

import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a conversation's receivers have handed to the application, and what it has acknowledged, that the queue manager
 * does not know yet. Everything here needs the channel's lock.
 */
final class Receipts {
    private final Conversation conversation;
    private final List<Receiver> unreported = new ArrayList<>();
    private boolean anyPersistent;
    private boolean acknowledgementOwed;
    private @Nullable Call unsynced;
    private long unwrittenMark;

    Receipts(Conversation conversation) {
        this.conversation = conversation;
    }

    void handedOver(Receiver receiver, boolean persistent) {
        if (!unreported.contains(receiver)) unreported.add(receiver);
        anyPersistent |= persistent;
    }

    /**
     * Adds the news to the outbox.
     *
     * @param finished whether the application is done with what it has, and so will soon want more
     */
    void report(boolean finished) {
        if (acknowledgementOwed) {
            // A message that the application is still working on stays out of this commit.
            for (Receiver receiver : unreported) receiver.reportAcknowledged(finished);
            conversation.verbs.commit(Verbs.NO_ANSWER);
            acknowledgementOwed = false;
        }
        for (Receiver receiver : unreported) receiver.reportTaken(finished);
        unreported.clear();
    }

    void acknowledge() {
        report(false);
        if (anyPersistent) {
            unsynced = conversation.newCall();
            conversation.verbs.commit(unsynced.number);
            anyPersistent = false;
            conversation.link().send(Urgency.NOW);
        } else {
            conversation.verbs.commit(Verbs.NO_ANSWER);
            unwrittenMark = conversation.link().outbox.mark();
            conversation.link().send(Urgency.LATER);
        }
    }

    /** Sends an acknowledgement that is owed, so that its commit takes no later put with it. */
    void payUp() {
        if (acknowledgementOwed) report(false);
    }

    void cutOff() {
        unreported.clear();
        anyPersistent = false;
        acknowledgementOwed = false;
        unsynced = null;
        unwrittenMark = 0;
    }

    void acknowledgeLazily() {
        acknowledgementOwed = true;
        for (Receiver receiver : unreported) receiver.acknowledged();
        // Otherwise a receiver is reading ahead, and reports when it needs more or has been left alone.
        if (unreported.isEmpty()) {
            report(false);
            conversation.link().send(Urgency.LATER);
        }
    }

    /** Returns once no crash of this process can undo the last {@link #acknowledge}. */
    void settle() {
        awaitSync();
        if (unwrittenMark != 0) {
            conversation.link().flushThrough(unwrittenMark);
            unwrittenMark = 0;
        }
    }

    /** The part of {@link #settle} that cannot wait until there is another message to hand over. */
    void awaitSync() {
        Call call = unsynced;
        unsynced = null;
        if (call != null) conversation.finish(call);
    }
}
