package dev.waybill.engine;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs jobs that share a name one after another, where each may have to wait for the log. */
final class Turns {
    private final Map<String, ArrayDeque<Consumer<Runnable>>> waiting = new HashMap<>();

    /** The job must run what it is given when it has finished. */
    void take(String name, Consumer<Runnable> job) {
        ArrayDeque<Consumer<Runnable>> line = waiting.get(name);
        if (line != null) {
            line.add(job);
            return;
        }
        line = new ArrayDeque<>(List.of(job));
        waiting.put(name, line);
        run(name, line);
    }

    private void run(String name, ArrayDeque<Consumer<Runnable>> line) {
        while (!line.isEmpty()) {
            // Whichever of the job's end and its return comes second goes on with the line.
            int[] steps = {0};
            line.remove().accept(() -> {
                if (++steps[0] == 2) run(name, line);
            });
            if (++steps[0] < 2) return;
        }
        waiting.remove(name);
    }
}
