package dev.waybill.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** This process's trace in one folder, which all its connections share. No failure of it reaches the application. */
final class TraceFile {
    private static final int FLUSH_MILLIS = 100;
    private static final Map<String, Optional<TraceFile>> BY_FOLDER = new HashMap<>();

    final long startNanos = System.nanoTime();

    @SuppressWarnings("ThreadLocalUsage") // There is one of these for each folder, and it lasts as long as the process.
    private final ThreadLocal<Stopwatch> stopwatches = ThreadLocal.withInitial(() -> new Stopwatch(this));

    private final Path path;
    private final OutputStream out;
    private long room;
    private int connections;
    private boolean flushDue;
    private boolean stopped;

    private TraceFile(Path folder, int megabytes, String application) throws IOException {
        long process = ProcessHandle.current().pid();
        // A temporary file has a new name, and only its owner can read it.
        path = Files.createTempFile(Files.createDirectories(folder), "waybill-" + process + "-", ".trace");
        out = new BufferedOutputStream(Files.newOutputStream(path), 64 << 10);
        room = ((long) megabytes << 20) - TracedCall.FULL.length() - 1;
        write(TracedCall.KIND + "\t" + TracedCall.VERSION + "\t" + Instant.now() + "\t" + process + "\t"
                + TracedCall.printable(application));
        flush();
    }

    /** Null if no trace is wanted, or none can be written. */
    static @Nullable TraceFile of(ClientUrl url) {
        String folder = url.trace().chosenFolder();
        if (folder.isBlank()) return null;
        synchronized (BY_FOLDER) {
            return BY_FOLDER.computeIfAbsent(folder, any -> create(folder, url)).orElse(null);
        }
    }

    /** The calling thread's. */
    Stopwatch stopwatch() {
        return stopwatches.get();
    }

    synchronized void connected() {
        connections++;
    }

    synchronized void disconnected() {
        if (--connections > 0) return;
        write(TracedCall.END);
        flush();
    }

    synchronized void write(String line) {
        if (stopped) return;
        byte[] bytes = (line + "\n").getBytes(UTF_8);
        room -= bytes.length;
        try {
            if (room < 0) {
                stopped = true;
                out.write((TracedCall.FULL + "\n").getBytes(UTF_8));
                out.close();
                warn("The trace " + path + " is full, and has stopped; traceMegabytes sets its size");
                return;
            }
            out.write(bytes);
        } catch (IOException e) {
            failed(e);
        }
        if (flushDue) return;
        flushDue = true;
        CompletableFuture.delayedExecutor(FLUSH_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::flush);
    }

    private static Optional<TraceFile> create(String folder, ClientUrl url) {
        try {
            TraceFile file = new TraceFile(Path.of(folder), url.trace().megabytes(), Dialler.application(url));
            Runtime.getRuntime().addShutdownHook(new Thread(file::finish, "waybill-trace"));
            return Optional.of(file);
        } catch (IOException | InvalidPathException | IllegalStateException e) {
            warn("Going on with no trace, since none can be written in the folder " + folder + ": " + e);
            return Optional.empty();
        }
    }

    private synchronized void finish() {
        if (connections > 0) write(TracedCall.END);
        flush();
        stopped = true;
    }

    private synchronized void flush() {
        flushDue = false;
        try {
            if (!stopped) out.flush();
        } catch (IOException e) {
            failed(e);
        }
    }

    private void failed(IOException cause) {
        stopped = true;
        warn("The trace " + path + " has stopped: " + cause.getMessage());
    }

    private static void warn(String line) {
        System.getLogger(TraceFile.class.getName()).log(Level.WARNING, line);
    }
}
