package dev.waybill.protocol;

import org.jspecify.annotations.Nullable;

/**
 * What a get asks for.
 *
 * @param options {@code MQGMO_} bits
 * @param waitMillis 0 for no wait, or {@link Mqi#MQWI_UNLIMITED}
 * @param msgId the MsgId to match, in the form of {@link Ids#toText}
 * @param correlId the CorrelId to match, likewise
 */
public record GetOptions(
        int options,
        long waitMillis,
        @Nullable String msgId,
        @Nullable String correlId) {
    /** Takes the first message, outside any unit of work, with no wait. */
    public static final GetOptions DEFAULT = of(Mqi.MQGMO_NONE);

    public static GetOptions of(int options) {
        return new GetOptions(options, 0, null, null);
    }

    public GetOptions waiting(long millis) {
        return new GetOptions(options, millis, msgId, correlId);
    }

    /** As in MQ, an id of all zeros matches any message. */
    public GetOptions matchingMsgId(byte[] id) {
        return new GetOptions(options, waitMillis, text(id), correlId);
    }

    public GetOptions matchingCorrelId(byte[] id) {
        return new GetOptions(options, waitMillis, msgId, text(id));
    }

    public boolean has(int anyOf) {
        return (options & anyOf) != 0;
    }

    private static @Nullable String text(byte[] id) {
        byte[] whole = Ids.padded(id);
        return Ids.isNone(whole) ? null : Ids.toText(whole);
    }
}
