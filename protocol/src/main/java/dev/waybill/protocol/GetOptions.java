package dev.waybill.protocol;

import org.jspecify.annotations.Nullable;

/**
 * What a get asks for.
 *
 * @param options {@code MQGMO_} bits
 * @param waitMillis 0 for no wait, or {@link Mqi#MQWI_UNLIMITED}
 * @param msgId the MsgId to match, in the form of {@link Ids#toText}
 * @param correlId the CorrelId to match, likewise
 * @param selector what the message must match besides the handle's own selector; blank for nothing
 * @param bufferLength the most of the body that is wanted
 */
public record GetOptions(
        int options,
        long waitMillis,
        @Nullable String msgId,
        @Nullable String correlId,
        String selector,
        int bufferLength) {
    /** Takes the first message, outside any unit of work, with no wait. */
    public static final GetOptions DEFAULT = of(Mqi.MQGMO_NONE);

    public static GetOptions of(int options) {
        return new GetOptions(options, 0, null, null, "", Integer.MAX_VALUE);
    }

    public GetOptions withOptions(int changed) {
        return new GetOptions(changed, waitMillis, msgId, correlId, selector, bufferLength);
    }

    public GetOptions waiting(long millis) {
        return new GetOptions(options, millis, msgId, correlId, selector, bufferLength);
    }

    /** As in MQ, an id of all zeros matches any message. */
    public GetOptions matchingMsgId(byte[] id) {
        return new GetOptions(options, waitMillis, text(id), correlId, selector, bufferLength);
    }

    public GetOptions matchingCorrelId(byte[] id) {
        return new GetOptions(options, waitMillis, msgId, text(id), selector, bufferLength);
    }

    /** Adds a selector for this get alone. */
    public GetOptions matching(String condition) {
        String both = selector.isEmpty() ? condition : "(" + selector + ") AND (" + condition + ")";
        return new GetOptions(options, waitMillis, msgId, correlId, both, bufferLength);
    }

    /** A longer message is cut short. It stays on the queue, unless {@link Mqi#MQGMO_ACCEPT_TRUNCATED_MSG} is given. */
    public GetOptions intoBufferOf(int length) {
        return new GetOptions(options, waitMillis, msgId, correlId, selector, length);
    }

    public boolean has(int anyOf) {
        return (options & anyOf) != 0;
    }

    private static @Nullable String text(byte[] id) {
        byte[] whole = Ids.padded(id);
        return Ids.isNone(whole) ? null : Ids.toText(whole);
    }
}
