package dev.waybill.protocol;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Decodes what a queue manager sends. */
public final class AnswerReader {
    /** The client's end of a channel. */
    public interface Listener {
        void welcome(Welcome welcome);

        void goodbye(Outcome why);

        void forget(String queue);

        default void collect(String stem, boolean contended) {
            throw new MalformedException("a frame of a type that only a member may be sent");
        }

        /** Null for one that has ended. */
        @Nullable
        Answers conversation(int number);
    }

    private final Listener listener;
    private final Frame.Reader reader = this::dispatch;

    public AnswerReader(Listener listener) {
        this.listener = listener;
    }

    /** Passes on the next frame, or returns false if it has not all arrived. */
    public boolean read(ByteBuffer in) {
        return Frame.read(in, Limits.MAX_FRAME_BYTES, reader);
    }

    private void dispatch(byte type, int number, Decoder in) {
        switch (type) {
            case Frame.HEARTBEAT -> {}
            case Frame.WELCOME ->
                listener.welcome(new Welcome(in.getString(), in.getLong(), in.getLong(), in.getInt()));
            case Frame.GOODBYE -> listener.goodbye(Frame.getOutcome(in));
            case Frame.COLLECT -> listener.collect(in.getString(), in.getBoolean());
            case Frame.FORGET -> listener.forget(in.getString());
            default -> answer(type, listener.conversation(number), in);
        }
    }

    private static void answer(byte type, @Nullable Answers answers, Decoder in) {
        if (answers == null) {
            in.skipRest();
            return;
        }
        switch (type) {
            case Frame.INTERRUPTED -> answers.interrupted();
            case Frame.DONE -> answers.done(in.getInt(), Frame.getOutcome(in));
            case Frame.OPENED -> answers.opened(in.getInt(), in.getBoolean(), in.getBoolean());
            case Frame.DELIVERED -> answers.delivered(in.getInt(), in.getInt(), delivery(in));
            case Frame.RECALLED -> answers.recalled(in.getInt(), in.getInt());
            case Frame.COMMANDED -> answers.commanded(in.getInt(), result(in));
            default -> throw new MalformedException("a frame of unknown type " + type);
        }
    }

    private static Delivery delivery(Decoder in) {
        return new Delivery(Message.wrap(in.getBytes()), in.getInt(), in.getBoolean(), in.getLong(), in.getInt());
    }

    private static CommandResult result(Decoder in) {
        return new CommandResult(CommandResult.Status.valueOf(in.getString()), in.getString(), in.getString());
    }
}
