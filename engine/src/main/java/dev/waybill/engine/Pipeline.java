package dev.waybill.engine;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The records that are with the log, and what is to follow each once it has been applied. */
final class Pipeline {
    private record Entry(@Nullable LogRecord record, Runnable then) {}

    private final Log log;
    private final ArrayDeque<Entry> entries = new ArrayDeque<>();

    Pipeline(Log log) {
        this.log = log;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    /** @param awaited false if nobody waits for it, so that it need not cause a sync of its own */
    void submit(LogRecord record, boolean awaited, Runnable then) {
        entries.add(new Entry(record, then));
        log.append(record);
        if (awaited) log.hurry();
    }

    /** Runs the task once everything submitted so far has been applied. */
    void afterAll(Runnable then) {
        if (entries.isEmpty()) {
            then.run();
        } else {
            entries.add(new Entry(null, then));
            log.hurry();
        }
    }

    /** A record that was replayed has no entry. */
    void applied() {
        if (entries.isEmpty()) return;
        do {
            // Kept in place while it runs, so that a task which it adds waits for those ahead of it.
            entries.element().then.run();
            entries.remove();
        } while (!entries.isEmpty() && entries.element().record == null);
    }
}
