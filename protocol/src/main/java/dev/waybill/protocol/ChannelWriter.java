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
                .putString(hello.channel())
                .putInt(hello.heartbeatMillis()));
    }

    public void welcome(Welcome welcome) {
        finish(begin(Frame.WELCOME)
                .putString(welcome.queueManager())
                .putLong(welcome.identity())
                .putLong(welcome.group())
                .putInt(welcome.maxMessageBytes())
                .putInt(welcome.maxBodyBytes())
                .putInt(welcome.conversations()));
    }

    /**
     * Starts a conversation under a number of this channel's.
     *
     * @param id the same through every connection that the conversation has, and no other conversation's
     * @param epoch higher each time that it starts again
     */
    public void begin(int number, long id, int epoch) {
        finish(begin(Frame.BEGIN).putInt(number).putLong(id).putInt(epoch));
    }

    public void goodbye(Outcome why) {
        Encoder out = begin(Frame.GOODBYE);
        Frame.putOutcome(out, why);
        finish(out);
    }

    /** The caller will only go on to wait for a message, so the call's answer may travel with that. */
    public void unhurried(int number, int call) {
        finish(begin(Frame.UNHURRIED).putInt(number).putInt(call));
    }

    /** Asks for {@link Answers#timed} from now on. */
    public void trace() {
        finish(begin(Frame.TRACE));
    }

    public void heartbeat() {
        finish(begin(Frame.HEARTBEAT));
    }

    /** Withdraws {@link Answers#opened}'s leave to open a queue unanswered. */
    public void forget(String queue) {
        finish(begin(Frame.FORGET).putString(queue));
    }

    /**
     * Asks a member for the opens that it has kept to itself, of queues whose names start so.
     *
     * @param contended whether it must pass on at once each later open for input of the queue with just this name
     */
    public void collect(String stem, boolean contended) {
        finish(begin(Frame.COLLECT).putString(stem).putBoolean(contended));
    }

    /** Follows the opens that {@link #collect} asked for. */
    public void collected() {
        finish(begin(Frame.COLLECTED));
    }
}
