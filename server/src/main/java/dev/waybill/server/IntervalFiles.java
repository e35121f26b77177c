package dev.waybill.server;

import dev.waybill.admin.Intervals;
import dev.waybill.admin.Json;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** Accounting's intervals, as JSON lines in a file for each hour. They are not synced, and a torn line is passed over. */
final class IntervalFiles implements Intervals.Archive, AutoCloseable {
    private static final String FORMAT = "1";
    private static final Duration KEPT = Duration.ofDays(14);
    private static final long MOST_BYTES = 256 << 20;
    private static final Logger LOG = LoggerFactory.getLogger(IntervalFiles.class);
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH'Z.jsonl'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Pool worker = new Pool("waybill-accounting", 1, 16);
    private final Path folder;
    private final Executor engineThread;

    IntervalFiles(Path folder, Executor engineThread) {
        this.folder = folder;
        this.engineThread = engineThread;
    }

    @Override
    public void keep(long startMillis, long endMillis, List<Map<String, Object>> rows) {
        try {
            worker.execute(() -> {
                try {
                    append(startMillis, endMillis, rows);
                    prune(endMillis);
                } catch (IOException e) {
                    LOG.warn("Cannot keep accounting in {}: {}", folder, e.toString());
                }
            });
        } catch (RejectedExecutionException e) {
            LOG.warn("Dropped an interval of accounting, since the disk is behind");
        }
    }

    @Override
    public void read(long fromMillis, long toMillis, Consumer<Map<String, String>> row, Consumer<Outcome> done) {
        try {
            worker.execute(() -> {
                Outcome outcome = read(fromMillis, toMillis, row);
                engineThread.execute(() -> done.accept(outcome));
            });
        } catch (RejectedExecutionException e) {
            done.accept(Reason.STORAGE_NOT_AVAILABLE.because("the disk is behind with accounting; try again"));
        }
    }

    @Override
    public void close() {
        worker.close();
    }

    private void append(long startMillis, long endMillis, List<Map<String, Object>> rows) throws IOException {
        // The blank line ends one that a crash may have torn.
        Stream<String> lines = Stream.concat(
                Stream.of(""),
                rows.stream()
                        .map(row -> Json.object(json -> {
                            json.writeStringProperty("FORMAT", FORMAT)
                                    .writeNumberProperty("START", startMillis)
                                    .writeNumberProperty("END", endMillis);
                            new TreeMap<>(row).forEach((keyword, value) -> Json.write(json, keyword, value));
                        })));
        Files.write(
                Files.createDirectories(folder).resolve(nameOf(endMillis)),
                lines.toList(),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    private void prune(long nowMillis) throws IOException {
        long bytes = 0;
        for (Path file : newestFirst()) {
            boolean full = bytes >= MOST_BYTES;
            bytes += Files.size(file);
            if (full || isBefore(file, nowMillis - KEPT.toMillis())) Files.delete(file);
        }
    }

    private Outcome read(long fromMillis, long toMillis, Consumer<Map<String, String>> row) {
        try {
            for (Path file : newestFirst()) {
                if (isBefore(file, fromMillis)) break;
                try (BufferedReader lines =
                        new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
                    for (String line; (line = lines.readLine()) != null; ) readLine(line, fromMillis, toMillis, row);
                }
            }
            return Outcome.OK;
        } catch (IOException e) {
            return Reason.STORAGE_NOT_AVAILABLE.because("cannot read accounting in " + folder + ": " + e.getMessage());
        }
    }

    private static void readLine(String line, long fromMillis, long toMillis, Consumer<Map<String, String>> row)
            throws IOException {
        if (line.isBlank()) return;
        try {
            Map<String, String> values = Json.strings(line);
            if (!FORMAT.equals(values.get("FORMAT")))
                throw new IOException(
                        "a record has format " + values.get("FORMAT") + ", which this release does not know");
            long endMillis = Long.parseLong(values.getOrDefault("END", ""));
            if (endMillis > fromMillis && endMillis <= toMillis) row.accept(values);
        } catch (JacksonException | IllegalArgumentException e) {
            LOG.warn("Passed over a torn record of accounting");
        }
    }

    private List<Path> newestFirst() throws IOException {
        if (!Files.isDirectory(folder)) return List.of();
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith("Z.jsonl"))
                    .sorted(Comparator.reverseOrder())
                    .toList();
        }
    }

    private static boolean isBefore(Path file, long millis) {
        return String.valueOf(file.getFileName()).compareTo(nameOf(millis)) < 0;
    }

    private static String nameOf(long millis) {
        return NAME.format(Instant.ofEpochMilli(millis));
    }
}
