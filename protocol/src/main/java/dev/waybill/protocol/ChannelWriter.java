package dev.waybill.protocol;

import java.util.function.Supplier;

/** Encodes the frames that concern a whole channel. */
public final class ChannelWriter extends FrameWriter {
    public ChannelWriter(Supplier<Encoder> output) {
        super(output, 0);
    }

    public void hello(Hello hello) {
        finish(begin(Frame.HELLO)
                .putInt(Frame.MAGIC)
                .putInt(Frame.VERSION)
                .putString(hello.user())
                .putString(hello.password())
                .putString(hello.application())
                .putInt(hello.heartbeatMillis()));
    }

    /** A longer message than {@code maxMessageBytes} would not fit in the queue manager's heap. */
    public void welcome(String queueManager, int maxMessageBytes) {
        finish(begin(Frame.WELCOME).putString(queueManager).putInt(maxMessageBytes));
    }

    public void goodbye(Outcome why) {
        Encoder out = begin(Frame.GOODBYE);
        Frame.putOutcome(out, why);
        finish(out);
    }

    public void heartbeat() {
        finish(begin(Frame.HEARTBEAT));
    }

    /** Withdraws {@link Answers#opened}'s leave to open a queue unanswered. */
    public void forget(String queue) {
        finish(begin(Frame.FORGET).putString(queue));
    }
}
