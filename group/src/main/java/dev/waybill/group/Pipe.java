package dev.waybill.group;

import dev.waybill.protocol.Encoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/**
 * A {@link Line} that carries frames of the native protocol both ways, for the engine's thread, which must not block.
 * One thread reads it and one writes it, so they do the encryption too.
 */
final class Pipe {
    /** Called on the engine's thread. */
    interface End {
        void frames(ByteBuffer whole);

        /** The pipe had no room, and now has. */
        void drained();

        void closed();
    }

    private static final int HEARTBEAT_MILLIS = 200;
    private static final int SILENT_MILLIS = 1500;
    private static final int FULL_BYTES = 128 << 10;
    private static final int BACKLOG_BYTES = 8 << 20;

    private final Line line;
    private final Executor engineThread;
    private final End end;
    private final BooleanSupplier mayRead;
    private final Encoder output = new Encoder(2 * FULL_BYTES);
    private final BlockingQueue<byte[]> outgoing = new LinkedBlockingQueue<>();
    private final AtomicLong unwrittenBytes = new AtomicLong();
    private final Semaphore unreadRoom = new Semaphore(BACKLOG_BYTES);
    private final ArrayDeque<ByteBuffer> unread = new ArrayDeque<>();
    private volatile boolean closed;

    Pipe(Line line, Executor engineThread, End end, BooleanSupplier mayRead) {
        this.line = line;
        this.engineThread = engineThread;
        this.end = end;
        this.mayRead = mayRead;
    }

    /** For the leader's end, whose first heartbeat says that it serves. */
    void greetAndRun(Executor threads) throws IOException {
        try {
            line.send(new Encoder(0));
        } finally {
            // Even on a broken line, since only this ends the pipe, and every census would wait for it.
            run(threads);
        }
    }

    /** Reads on the calling thread until the line ends. */
    void run(Executor threads) {
        threads.execute(this::write);
        try {
            while (true) {
                ByteBuffer frames = line.read(SILENT_MILLIS);
                if (closed || !frames.hasRemaining()) continue;
                unreadRoom.acquire(roomFor(frames));
                engineThread.execute(() -> {
                    unread.add(frames);
                    readOn();
                });
            }
        } catch (IOException | InterruptedException e) {
            LoggerFactory.getLogger(Pipe.class).debug("A pipe ended", e);
        } finally {
            // This also frees a writer that is stuck behind a silent peer.
            line.close();
            engineThread.execute(this::close);
        }
    }

    Encoder output() {
        if (output.size() >= FULL_BYTES) flush();
        return output;
    }

    boolean hasRoom() {
        // What has only been encoded must count too.
        if (output.size() >= FULL_BYTES) flush();
        return unwrittenBytes.get() < BACKLOG_BYTES;
    }

    void flush() {
        if (output.size() == 0) return;
        if (!closed) {
            unwrittenBytes.addAndGet(output.size());
            outgoing.add(output.toArray());
        }
        output.clear(2 * FULL_BYTES);
    }

    void readOn() {
        while (!closed && !unread.isEmpty() && mayRead.getAsBoolean()) {
            ByteBuffer frames = unread.remove();
            unreadRoom.release(roomFor(frames));
            end.frames(frames);
        }
    }

    /** What has been flushed is still written. */
    void close() {
        if (closed) return;
        flush();
        closed = true;
        unreadRoom.release(BACKLOG_BYTES);
        outgoing.add(new byte[0]);
        end.closed();
    }

    private static int roomFor(ByteBuffer frames) {
        return Math.min(frames.capacity(), BACKLOG_BYTES);
    }

    private void write() {
        try (line) {
            while (!closed || !outgoing.isEmpty()) {
                byte[] frames = outgoing.poll(HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS);
                int length = frames == null ? 0 : frames.length;
                line.write(frames == null ? new byte[0] : frames, length);
                if (outgoing.isEmpty()) line.flush();
                long left = unwrittenBytes.addAndGet(-length);
                if (left < BACKLOG_BYTES && left + length >= BACKLOG_BYTES) engineThread.execute(end::drained);
            }
        } catch (IOException | InterruptedException e) {
            LoggerFactory.getLogger(Pipe.class).debug("A pipe ended", e);
        }
    }
}
