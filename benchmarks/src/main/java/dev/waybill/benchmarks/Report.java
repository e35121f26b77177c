package dev.waybill.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Lays figures out as Markdown, and judges Waybill's against the targets. */
final class Report {
    private final List<Broker> brokers;
    private final List<Figure> figures;
    private final StringBuilder text = new StringBuilder();

    private Report(List<Broker> brokers, List<Figure> figures) {
        this.brokers = brokers;
        this.figures = figures;
    }

    static String markdown(List<Broker> brokers, List<Scenario> scenarios, List<Figure> figures) {
        Report report = new Report(brokers, figures);
        if (!scenarios.isEmpty()) {
            List<Broker> own = brokers.stream().filter(Broker::isWaybill).toList();
            for (Broker each : own.isEmpty() ? List.of(Broker.WAYBILL) : own) report.rates(each, scenarios);
            report.syncs(scenarios);
        }
        report.limits();
        report.notes();
        return report.text.toString();
    }

    /** Of the rows in which a lone queue manager has a target against a peer. */
    static String chart(List<Broker> brokers, List<Scenario> scenarios, List<Figure> figures) {
        Report report = new Report(brokers, figures);
        List<Chart.Bar> bars = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            for (String row : scenario.rows()) {
                double target = scenario.targetOf(Broker.WAYBILL, row);
                if (target > 0 && scenario.baseline().isEmpty())
                    report.ratio(Broker.WAYBILL, scenario, row)
                            .ifPresent(ratio -> bars.add(new Chart.Bar(row, ratio, target)));
            }
        }
        return Chart.svg(bars);
    }

    static String value(Figure figure) {
        Double value = figure.value();
        if (value == null) return "failed";
        if (Figure.isTime(figure.row()) && value < 0.2) return format("%.2f ms", value * 1000);
        return format(Figure.isTime(figure.row()) ? "%.2f s" : value < 100 ? "%.1f" : "%,.0f", value);
    }

    private void rates(Broker own, List<Scenario> scenarios) {
        header(
                "Operations a second. The ratio is that of " + own.label()
                        + " to the best peer, unless another row is named.",
                row("Scenario", brokers.stream().map(Broker::label).toList(), "Ratio", "Target", "Result"));
        for (Scenario scenario : scenarios) {
            for (String name : scenario.rows()) {
                List<String> cells = brokers.stream()
                        .map(broker -> find(name, broker)
                                .map(f -> value(f) + (f.note().isEmpty() ? "" : " †"))
                                .orElse(""))
                        .toList();
                Optional<Double> ratio = ratio(own, scenario, name);
                double target = scenario.targetOf(own, name);
                String of = scenario.baseline()
                        .map(baseline -> " of " + baseline.label())
                        .orElse("");
                line(row(
                        name,
                        cells,
                        // Rounded down, so that a miss never prints as the target.
                        ratio.map(r -> format("%,.2fx", Math.floor(r * 100) / 100))
                                .orElse(""),
                        target > 0 ? format("%,.1fx", target).replace(".0x", "x") + of : "",
                        ratio.filter(_ -> target > 0)
                                .map(r -> r >= target ? "met" : "missed")
                                .orElse("")));
            }
        }
    }

    private Optional<Double> ratio(Broker own, Scenario scenario, String row) {
        Optional<Double> rival = scenario.baseline()
                .map(baseline -> speed(baseline.label(), own))
                .orElseGet(() -> brokers.stream()
                        .filter(broker -> !broker.isWaybill() && broker.isGroup() == own.isGroup())
                        .flatMap(peer -> speed(row, peer).stream())
                        .max(Comparator.naturalOrder()));
        return speed(row, own).flatMap(speed -> rival.filter(other -> other > 0).map(other -> speed / other));
    }

    /** A figure in the form in which more is better. */
    private Optional<Double> speed(String row, Broker broker) {
        return find(row, broker).map(Figure::value).map(value -> Figure.isTime(row) ? 1 / value : value);
    }

    private void notes() {
        List<Figure> noted =
                figures.stream().filter(figure -> !figure.note().isEmpty()).toList();
        if (!noted.isEmpty()) text.append('\n');
        for (Figure figure : noted)
            text.append(format("- † %s, %s: %s\n", figure.row(), figure.broker(), figure.note()));
    }

    private void syncs(List<Scenario> scenarios) {
        header(
                "Flushes / writes of the whole disk, for each operation. A disk with no write cache needs no flushes.",
                row("Scenario", brokers.stream().map(Broker::label).toList()));
        for (Scenario scenario : scenarios) {
            for (String name : scenario.rows()) {
                if (Figure.isTime(name) || name.endsWith(BrokerCost.ROW)) continue;
                line(row(
                        name,
                        brokers.stream()
                                .map(broker ->
                                        find(name, broker).map(Report::disk).orElse(""))
                                .toList()));
            }
        }
    }

    private void limits() {
        List<Figure> limits = figures.stream()
                .filter(figure -> figure.broker().equals(Limits.LABEL))
                .toList();
        if (limits.isEmpty()) return;
        header(
                "With no broker: the machine's limits in bare Java, and the engine's.",
                List.of("Operation", "Each second", "Flushes / writes"));
        for (Figure figure : limits) line(List.of(figure.row(), value(figure), disk(figure)));
    }

    private static String disk(Figure figure) {
        Double flushes = figure.flushesPerOperation();
        Double writes = figure.writesPerOperation();
        return flushes == null || writes == null ? "unknown" : format("%.4f / %.4f", flushes, writes);
    }

    private Optional<Figure> find(String row, Broker broker) {
        return figures.stream()
                .filter(f -> f.row().equals(row) && f.broker().equals(broker.label()))
                .findFirst();
    }

    private void header(String caption, List<String> titles) {
        text.append('\n').append(caption).append("\n\n");
        line(titles);
        text.append("|---|").append("--:|".repeat(titles.size() - 1)).append('\n');
    }

    private void line(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    private static List<String> row(String first, List<String> middle, String... last) {
        List<String> cells = new ArrayList<>(List.of(first));
        cells.addAll(middle);
        cells.addAll(List.of(last));
        return cells;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
