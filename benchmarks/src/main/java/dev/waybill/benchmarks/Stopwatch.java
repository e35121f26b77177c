package dev.waybill.benchmarks;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Measures time and disk activity from its creation. */
final class Stopwatch {
    private final Disk disk;
    private final Disk.@Nullable Counts before;
    private final long startNanos;

    Stopwatch(Disk disk) throws IOException {
        this.disk = disk;
        before = disk.counts();
        startNanos = System.nanoTime();
    }

    double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    Figure rate(String row, String broker, long operations) throws IOException {
        double rate = operations / seconds();
        Disk.Counts after = disk.counts();
        if (before == null || after == null || operations == 0) return new Figure(row, broker, rate, null, null, "");
        double flushes = after.flushes() - before.flushes();
        double writes = after.writes() - before.writes();
        return new Figure(row, broker, rate, flushes / operations, writes / operations, "");
    }
}
