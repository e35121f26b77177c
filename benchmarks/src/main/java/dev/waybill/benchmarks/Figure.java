package dev.waybill.benchmarks;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cell of the report.
 *
 * @param value operations a second, or seconds where the row {@link #isTime}; null if the scenario failed
 */
record Figure(
        String row,
        String broker,
        @Nullable Double value,
        @Nullable Double flushesPerOperation,
        @Nullable Double writesPerOperation,
        String note) {

    static final String RESTART = "-restart";

    static Figure failed(String row, String broker, String cause) {
        return new Figure(row, broker, null, null, null, cause);
    }

    static boolean isTime(String row) {
        return row.endsWith(RESTART)
                || Stream.of(DeepQueue.INDEXING, Failover.ROWS, Latency.TIMES, Pause.TIMES, Tools.TIMES)
                        .anyMatch(row::startsWith);
    }

    double valueOrZero() {
        return value == null ? 0 : value;
    }

    Figure noting(String more) {
        if (more.isEmpty()) return this;
        String both = note.isEmpty() ? more : note + "; " + more;
        return new Figure(row, broker, value, flushesPerOperation, writesPerOperation, both);
    }
}
