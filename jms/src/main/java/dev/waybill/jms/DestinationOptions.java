package dev.waybill.jms;

import dev.waybill.protocol.Limits;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The options of a destination's URI, with MQ's names and numbers. They override what a producer asks for.
 *
 * @param plain whether {@code targetClient} is 1: the reader is no Jakarta Messaging application
 */
record DestinationOptions(boolean plain, int persistence, int priority, long expiry, int ccsid, int encoding)
        implements Serializable {
    /** An option that is left to the application. */
    static final int UNSET = -2;

    static final int AS_QUEUE = -1;
    static final DestinationOptions NONE = new DestinationOptions(false, UNSET, UNSET, UNSET, UNSET, UNSET);
    static final DestinationOptions PLAIN = new DestinationOptions(true, UNSET, UNSET, UNSET, UNSET, UNSET);

    /** These tune what Waybill decides for itself. */
    private static final List<String> IGNORED =
            List.of("brokerVersion", "failIfQuiesce", "putAsyncAllowed", "readAheadAllowed", "readAheadClosePolicy");

    /** Reads what follows the question mark at {@code query}, which is negative if there is none. */
    static DestinationOptions parse(String uri, int query) throws JMSException {
        if (query < 0) return NONE;
        Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String option : uri.substring(query + 1).split("&", -1)) {
            String[] parts = option.split("=", 2);
            if (!option.isEmpty()) given.put(parts[0], parts.length == 2 ? parts[1] : "");
        }
        IGNORED.forEach(given::remove);
        var options = new DestinationOptions(
                take(given, "targetClient", 0, 1) == 1,
                (int) take(given, "persistence", UNSET, DeliveryMode.PERSISTENT),
                (int) take(given, "priority", UNSET, Limits.MAX_PRIORITY),
                take(given, "expiry", 0, Long.MAX_VALUE),
                (int) take(given, "CCSID", 0, 65_535),
                (int) take(given, "encoding", 0, 0xFFF));
        if (!given.isEmpty()) {
            throw new InvalidDestinationException(uri + " has the unknown options " + given.keySet()
                    + "; use targetClient, persistence, priority, expiry, CCSID or encoding");
        }
        if (options.persistence == 0)
            throw new InvalidDestinationException("persistence must be 1 (not persistent), 2, -1 or -2, not 0");
        return options;
    }

    private static long take(Map<String, String> given, String option, long least, long most) throws JMSException {
        String text = given.remove(option);
        if (text == null) return UNSET;
        if (text.matches("-?\\d{1,18}")) {
            long value = Long.parseLong(text);
            if (value == UNSET || (value >= least && value <= most)) return value;
        }
        throw new InvalidDestinationException(
                option + " must be a number from " + least + " to " + most + ", not '" + text + "'");
    }

    boolean isNone() {
        return equals(NONE);
    }

    // Written out, since a record's own costs milliseconds at its first call.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof DestinationOptions that
                        && plain == that.plain
                        && persistence == that.persistence
                        && priority == that.priority
                        && expiry == that.expiry
                        && ccsid == that.ccsid
                        && encoding == that.encoding);
    }

    @Override
    public int hashCode() {
        return query().hashCode();
    }

    /** Empty, or a question mark and the options. */
    String query() {
        String all = shown("targetClient", plain ? 1 : UNSET)
                + shown("persistence", persistence)
                + shown("priority", priority)
                + shown("expiry", expiry)
                + shown("CCSID", ccsid)
                + shown("encoding", encoding);
        return all.isEmpty() ? "" : "?" + all.substring(1);
    }

    private static String shown(String option, long value) {
        return value == UNSET ? "" : "&" + option + "=" + value;
    }
}
