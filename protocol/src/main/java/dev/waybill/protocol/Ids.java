package dev.waybill.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** MsgIds and CorrelIds: 24 bytes, shown as {@code ID:} and 48 hex digits. All zeros means none. */
public final class Ids {
    public static final int LENGTH = 24;

    private static final String PREFIX = "ID:";
    private static final int STEM_LENGTH = 16;
    private static final byte[] NONE = new byte[LENGTH];
    private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);

    private final byte[] stem;

    /** Makes ids in MQ's form: {@code AMQ }, twelve characters of the queue manager's name, and a number. */
    public Ids(String queueManager) {
        stem = ("AMQ " + queueManager + " ".repeat(STEM_LENGTH)).getBytes(US_ASCII);
    }

    public byte[] next() {
        return numbered(Counter.NEXT.getAndIncrement());
    }

    public byte[] numbered(long number) {
        byte[] id = new byte[LENGTH];
        System.arraycopy(stem, 0, id, 0, STEM_LENGTH);
        BigEndian.putLong(id, STEM_LENGTH, number);
        return id;
    }

    /**
     * A number that no other call, in this process or another, is likely ever to give. Nobody can guess it from others
     * or from a MsgId, which matters because whoever knows a conversation's id can take its place.
     */
    public static long uniqueNumber() {
        return Counter.RANDOM.nextLong();
    }

    public static boolean isNone(byte[] id) {
        return Arrays.equals(id, NONE);
    }

    /** Pads a short id with zeros. */
    public static byte[] padded(byte[] id) {
        if (id.length > LENGTH) {
            throw new IllegalArgumentException("an id has at most " + LENGTH + " bytes, not " + id.length);
        }
        return id.length == LENGTH ? id : Arrays.copyOf(id, LENGTH);
    }

    public static String toText(byte[] id) {
        byte[] text = Arrays.copyOf(PREFIX.getBytes(US_ASCII), PREFIX.length() + 2 * id.length);
        for (int i = 0, at = PREFIX.length(); i < id.length; i++) {
            text[at++] = HEX[(id[i] >> 4) & 15];
            text[at++] = HEX[id[i] & 15];
        }
        return new String(text, US_ASCII);
    }

    /** Returns null unless the text is {@code ID:} and 48 hex digits. */
    public static byte @Nullable [] fromText(String text) {
        if (text.length() != PREFIX.length() + 2 * LENGTH || !text.startsWith(PREFIX)) return null;
        for (int i = PREFIX.length(); i < text.length(); i++) {
            if (!HexFormat.isHexDigit(text.charAt(i))) return null;
        }
        return HexFormat.of().parseHex(text, PREFIX.length(), text.length());
    }

    /** Each process counts from its own random place, so a sender knows an id without asking for it. */
    private static final class Counter {
        static final SecureRandom RANDOM = new SecureRandom();
        static final AtomicLong NEXT = new AtomicLong(RANDOM.nextLong());
    }
}
