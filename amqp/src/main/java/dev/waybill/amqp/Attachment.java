package dev.waybill.amqp;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;
import java.util.function.Consumer;
import org.apache.qpid.protonj2.engine.Link;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;

/** One link, from its attach to its detach, and the handle that it may have. */
abstract class Attachment {
    static final int NO_HANDLE = 0;

    final Container container;
    final Conversation conversation;
    private final Link<?> link;
    int handle = NO_HANDLE;
    private boolean over;

    Attachment(Container container, Link<?> link) {
        this.container = container;
        this.conversation = container.conversation;
        this.link = link;
    }

    /** Answers the attach, at once or through {@link #open}. */
    abstract void start() throws Refusal;

    /** Gives up what it holds, while its handle is still open. */
    abstract void stop();

    /** The client has closed the link for good, not merely detached it. */
    void closed(Consumer<Outcome> then) {
        then.accept(Outcome.OK);
    }

    final void attach() {
        link.setLinkedResource(this);
        link.detachHandler(_ -> detach(false));
        link.closeHandler(_ -> detach(true));
        try {
            start();
        } catch (Refusal refusal) {
            fail(refusal.error);
        }
    }

    /** Opens the link's handle by some verb. A failure is for {@code then} to deal with. */
    final void open(Opener verb, Consumer<Object> then) {
        Runnable resume = container.channel.pause();
        int number = conversation.newHandle();
        conversation.ask((verbs, call) -> verb.open(verbs, call, number), answer -> {
            if (!Conversation.outcomeOf(answer).failed()) handle = number;
            then.accept(answer);
            resume.run();
        });
    }

    interface Opener {
        void open(Verbs verbs, int call, int handle);
    }

    /** Ends the link if the answer is a failure, and says whether it was. */
    final boolean failsOn(Object answer) {
        Outcome outcome = Conversation.outcomeOf(answer);
        if (outcome.failed()) fail(Refusal.error(outcome));
        return outcome.failed();
    }

    /** An attach is refused by one with no terminus, and then a detach. */
    final void fail(ErrorCondition why) {
        if (over) return;
        release();
        link.open();
        link.setCondition(why);
        link.close();
    }

    final boolean isOver() {
        return over;
    }

    /** The link is gone, by itself or with its session. */
    void leave() {
        release();
        container.detached(this);
    }

    /** The connection is gone, and the engine gives up everything. */
    final void abandon() {
        over = true;
    }

    private void release() {
        if (over) return;
        over = true;
        stop();
        if (handle != NO_HANDLE) conversation.tell(verbs -> verbs.close(Verbs.NO_ANSWER, handle));
    }

    /** The answer waits until the link's outcomes are durable, so a client that has it will not see them undone. */
    private void detach(boolean closing) {
        boolean answered = over;
        leave();
        if (answered) return;
        Runnable resume = container.channel.pause();
        Consumer<Outcome> answer = outcome -> {
            if (outcome.failed()) link.setCondition(Refusal.error(outcome));
            if (closing) link.close();
            else link.detach();
            resume.run();
        };
        container.units.confirm(() -> {
            if (closing) closed(answer);
            else answer.accept(Outcome.OK);
        });
    }
}
