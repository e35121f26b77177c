package dev.waybill.protocol;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Decodes what a client sends. */
public final class VerbReader {
    /** The queue manager's end of a channel. */
    public interface Listener {
        void hello(Hello hello);

        void begin(int number, long id, int epoch);

        /** The answer to this call may wait a moment for a message to travel with. */
        void unhurried(int number, int call);

        default void trace() {
            throw new MalformedException("a request for timings from a member");
        }

        /** Null for a conversation that has been interrupted, whose verbs are dropped until it begins again. */
        @Nullable
        Verbs conversation(int number);

        default MessageContext context() {
            return MessageContext.AS_SENT;
        }

        /** Must answer the call once there is room for a long message. */
        default void reserve(int number, int call, int messageBytes) {
            throw new MalformedException("a reservation from a member");
        }

        /** The long message for which a conversation has room. Taking the last of it frees the room. */
        default Pieces pieces(int number, boolean last) {
            throw new MalformedException("a piece from a member");
        }

        /** The same conversation, if the peer is a member of the group. */
        default BranchVerbs branch(int number) {
            throw new MalformedException("a frame of a type that no client may send");
        }

        default void collected() {
            throw new MalformedException("a frame of a type that no client may send");
        }

        /** Follows the end or the loss of a conversation. */
        void ended(int number);
    }

    private final Listener listener;
    private final Frame.Reader reader = this::dispatch;
    private int putOptions;

    public VerbReader(Listener listener) {
        this.listener = listener;
    }

    /** Carries out the next frame, or returns false if it has not all arrived. */
    public boolean read(ByteBuffer in, int limitBytes) {
        return Frame.read(in, limitBytes, reader);
    }

    private void dispatch(byte type, int number, Decoder in) {
        if (type == Frame.HEARTBEAT) return;
        if (type == Frame.HELLO) {
            listener.hello(hello(in));
            return;
        }
        if (type == Frame.COLLECTED) {
            listener.collected();
            return;
        }
        if (type == Frame.TRACE) {
            listener.trace();
            return;
        }
        if (type == Frame.UNHURRIED) {
            listener.unhurried(in.getInt(), in.getInt());
            return;
        }
        if (type == Frame.BEGIN) {
            listener.begin(in.getInt(), in.getLong(), in.getInt());
            return;
        }
        Verbs verbs = listener.conversation(number);
        if (verbs == null) {
            in.skipRest();
            return;
        }
        switch (type) {
            case Frame.OPEN -> verbs.open(in.getInt(), in.getInt(), in.getString(), in.getInt(), in.getString());
            case Frame.CLOSE -> verbs.close(in.getInt(), in.getInt());
            case Frame.PUT -> verbs.put(in.getInt(), in.getInt(), putOptions(in), message(number, in));
            case Frame.PUT1 -> verbs.put1(in.getInt(), in.getString(), putOptions(in), message(number, in));
            case Frame.PUBLISH ->
                verbs.publish(
                        in.getInt(), OperationCodec.topic(in), in.getString(), putOptions(in), message(number, in));
            case Frame.OPERATE -> verbs.operate(in.getInt(), in.getInt(), OperationCodec.decode(in));
            case Frame.RESERVE -> listener.reserve(number, in.getInt(), in.getInt());
            case Frame.PIECE -> listener.pieces(number, false).add(in.getInt(), in.getInt(), in);
            case Frame.GET ->
                verbs.get(
                        in.getInt(),
                        in.getInt(),
                        new GetOptions(in.getInt(), in.getLong(), id(in), id(in), in.getString(), in.getInt()));
            case Frame.BORROW -> verbs.borrow(in.getInt(), in.getInt(), in.getLong(), in.getInt());
            case Frame.TAKE -> verbs.take(in.getInt(), in.getInt(), in.getInt(), in.getBoolean());
            case Frame.GIVE_BACK -> verbs.giveBack(in.getInt());
            case Frame.COMMIT -> verbs.commit(in.getInt());
            case Frame.BACKOUT -> verbs.backout(in.getInt());
            case Frame.RESOLVE -> verbs.resolve(in.getInt(), in.getInt(), in.getInt(), in.getBoolean());
            case Frame.COMMAND -> verbs.command(in.getInt(), in.getString());
            case Frame.END -> {
                verbs.end(in.getInt());
                listener.ended(number);
            }
            default -> dispatchFromMember(type, number, in);
        }
    }

    private int putOptions(Decoder in) {
        putOptions = in.getInt();
        return putOptions;
    }

    private Message message(int number, Decoder in) {
        MessageContext context = listener.context();
        byte[] bytes = in.getBytesAfter(context.gap());
        return context.receive(
                bytes.length > context.gap() ? bytes : Pieces.whole(listener.pieces(number, true)), putOptions);
    }

    private void dispatchFromMember(byte type, int number, Decoder in) {
        BranchVerbs branch = listener.branch(number);
        switch (type) {
            case Frame.PREPARE -> branch.prepare(in.getInt(), in.getString());
            case Frame.LIMIT -> branch.limit(new Quota(in.getInt(), in.getInt(), in.getInt()));
            case Frame.DECIDE -> branch.decide(in.getInt());
            case Frame.SETTLE -> branch.settle(in.getInt(), in.getBoolean());
            case Frame.FORGET_DECISION -> branch.forgetDecision(in.getInt());
            case Frame.LOST -> {
                branch.lost();
                listener.ended(number);
            }
            default -> throw new MalformedException("a frame of unknown type " + type);
        }
    }

    private static Hello hello(Decoder in) {
        if (in.getInt() != Frame.MAGIC) throw new MalformedException("not Waybill's protocol");
        int version = in.getInt();
        if (version != Frame.VERSION) {
            throw new MalformedException(
                    "protocol version " + version + ", where this queue manager speaks " + Frame.VERSION);
        }
        return new Hello(in.getString(), in.getString(), in.getString(), in.getString(), in.getInt());
    }

    private static @Nullable String id(Decoder in) {
        String text = in.getString();
        if (text.isEmpty()) return null;
        byte[] id = Ids.fromText(text);
        if (id == null) throw new MalformedException("an id that is not ID: and 48 hex digits");
        return Ids.toText(id);
    }
}
