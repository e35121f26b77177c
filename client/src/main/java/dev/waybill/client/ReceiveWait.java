package dev.waybill.client;

import dev.waybill.protocol.Mqi;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits until one of a conversation's receivers has a message. The caller holds the channel's lock. */
final class ReceiveWait {
    private ReceiveWait() {}

    /** Returns the first in the list that has a message, or null if the wait ended without one. */
    static @Nullable Receiver first(Conversation conversation, List<Receiver> receivers, long waitMillis)
            throws MqException {
        conversation.receipts.awaitSync();
        long now = System.nanoTime();
        conversation.receivesAtOnce.receiving(conversation.work, now);
        conversation.receivesSoon.receiving(conversation.work, now);
        Receiver ready = null;
        for (int i = 0; i < receivers.size(); i++) {
            Receiver receiver = receivers.get(i);
            receiver.returned(now, waitMillis < 0);
            if (ready == null && receiver.hasMessage()) ready = receiver;
        }
        if (ready != null && ready.needsReport()) {
            conversation.receipts.report(false);
            conversation.link().send(Urgency.NOW);
        }
        if (ready != null) conversation.receipts.settle();
        // A write lets go of the lock, and a recall may have been read meanwhile.
        if (ready != null && ready.hasMessage() && receivers.size() == 1 && !conversation.wokenUp) {
            ready.stoppedWaiting(now);
            return ready;
        }
        ready = null;
        try {
            ready = await(conversation, receivers, now, waitMillis);
            return ready;
        } finally {
            long leftAt = System.nanoTime();
            for (Receiver receiver : receivers) {
                if (ready == null && conversation.isUsable()) receiver.giveBack();
                receiver.stoppedWaiting(leftAt);
            }
        }
    }

    private static @Nullable Receiver await(
            Conversation conversation, List<Receiver> receivers, long startNanos, long waitMillis) throws MqException {
        boolean unlimited = waitMillis < 0;
        long waitNanos = unlimited ? Link.FOREVER : TimeUnit.MILLISECONDS.toNanos(waitMillis);
        for (long left = waitNanos; ; ) {
            if (!conversation.awaitService(() -> isCancelled(conversation, receivers))
                    || conversation.wokenUp
                    || !conversation.isUsable()) {
                conversation.wokenUp = false;
                conversation.channel.checkOpen();
                return null;
            }
            Urgency urgency = Urgency.LATER;
            boolean answerDue = true;
            for (Receiver receiver : receivers) {
                if (receiver.isClosed() || receiver.cameBackEmpty()) return null;
                if (receiver.hasMessage()) continue;
                // Only the queue manager can say that there is no message, so a read-ahead that ran dry asks it.
                if (left <= 0 && !receiver.isAnswerDue()) receiver.giveBack();
                long millis = unlimited ? Mqi.MQWI_UNLIMITED : TimeUnit.NANOSECONDS.toMillis(left - 1) + 1;
                if (receiver.ask(left <= 0 ? 0 : millis) == Urgency.NOW) urgency = Urgency.NOW;
                answerDue &= receiver.isAnswerDue();
            }
            conversation.link().send(urgency);
            Receiver ready = ready(conversation, receivers);
            if (ready != null) return ready;
            conversation.awaitMessage(() -> needAttention(conversation, receivers), answerDue ? Link.FOREVER : left);
            ready = ready(conversation, receivers);
            if (ready != null && !conversation.wokenUp) return ready;
            if (Thread.currentThread().isInterrupted()) return null;
            if (!unlimited) left = waitNanos - (System.nanoTime() - startNanos);
        }
    }

    /** Until a message is to be handed over, the last one's acknowledgement may wait for a write to share. */
    private static @Nullable Receiver ready(Conversation conversation, List<Receiver> receivers) {
        for (Receiver receiver : receivers) {
            if (!receiver.hasMessage()) continue;
            conversation.receipts.settle();
            if (receiver.hasMessage()) return receiver;
        }
        return null;
    }

    private static boolean isCancelled(Conversation conversation, List<Receiver> receivers) {
        return conversation.wokenUp || receivers.stream().anyMatch(Receiver::isClosed);
    }

    private static boolean needAttention(Conversation conversation, List<Receiver> receivers) {
        for (int i = 0; i < receivers.size(); i++) {
            if (receivers.get(i).needsAttention()) return true;
        }
        return conversation.wokenUp;
    }
}
