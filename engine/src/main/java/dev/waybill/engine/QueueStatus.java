package dev.waybill.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A queue's state now, and its counts since the queue manager started.
 *
 * @param uncommitted puts and gets in units of work that have not ended
 * @param gets messages that gets and browses found
 * @param examined messages that gets and browses looked at, whether or not they matched
 * @param wakeUps how often a waiting get was handed a message
 * @param indexes the fields that are indexed
 * @param lastPutMillis like the next, 0 if there has been none
 */
public record QueueStatus(
        int depth,
        int inputHandles,
        int outputHandles,
        int uncommitted,
        int waiters,
        long gets,
        long examined,
        long wakeUps,
        List<String> indexes,
        long lastPutMillis,
        long lastGetMillis,
        long arrived,
        long departed) {
    /** By MQSC's keywords, but for the times. */
    public Map<String, Object> values() {
        Map<String, Object> values = new HashMap<>(Map.of(
                "CURDEPTH",
                depth,
                "EXAMINED",
                examined,
                "GETS",
                gets,
                "INDEXES",
                String.join(",", indexes),
                "IPPROCS",
                inputHandles,
                "OPPROCS",
                outputHandles,
                "UNCOM",
                uncommitted == 0 ? "NO" : uncommitted,
                "WAITERS",
                waiters,
                "WAKEUPS",
                wakeUps));
        values.putAll(Map.of("ARRIVED", arrived, "DEPARTED", departed));
        return values;
    }
}
