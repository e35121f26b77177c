package dev.waybill.client;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/**
 * One line of a trace file.
 *
 * @param startNanos since the trace began
 * @param moved whether a message was put, got or browsed
 * @param nanos the call's whole time, by where it went
 */
public record TracedCall(
        long threadId,
        String threadName,
        long startNanos,
        Verb verb,
        String queue,
        boolean moved,
        Map<Part, Long> nanos) {
    /** The first line's first field. The version, the time, the process's id and the application follow. */
    public static final String KIND = "waybill-trace";

    public static final int VERSION = 1;

    /** A line that says that no connection is open. A file that ends with neither this nor {@link #FULL} was cut off. */
    public static final String END = "end";

    /** The last line of a file that reached its limit. */
    public static final String FULL = "full";

    private static final int FIRST_PART = 6;
    private static final int LONGEST_NAME = 200;

    /** A year or three, so that no sum of a line's times overflows. */
    private static final long MOST_NANOS = 100_000_000_000_000_000L;

    public enum Verb {
        CONNECT,
        DISCONNECT,
        OPEN,
        CLOSE,
        PUT,
        /** The wait for the answer to a put that was started earlier. */
        CONFIRM,
        GET,
        BROWSE,
        ACKNOWLEDGE,
        PREPARE,
        COMMIT,
        BACKOUT,
        COMMAND,
        OTHER;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Part {
        SENDING,
        NETWORK,
        ENGINE,
        LOG,
        GROUP,
        /** Waiting for a message to arrive. */
        MESSAGE,
        /** The same, on the queue that this thread last asked for replies on. */
        REPLY;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public TracedCall {
        threadName = printable(threadName);
        queue = printable(queue);
    }

    /** Throws an IllegalArgumentException if this is not a call's line. */
    public static TracedCall parse(String line) {
        String[] fields = line.split("\t", -1);
        if (fields.length != FIRST_PART + Part.values().length || !(fields[5].equals("0") || fields[5].equals("1")))
            throw new IllegalArgumentException("not a call");
        Map<Part, Long> nanos = new EnumMap<>(Part.class);
        int field = FIRST_PART;
        for (Part part : Part.values()) nanos.put(part, time(fields[field++]));
        return new TracedCall(
                Long.parseLong(fields[0]),
                fields[1],
                time(fields[2]),
                Verb.valueOf(fields[3]),
                fields[4],
                fields[5].equals("1"),
                nanos);
    }

    /** A name that can neither split a line nor command a terminal. */
    public static String printable(String name) {
        char[] letters =
                name.substring(0, Math.min(name.length(), LONGEST_NAME)).toCharArray();
        for (int i = 0; i < letters.length; i++) if (Character.isISOControl(letters[i])) letters[i] = ' ';
        return new String(letters);
    }

    public long nanosIn(Part part) {
        return nanos.getOrDefault(part, 0L);
    }

    public long elapsedNanos() {
        long sum = 0;
        for (long part : nanos.values()) sum += part;
        return sum;
    }

    public String line() {
        StringBuilder line = new StringBuilder(96);
        line.append(threadId)
                .append('\t')
                .append(threadName)
                .append('\t')
                .append(startNanos)
                .append('\t');
        line.append(verb).append('\t').append(queue).append('\t').append(moved ? 1 : 0);
        for (Part part : Part.values()) line.append('\t').append(nanosIn(part));
        return line.toString();
    }

    private static long time(String text) {
        long nanos = Long.parseLong(text);
        if (nanos < 0 || nanos > MOST_NANOS) throw new IllegalArgumentException("not a time");
        return nanos;
    }
}
