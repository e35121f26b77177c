package dev.waybill.protocol;

/** Sizes that both ends of a channel hold each other to. */
public final class Limits {
    public static final int MAX_PRIORITY = 9;

    /** The queue manager's MAXMSGL: the longest body. */
    public static final int MAX_BODY_BYTES = 104_857_600;

    /** The longest descriptor and properties of one message. */
    public static final int MAX_HEADER_BYTES = 4 << 20;

    public static final int MAX_MESSAGE_BYTES = MAX_BODY_BYTES + MAX_HEADER_BYTES;

    /** What a frame may hold besides a message. */
    public static final int FRAME_OVERHEAD_BYTES = 64 << 10;

    public static final int MAX_FRAME_BYTES = MAX_MESSAGE_BYTES + FRAME_OVERHEAD_BYTES;

    /** A longer message travels between a client and a queue manager in pieces. */
    public static final int MAX_WHOLE_BYTES = 256 << 10;

    public static final int PIECE_BYTES = 64 << 10;

    /** The longest frame from a client that has not signed in. */
    public static final int MAX_HELLO_BYTES = 8 << 10;

    public static final int MAX_READ_AHEAD_MESSAGES = 2048;

    /** Nothing more is lent to a handle that holds this much. */
    public static final int MAX_READ_AHEAD_BYTES = 1 << 20;

    /** A peer is given up after this many heartbeat intervals of silence. */
    public static final int SILENT_HEARTBEATS = 3;

    /** How long a queue manager remembers the last commit of a client that has vanished. */
    public static final long OUTCOME_MILLIS = 3_600_000;

    private Limits() {}
}
