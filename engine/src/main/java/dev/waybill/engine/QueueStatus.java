package dev.waybill.engine;

import java.util.List;

/**
 * A queue's state now, and its counts since the queue manager started.
 *
 * @param uncommitted puts and gets in units of work that have not ended
 * @param gets messages that gets and browses found
 * @param examined messages that gets and browses looked at, whether or not they matched
 * @param wakeUps how often a waiting get was handed a message
 * @param indexes the fields that are indexed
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
        List<String> indexes) {}
