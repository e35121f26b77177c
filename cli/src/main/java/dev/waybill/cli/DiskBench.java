package dev.waybill.cli;

import dev.waybill.store.DiskFolder;
import dev.waybill.store.DiskProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import tools.jackson.core.JsonGenerator;

/** A disk's times for each size of write, and the rates of persistent messages that they allow. */
final class DiskBench {
    private static final List<Integer> WRITE_BYTES =
            List.of(4 << 10, 16 << 10, 64 << 10, 256 << 10, DiskProbe.LONGEST_WRITE_BYTES);
    private static final List<Integer> CLIENTS = List.of(1, 10, 100);

    /** An allowance for a descriptor and a few properties, and for a commit's record. */
    private static final int HEADER_BYTES = 200;

    private static final int COMMIT_BYTES = 50;

    private final SortedMap<Integer, Histogram> writes = new TreeMap<>();
    private final int messageBytes;

    DiskBench(Path folder, int messageBytes, long millis) throws Failure {
        this.messageBytes = messageBytes;
        if (!Files.isDirectory(folder))
            throw new Failure(folder + " is not a folder; give --disk one on the disk to test");
        var sizes = new TreeSet<>(WRITE_BYTES);
        for (int clients : CLIENTS) {
            sizes.add(DiskProbe.writeBytesFor(putBytes(clients)));
            sizes.add(DiskProbe.writeBytesFor((long) clients * COMMIT_BYTES));
        }
        try (DiskProbe probe = new DiskProbe(new DiskFolder(folder))) {
            for (int size : sizes)
                writes.put(size, probe.measure(size, TimeUnit.MILLISECONDS.toNanos(millis) / sizes.size()));
        } catch (IOException e) {
            throw new Failure("cannot write in " + folder + " (" + e + "); it needs 16 MiB free, and your permission");
        }
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of("Writes in order, each synced:"));
        writes.forEach((size, times) -> lines.add(String.format(
                Locale.ROOT,
                "%,7d KiB %,9.0f a second %,8.1f MB/s   %s",
                size >> 10,
                1e9 / times.getMean(),
                size * 1e3 / times.getMean(),
                new Latencies(times).text())));
        lines.add(String.format(
                Locale.ROOT,
                "%nThe most persistent messages of %,d bytes that this disk could carry, at one to a commit:",
                messageBytes));
        for (int clients : CLIENTS)
            lines.add(String.format(
                    Locale.ROOT,
                    "%7d at once: %,9d puts a second, or %,d put and got",
                    clients,
                    puts(clients),
                    putsAndGets(clients)));
        lines.add("These are estimates from the disk alone. The processor or the network may stop short of them.");
        return lines;
    }

    void writeTo(JsonGenerator json) {
        json.writeArrayPropertyStart("writes");
        writes.forEach((size, times) -> {
            json.writeStartObject();
            json.writeNumberProperty("bytes", size);
            json.writeNumberProperty("count", times.getTotalCount());
            json.writeNumberProperty("perSecond", Math.round(1e9 / times.getMean()));
            new Latencies(times).writeTo(json);
            json.writeEndObject();
        });
        json.writeEndArray();
        json.writeNumberProperty("messageBytes", messageBytes);
        json.writeArrayPropertyStart("estimates");
        for (int clients : CLIENTS) {
            json.writeStartObject();
            json.writeNumberProperty("clients", clients);
            json.writeNumberProperty("putsPerSecond", puts(clients));
            json.writeNumberProperty("putsAndGetsPerSecond", putsAndGets(clients));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private long puts(int clients) {
        return Math.round(clients * 1e9 / nanosFor(putBytes(clients)));
    }

    /** A get's commit is a sync of its own, with no body. */
    private long putsAndGets(int clients) {
        return Math.round(clients * 1e9 / (nanosFor(putBytes(clients)) + nanosFor((long) clients * COMMIT_BYTES)));
    }

    private long putBytes(int clients) {
        return (long) clients * (messageBytes + HEADER_BYTES + COMMIT_BYTES);
    }

    private double nanosFor(long recordBytes) {
        int size = DiskProbe.writeBytesFor(recordBytes);
        return writes.tailMap(size).values().iterator().next().getMean() * Math.max(1, (double) recordBytes / size);
    }
}
