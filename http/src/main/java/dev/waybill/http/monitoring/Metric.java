package dev.waybill.http.monitoring;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a metric is read from the rows of a display. Rows with the same labels are added up.
 *
 * @param name ends in {@code _total} if it is a counter
 * @param labels each a label's name, {@code =}, and the keyword that gives its value
 * @param value gives null for a row that lacks it
 */
record Metric(String name, String help, List<String> labels, Function<Map<String, String>, @Nullable Double> value) {
    static Metric reading(String name, String keyword, String help) {
        return reading(name, keyword, 1, help);
    }

    /** The divisor turns the keyword's unit into the metric's. */
    static Metric reading(String name, String keyword, double divisor, String help) {
        return new Metric(name, help, List.of(), row -> {
            String text = row.get(keyword);
            return text == null ? null : Double.parseDouble(text) / divisor;
        });
    }

    static Metric counting(String name, String help) {
        return new Metric(name, help, List.of(), row -> 1.0);
    }

    static Metric whether(String name, String keyword, String wanted, String help) {
        return new Metric(name, help, List.of(), row -> wanted.equals(row.get(keyword)) ? 1.0 : 0.0);
    }

    static List<Metric> by(String labels, Metric... metrics) {
        return List.of(metrics).stream()
                .map(metric -> new Metric(metric.name, metric.help, List.of(labels.split(" ", -1)), metric.value))
                .toList();
    }
}
