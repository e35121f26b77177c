package dev.waybill.server;

import dev.waybill.admin.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Refusals and changes, as JSON lines in the data folder. A thread of its own writes them, so a slow disk delays nobody. */
final class AuditLog implements AutoCloseable {
    private static final int OLD_FILES = 7;
    private static final int MOST_WAITING = 1 << 14;
    private static final int MOST_REMEMBERED = 256;
    private static final int LONGEST_VALUE = 4096;

    private static final Duration REPEATS = Duration.ofMinutes(1);

    private record Repeat(Instant since, AtomicLong count) {}

    /** The latest refusals, oldest first, so that a client in a loop cannot roll everything else out of the files. */
    private final Map<Map<String, String>, Repeat> recent = new LinkedHashMap<>();

    private final Pool writer = new Pool("waybill-audit", 1, MOST_WAITING);
    private final AtomicLong lost = new AtomicLong();
    private final Path folder;
    private final long fileBytes;
    private @Nullable FileChannel file;
    private boolean failing;

    AuditLog(Path folder, long fileBytes) {
        this.folder = folder;
        this.fileBytes = fileBytes;
    }

    void record(String what, Map<String, String> details) {
        Instant time = Instant.now();
        Map<String, String> kept = new LinkedHashMap<>(details);
        kept.replaceAll(
                (name, value) -> value.length() > LONGEST_VALUE ? value.substring(0, LONGEST_VALUE) + "..." : value);
        try {
            writer.execute(() -> {
                ownUpToLosses();
                countRepeatsBefore(time.minus(REPEATS));
                Repeat earlier =
                        what.equals("REFUSED") ? recent.putIfAbsent(kept, new Repeat(time, new AtomicLong())) : null;
                if (earlier != null) earlier.count.incrementAndGet();
                else if (!write(time, what, kept)) lost.incrementAndGet();
            });
        } catch (RejectedExecutionException full) {
            lost.incrementAndGet();
        }
    }

    @Override
    public void close() {
        writer.close();
        countRepeatsBefore(Instant.MAX);
        ownUpToLosses();
        try {
            closeFile();
        } catch (IOException e) {
            complain(e);
        }
    }

    private void countRepeatsBefore(Instant limit) {
        for (var each = recent.entrySet().iterator(); each.hasNext(); each.remove()) {
            var oldest = each.next();
            if (oldest.getValue().since.isAfter(limit) && recent.size() < MOST_REMEMBERED) return;
            Map<String, String> details = new LinkedHashMap<>(oldest.getKey());
            details.put("REPEATS", oldest.getValue().count.toString());
            if (oldest.getValue().count.get() > 0 && !write(Instant.now(), "REFUSED", details)) lost.incrementAndGet();
        }
    }

    private void ownUpToLosses() {
        long count = lost.get();
        if (count > 0 && write(Instant.now(), "LOST", Map.of("RECORDS", Long.toString(count)))) lost.addAndGet(-count);
    }

    private boolean write(Instant time, String what, Map<String, String> details) {
        ByteBuffer line = StandardCharsets.UTF_8.encode(Json.object(json -> {
                    json.writeStringProperty("TIME", time.toString()).writeStringProperty("EVENT", what);
                    details.forEach(json::writeStringProperty);
                })
                + "\n");
        try {
            if (file != null && file.size() + line.remaining() > fileBytes) rotate();
            if (file == null) file = open();
            while (line.hasRemaining()) file.write(line);
            failing = false;
        } catch (IOException e) {
            complain(e);
        }
        return !failing;
    }

    private FileChannel open() throws IOException {
        Set<StandardOpenOption> options = Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? FileChannel.open(
                        path(0),
                        options,
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                : FileChannel.open(path(0), options);
    }

    private void rotate() throws IOException {
        closeFile();
        for (int age = OLD_FILES; age > 0; age--) {
            if (Files.exists(path(age - 1))) Files.move(path(age - 1), path(age), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private void closeFile() throws IOException {
        try (FileChannel full = file) {
            file = null;
            if (full != null) full.force(false);
        }
    }

    private Path path(int age) {
        return folder.resolve(age == 0 ? "audit.log" : "audit.log." + age);
    }

    private void complain(IOException cause) {
        if (!failing) LoggerFactory.getLogger(AuditLog.class).error("Cannot write {}: {}", path(0), cause.toString());
        failing = true;
    }
}
