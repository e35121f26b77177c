package dev.waybill.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import tools.jackson.core.JsonGenerator;

/** Presents a histogram of nanoseconds. */
record Latencies(Histogram nanos) {
    private record Level(String name, double percentile) {}

    private static final List<Level> LEVELS = List.of(
            new Level("p50", 50),
            new Level("p90", 90),
            new Level("p99", 99),
            new Level("p99.9", 99.9),
            new Level("max", 100));

    void writeTo(JsonGenerator json) {
        json.writeObjectPropertyStart("latencyNanos");
        for (Level level : LEVELS) json.writeNumberProperty(level.name, nanos.getValueAtPercentile(level.percentile));
        json.writeEndObject();
    }

    String text() {
        return LEVELS.stream()
                .map(level -> String.format(
                        Locale.ROOT, "%s %.3f", level.name, nanos.getValueAtPercentile(level.percentile) / 1e6))
                .collect(Collectors.joining(", ", "", " ms"));
    }
}
