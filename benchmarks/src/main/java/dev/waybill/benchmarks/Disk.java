package dev.waybill.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The kernel's counters for the block device under a folder. They include every process's I/O. */
final class Disk {
    record Counts(long writes, long flushes) {}

    private static final int WRITES = 4;
    private static final int FLUSHES = 15;

    private final Path stat;

    Disk(Path folder) throws IOException {
        long id = (Long) Files.getAttribute(folder, "unix:dev");
        long major = (id >> 8) & 0xfff;
        long minor = (id & 0xff) | ((id >> 12) & 0xfff00);
        Path device = Path.of("/sys/dev/block", major + ":" + minor);
        // Flushes are counted only for a whole device.
        stat = (Files.exists(device.resolve("partition")) ? device.toRealPath().resolve("..") : device).resolve("stat");
    }

    /** Returns null where the system does not tell. */
    @Nullable
    Counts counts() throws IOException {
        if (!Files.isReadable(stat)) return null;
        String[] fields = Files.readString(stat).strip().split("\\s+", -1);
        if (fields.length <= FLUSHES) return null;
        return new Counts(Long.parseLong(fields[WRITES]), Long.parseLong(fields[FLUSHES]));
    }
}
