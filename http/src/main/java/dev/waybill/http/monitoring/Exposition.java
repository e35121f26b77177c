package dev.waybill.http.monitoring;

import dev.waybill.http.Response;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers one scrape's series, and writes them in Prometheus's text format. */
final class Exposition {
    private static final String TOTAL = "_total";

    private final Map<Metric, Map<Labels, Double>> series = new HashMap<>();
    private final Labels common;

    Exposition(String queueManager) {
        common = Labels.of("qmgr", queueManager);
    }

    void add(List<Metric> metrics, Map<String, String> row) {
        for (Metric metric : metrics) {
            Double value = metric.value().apply(row);
            if (value == null) continue;
            Labels labels = common;
            for (String label : metric.labels()) {
                String[] pair = label.split("=", 2);
                labels = labels.add(pair[0], row.getOrDefault(pair[1], ""));
            }
            series.computeIfAbsent(metric, first -> new HashMap<>()).merge(labels, value, Double::sum);
        }
    }

    Response response() {
        MetricSnapshots.Builder all = MetricSnapshots.builder();
        series.forEach((metric, points) -> all.metricSnapshot(snapshotOf(metric, points)));
        PrometheusTextFormatWriter writer = PrometheusTextFormatWriter.create();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            writer.write(text, all.build(), EscapingScheme.UNDERSCORE_ESCAPING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Response.of(HttpResponseStatus.OK, writer.getContentType(), text.toByteArray());
    }

    private static MetricSnapshot snapshotOf(Metric metric, Map<Labels, Double> points) {
        String name = "waybill_" + metric.name();
        if (name.endsWith(TOTAL)) {
            CounterSnapshot.Builder counter = CounterSnapshot.builder()
                    .name(name.substring(0, name.length() - TOTAL.length()))
                    .help(metric.help());
            points.forEach((labels, value) -> counter.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value)
                    .build()));
            return counter.build();
        }
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(metric.help());
        points.forEach(
                (labels, value) -> gauge.dataPoint(new GaugeSnapshot.GaugeDataPointSnapshot(value, labels, null)));
        return gauge.build();
    }
}
