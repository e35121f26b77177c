package dev.waybill.protocol;

import java.nio.ByteBuffer;

/** The native protocol's framing: a length, then a type, a conversation's number and the type's fields. */
public final class Frame {
    public static final int VERSION = 1;

    /** "WAYB" */
    static final int MAGIC = 0x57415942;

    static final byte HELLO = 1;
    static final byte WELCOME = 2;
    static final byte GOODBYE = 3;
    static final byte HEARTBEAT = 4;
    static final byte FORGET = 5;
    static final byte BEGIN = 6;
    static final byte UNHURRIED = 7;
    static final byte RESERVE = 8;
    static final byte PIECE = 9;
    static final byte TRACE = 10;

    static final byte OPEN = 16;
    static final byte CLOSE = 17;
    static final byte PUT = 18;
    static final byte PUT1 = 19;
    static final byte GET = 20;
    static final byte BORROW = 21;
    static final byte TAKE = 22;
    static final byte GIVE_BACK = 23;
    static final byte COMMIT = 24;
    static final byte BACKOUT = 25;
    static final byte END = 26;
    static final byte COMMAND = 27;
    static final byte RESOLVE = 28;
    static final byte PUBLISH = 29;
    static final byte OPERATE = 30;

    static final byte PREPARE = 48;
    static final byte DECIDE = 49;
    static final byte SETTLE = 50;
    static final byte FORGET_DECISION = 51;
    static final byte LOST = 52;
    static final byte COLLECTED = 53;
    static final byte LIMIT = 54;

    static final byte DONE = 64;
    static final byte OPENED = 65;
    static final byte DELIVERED = 66;
    static final byte RECALLED = 67;
    static final byte COMMANDED = 68;
    static final byte INTERRUPTED = 69;
    static final byte COLLECT = 70;
    static final byte INQUIRED = 71;
    static final byte TIMED = 72;

    private static final int SHORTEST = 1 + Integer.BYTES;

    private Frame() {}

    /** What reads one frame's fields. */
    @FunctionalInterface
    interface Reader {
        void read(byte type, int conversation, Decoder fields);
    }

    /** The whole length of the frame at the buffer's position, or the bytes needed to learn it. */
    public static int lengthAt(ByteBuffer in, int limitBytes) {
        if (in.remaining() < Integer.BYTES) return Integer.BYTES;
        int length = in.getInt(in.position());
        if (length < SHORTEST || length > limitBytes) {
            throw new MalformedException("a frame of " + Integer.toUnsignedString(length) + " bytes, where " + SHORTEST
                    + " to " + limitBytes + " are allowed");
        }
        return Integer.BYTES + length;
    }

    /** Reads the next frame, or returns false if it has not all arrived. */
    static boolean read(ByteBuffer in, int limitBytes, Reader reader) {
        int length = lengthAt(in, limitBytes);
        if (length > in.remaining()) return false;
        int limit = in.limit();
        in.limit(in.position() + length).position(in.position() + Integer.BYTES);
        Decoder fields = new Decoder(in);
        reader.read(fields.getByte(), fields.getInt(), fields);
        if (in.hasRemaining()) throw new MalformedException("a frame with " + in.remaining() + " bytes to spare");
        in.limit(limit);
        return true;
    }

    static Encoder putOutcome(Encoder out, Outcome outcome) {
        return out.putInt(outcome.reason().code()).putString(outcome.detail());
    }

    static Outcome getOutcome(Decoder in) {
        return new Outcome(Reason.of(in.getInt()), in.getString());
    }
}
