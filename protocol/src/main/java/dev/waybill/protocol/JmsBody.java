package dev.waybill.protocol;

/** The values of {@link Field#JMS_BODY}. They are stored, so they never change. */
public final class JmsBody {
    public static final byte NONE = 0;

    /** The body is each entry's name and then its typed value, as {@link Encoder} writes them. */
    public static final byte MAP = 1;

    /** The body is typed values. */
    public static final byte STREAM = 2;

    public static final byte OBJECT = 3;
    public static final byte NULL_TEXT = 4;

    /** Bytes, though the format is that of text. */
    public static final byte BYTES = 5;

    private JmsBody() {}
}
