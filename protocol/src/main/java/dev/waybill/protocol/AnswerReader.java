package dev.waybill.protocol;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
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
    private final Map<Integer, Pieces> arriving = new HashMap<>();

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
                listener.welcome(
                        new Welcome(in.getString(), in.getLong(), in.getLong(), in.getInt(), in.getInt(), in.getInt()));
            case Frame.GOODBYE -> listener.goodbye(Frame.getOutcome(in));
            case Frame.COLLECT -> listener.collect(in.getString(), in.getBoolean());
            case Frame.FORGET -> listener.forget(in.getString());
            default -> answer(type, number, in);
        }
    }

    private void answer(byte type, int number, Decoder in) {
        Answers answers = listener.conversation(number);
        if (answers == null || type == Frame.INTERRUPTED) arriving.remove(number);
        if (answers == null) {
            in.skipRest();
            return;
        }
        switch (type) {
            case Frame.INTERRUPTED -> answers.interrupted();
            case Frame.DONE -> answers.done(in.getInt(), Frame.getOutcome(in));
            case Frame.OPENED ->
                answers.opened(
                        in.getInt(), new Opened(in.getBoolean(), in.getBoolean(), in.getString(), in.getBoolean()));
            case Frame.INQUIRED -> answers.inquired(in.getInt(), in.getStrings());
            case Frame.PIECE -> piece(number, in);
            case Frame.DELIVERED -> answers.delivered(in.getInt(), in.getInt(), delivery(number, in));
            case Frame.TIMED -> answers.timed(in.getInt(), in.getLong(), in.getLong(), in.getLong(), in.getLong());
            case Frame.RECALLED -> answers.recalled(in.getInt(), in.getInt());
            case Frame.COMMANDED -> answers.commanded(in.getInt(), result(in));
            default -> throw new MalformedException("a frame of unknown type " + type);
        }
    }

    private void piece(int number, Decoder in) {
        int messageBytes = in.getInt();
        if (messageBytes < 0 || messageBytes > Limits.MAX_FRAME_BYTES)
            throw new MalformedException("a message of " + messageBytes + " bytes");
        arriving.computeIfAbsent(number, any -> new Pieces(messageBytes, MessageContext.AS_SENT))
                .add(messageBytes, in.getInt(), in);
    }

    private Delivery delivery(int number, Decoder in) {
        byte[] bytes = in.getBytes();
        Message message = Message.wrap(bytes.length > 0 ? bytes : Pieces.whole(arriving.remove(number)));
        return new Delivery(
                message, in.getInt(), in.getBoolean(), in.getLong(), in.getInt(), in.getInt(), Reason.of(in.getInt()));
    }

    private static CommandResult result(Decoder in) {
        return new CommandResult(in.getName(CommandResult.Status.class), in.getString(), in.getString());
    }
}
