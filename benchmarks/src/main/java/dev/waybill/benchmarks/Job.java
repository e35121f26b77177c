package dev.waybill.benchmarks;

import java.nio.file.Path;
import java.util.List;

/**
 * What one client JVM does: the scenarios of one profile, on one broker that it starts in a fresh folder.
 *
 * @param rivalRate for {@link Latency}, the most that the best peer did; 0 if none has run
 */
record Job(
        Broker broker,
        Profile profile,
        List<Scenario> scenarios,
        double warmUpSeconds,
        double measuredSeconds,
        Path root,
        Path folder,
        List<String> waybillOptions,
        double rivalRate) {

    /** A broker process runs its scenarios in turn for the long warm-up; each then gets at most this of its own. */
    private static final double SHORT_WARM_UP_SECONDS = 2;

    Timing timing() {
        return Timing.ofSeconds(Math.min(warmUpSeconds, SHORT_WARM_UP_SECONDS), measuredSeconds);
    }

    Path data() {
        return folder.resolve("data");
    }

    /** Figures, one JSON object a line. */
    Path results() {
        return folder.resolve("results.jsonl");
    }

    List<String> queueNames() {
        return scenarios.stream().flatMap(each -> each.queueNames().stream()).toList();
    }
}
