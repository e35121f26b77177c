package dev.waybill.admin;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongBiFunction;
import java.util.stream.Stream;

/**
 * The shape of an application's use of its queue manager.
 *
 * @param axes each count divided by the messages that were put and got, or by 1 if there were none
 */
public record Splat(String name, String pattern, Map<String, Double> axes) {
    /** A shape has drifted once an axis has moved this far. */
    static final double DRIFT = 0.15;

    private static final String PUTS = "PUT|PUT1|PUBLISH";

    /** From the rows of DISPLAY ACCOUNT. */
    public static Splat of(String name, List<Map<String, String>> rows) {
        ToLongBiFunction<String, String> sum = (verbs, keyword) ->
                of(rows, verbs).mapToLong(row -> number(row, keyword)).sum();
        Map<String, Double> axes = new LinkedHashMap<>();
        double messages = (double) Math.max(1, sum.applyAsLong(PUTS + "|GET", "MSGS"));
        ObjLongConsumer<String> axis = (label, count) -> axes.put(label, count / messages);
        axis.accept("connects", sum.applyAsLong("CONNECT", "COUNT"));
        axis.accept("opens", sum.applyAsLong("OPEN", "COUNT"));
        for (String verbs : List.of("PUT|PUBLISH", "PUT1", "GET")) {
            String label = verbs.split("\\|", 2)[0].toLowerCase(Locale.ROOT) + "s";
            axis.accept("persistent " + label, sum.applyAsLong(verbs, "PERSIST"));
            axis.accept("non-persistent " + label, sum.applyAsLong(verbs, "MSGS") - sum.applyAsLong(verbs, "PERSIST"));
        }
        axis.accept("browses", sum.applyAsLong("BROWSE", "MSGS"));
        axis.accept("failed gets", sum.applyAsLong("GET|BROWSE", "FAILED"));
        for (String verbs : List.of(PUTS, "GET")) {
            String verb = verbs.equals(PUTS) ? "put" : "get";
            axis.accept(
                    verb + " queues",
                    of(rows, verbs)
                            .filter(row -> number(row, "MSGS") > 0)
                            .map(row -> row.get("QUEUE"))
                            .distinct()
                            .count());
            axis.accept("big " + verb + "s", sum.applyAsLong(verbs, "BIG"));
            axis.accept("small " + verb + "s", sum.applyAsLong(verbs, "MSGS") - sum.applyAsLong(verbs, "BIG"));
        }
        axis.accept("commits", sum.applyAsLong("COMMIT", "COUNT"));
        return new Splat(name, patternOf(sum), axes);
    }

    /** The axes on which the two differ by a drift or more, the farthest first. */
    public List<String> driftFrom(Splat other) {
        ToDoubleFunction<String> distance = axis -> Math.abs(reach(axis) - other.reach(axis));
        return axes.keySet().stream()
                .filter(axis -> distance.applyAsDouble(axis) >= DRIFT)
                .sorted(Comparator.comparingDouble(distance).reversed())
                .toList();
    }

    public double value(String axis) {
        return axes.getOrDefault(axis, 0.0);
    }

    /** Past 1, more of the same is no new shape. */
    double reach(String axis) {
        return Math.min(1, value(axis));
    }

    /** A front end and a back end have the same counts, and differ in whether a put or a get comes first. */
    private static String patternOf(ToLongBiFunction<String, String> sum) {
        long puts = sum.applyAsLong(PUTS, "MSGS");
        long gets = sum.applyAsLong("GET", "MSGS");
        if (sum.applyAsLong("BROWSE", "MSGS") > puts + gets) return "trigger monitor";
        if (puts + gets == 0) return "no work";
        if (puts < gets / 4.0) return "sender";
        if (gets < puts / 4.0) return "receiver";
        if (sum.applyAsLong("GET", "FIRSTS") > sum.applyAsLong(PUTS, "FIRSTS")) return "back end";
        return 4 * sum.applyAsLong("CONNECT", "COUNT") >= puts ? "front end" : "optimised front end";
    }

    private static long number(Map<String, String> row, String keyword) {
        return Long.parseLong(row.getOrDefault(keyword, "0"));
    }

    private static Stream<Map<String, String>> of(List<Map<String, String>> rows, String verbs) {
        return rows.stream().filter(row -> row.getOrDefault("VERB", "").matches(verbs));
    }
}
