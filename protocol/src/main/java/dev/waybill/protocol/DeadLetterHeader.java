package dev.waybill.protocol;

import static dev.waybill.protocol.FixedText.padded;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/**
 * MQDLH, which starts the body of a message that could not be delivered and says why.
 *
 * @param encoding with {@code codedCharSetId} and {@code format}, describes the original body that follows
 */
public record DeadLetterHeader(
        int reason,
        String destQName,
        String destQMgrName,
        int encoding,
        int codedCharSetId,
        String format,
        int putApplType,
        String putApplName,
        String putDate,
        String putTime) {
    public static final int LENGTH = 172;

    private static final String STRUC_ID = "DLH ";

    /** The header that a queue manager puts on a message at this time. */
    public static DeadLetterHeader of(
            Message original, int reason, String queue, String destQMgr, String queueManager, long atMillis) {
        OffsetDateTime at = Instant.ofEpochMilli(atMillis).atOffset(ZoneOffset.UTC);
        return new DeadLetterHeader(
                reason,
                queue,
                destQMgr,
                original.get(Field.ENCODING, Ccsid.BIG_ENDIAN),
                original.get(Field.CODED_CHAR_SET_ID, Ccsid.UTF_8),
                original.get(Field.FORMAT, Mqi.MQFMT_NONE),
                Mqi.MQAT_QMGR,
                queueManager,
                at.format(DateTimeFormatter.ofPattern("yyyyMMdd")),
                at.format(DateTimeFormatter.ofPattern("HHmmssSS")));
    }

    /** Null unless the message starts with one. */
    public static @Nullable DeadLetterHeader read(Message message) {
        if (!Mqi.MQFMT_DEAD_LETTER_HEADER.equals(message.get(Field.FORMAT)) || message.bodyLength() < LENGTH)
            return null;
        ByteBuffer in = message.bodyView();
        in.order(Ccsid.orderOf(message.get(Field.ENCODING, Ccsid.BIG_ENDIAN)));
        if (!FixedText.read(in, 4).equals(STRUC_ID.strip()) || in.getInt() != 1) return null;
        return new DeadLetterHeader(
                in.getInt(),
                FixedText.read(in, 48),
                FixedText.read(in, 48),
                in.getInt(),
                in.getInt(),
                FixedText.read(in, 8),
                in.getInt(),
                FixedText.read(in, 28),
                FixedText.read(in, 8),
                FixedText.read(in, 8));
    }

    /** The message with this header before its body. */
    public Message addTo(Message original) {
        ByteBuffer out = ByteBuffer.allocate(LENGTH + original.bodyLength());
        out.put(padded(STRUC_ID, 4))
                .putInt(1)
                .putInt(reason)
                .put(padded(destQName, 48))
                .put(padded(destQMgrName, 48));
        out.putInt(encoding)
                .putInt(codedCharSetId)
                .put(padded(format, 8))
                .putInt(putApplType)
                .put(padded(putApplName, 28));
        out.put(padded(putDate, 8)).put(padded(putTime, 8)).put(original.bodyView());
        return original.toBuilder()
                .set(Field.FORMAT, Mqi.MQFMT_DEAD_LETTER_HEADER)
                .without(Field.ENCODING)
                .without(Field.CODED_CHAR_SET_ID)
                .body(out.array())
                .build();
    }

    /** Like {@link #addTo}, for a body that has changed since this header was read. */
    public Message before(Message changed) {
        return new DeadLetterHeader(
                        reason,
                        destQName,
                        destQMgrName,
                        changed.get(Field.ENCODING, Ccsid.BIG_ENDIAN),
                        changed.get(Field.CODED_CHAR_SET_ID, Ccsid.UTF_8),
                        changed.get(Field.FORMAT, Mqi.MQFMT_NONE),
                        putApplType,
                        putApplName,
                        putDate,
                        putTime)
                .addTo(changed);
    }

    /** The original of the message from which this header was read. */
    public Message removeFrom(Message dead) {
        return dead.toBuilder()
                .set(Field.FORMAT, format)
                .set(Field.ENCODING, encoding)
                .set(Field.CODED_CHAR_SET_ID, codedCharSetId)
                .body(dead.encoded(), dead.headerLength() + LENGTH, dead.bodyLength() - LENGTH)
                .build();
    }
}
