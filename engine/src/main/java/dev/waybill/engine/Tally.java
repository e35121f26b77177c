package dev.waybill.engine;

import dev.waybill.protocol.Reason;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What one verb has come to on one queue. */
public final class Tally {
    public enum Verb {
        CONNECT,
        OPEN,
        CLOSE,
        PUT,
        PUT1,
        PUBLISH,
        GET,
        BROWSE,
        PREPARE,
        COMMIT,
        BACKOUT,
        OTHER
    }

    /** What an answer that did not come at once was waiting for. */
    enum Wait {
        LOG,
        GROUP,
        MESSAGE
    }

    /** A body longer than this is big. */
    public static final int SMALL_BYTES = 4096;

    private static final int ALWAYS_TIMED = 16;
    private static final int TIMED_ONE_IN = 64;

    long count;
    long firsts;

    private final Map<Reason, Long> failures = new TreeMap<>();
    private long logNanos;
    private long groupNanos;
    private long messageNanos;
    private long calls;
    private long timed;
    private long timedNanos;
    private long messages;
    private long persistent;
    private long big;
    private long bytes;
    private long leastBytes = Long.MAX_VALUE;
    private long mostBytes;
    private long examined;
    private long queuedMillis;

    /** Reading the clock for every call would cost more than some calls do. */
    boolean timesNextCall() {
        return ++calls <= ALWAYS_TIMED || calls % TIMED_ONE_IN == 0;
    }

    /** Counts the next call only if it is not one to be timed. */
    boolean skipsTiming() {
        if (calls < ALWAYS_TIMED || (calls + 1) % TIMED_ONE_IN == 0) return false;
        calls++;
        return true;
    }

    void timed(long nanos) {
        timed++;
        timedNanos += nanos;
    }

    void waited(Wait what, long nanos) {
        switch (what) {
            case LOG -> logNanos += nanos;
            case GROUP -> groupNanos += nanos;
            case MESSAGE -> messageNanos += nanos;
        }
    }

    void failed(Reason why) {
        count++;
        failures.merge(why, 1L, Long::sum);
    }

    void moved(int length, boolean lasting) {
        count++;
        messages++;
        bytes += length;
        leastBytes = Math.min(leastBytes, length);
        mostBytes = Math.max(mostBytes, length);
        if (lasting) persistent++;
        if (length > SMALL_BYTES) big++;
    }

    void found(int looked, long onQueueMillis) {
        examined += looked;
        queuedMillis += onQueueMillis;
    }

    void add(Tally other) {
        count += other.count;
        firsts += other.firsts;
        logNanos += other.logNanos;
        groupNanos += other.groupNanos;
        messageNanos += other.messageNanos;
        other.failures.forEach((why, times) -> failures.merge(why, times, Long::sum));
        calls += other.calls;
        timed += other.timed;
        timedNanos += other.timedNanos;
        messages += other.messages;
        persistent += other.persistent;
        big += other.big;
        bytes += other.bytes;
        leastBytes = Math.min(leastBytes, other.leastBytes);
        mostBytes = Math.max(mostBytes, other.mostBytes);
        examined += other.examined;
        queuedMillis += other.queuedMillis;
    }

    /** By the keywords of DISPLAY ACCOUNT. */
    Map<String, Object> values() {
        Map<String, Object> values = new HashMap<>(Map.of(
                "COUNT",
                count,
                "FAILED",
                failures.values().stream().mapToLong(Long::longValue).sum(),
                "REASONS",
                failures.entrySet().stream()
                        .map(failure -> failure.getKey().code() + "=" + failure.getValue())
                        .collect(Collectors.joining(" ")),
                "ENGINEUS",
                timed == 0 ? 0 : Math.round(timedNanos / 1000.0 / timed * calls),
                "MSGS",
                messages,
                "PERSIST",
                persistent,
                "BIG",
                big,
                "BYTES",
                bytes,
                "MINBYTES",
                messages == 0 ? 0 : leastBytes,
                "MAXBYTES",
                mostBytes));
        values.putAll(Map.of("EXAMINED", examined, "QTIMEMS", queuedMillis, "FIRSTS", firsts));
        values.putAll(Map.of("LOGUS", logNanos / 1000, "GROUPUS", groupNanos / 1000, "WAITUS", messageNanos / 1000));
        return values;
    }
}
