package dev.waybill.client;

import dev.waybill.protocol.Encoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.Condition;

/**
 * A channel's unwritten frames. Callers hold the channel's lock, which is let go during a write: frames added
 * meanwhile leave with the next one, by the same thread.
 */
final class Outbox {
    private static final int FULL_BYTES = 128 << 10;
    private static final int BACKLOG_BYTES = 1 << 20;

    private final Wire wire;
    private final ChannelLock lock;
    private final Condition written;
    private Encoder filling = new Encoder(512);
    private Encoder draining = new Encoder(512);
    private ByteBuffer unwritten = draining.view();
    private boolean writing;
    private long swaps;
    private long finishedSwaps;

    Outbox(Wire wire, ChannelLock lock) {
        this.wire = wire;
        this.lock = lock;
        this.written = lock.newCondition();
    }

    Encoder encoder() {
        return filling;
    }

    boolean isEmpty() {
        return !writing && filling.size() == 0 && !unwritten.hasRemaining();
    }

    boolean isFull() {
        return filling.size() >= FULL_BYTES;
    }

    /** Names the frames added so far, for {@link #flushThrough}. */
    long mark() {
        return filling.size() > 0 ? swaps + 1 : swaps;
    }

    /** Whether no write has yet taken up the marked frames. */
    boolean isStillFilling(long mark) {
        return mark > swaps;
    }

    /** Returns only once the socket has the marked frames. */
    void flushThrough(long mark) throws IOException {
        while (finishedSwaps < mark) {
            if (writing) written.awaitUninterruptibly();
            else flush(true);
        }
    }

    /** With {@code block}, a sender that outruns the queue manager is held here. */
    void flush(boolean block) throws IOException {
        while (writing) {
            if (!block || filling.size() < BACKLOG_BYTES) return;
            written.awaitUninterruptibly();
        }
        writing = true;
        try {
            while (unwritten.hasRemaining() || swap()) {
                int holds = lock.letGo();
                try {
                    wire.write(unwritten, block);
                } finally {
                    lock.retake(holds);
                }
                if (unwritten.hasRemaining()) return;
                draining.clear(2 * FULL_BYTES);
                finishedSwaps = swaps;
                written.signalAll();
            }
        } finally {
            writing = false;
            written.signalAll();
        }
    }

    private boolean swap() {
        if (filling.size() == 0) return false;
        Encoder full = filling;
        filling = draining;
        draining = full;
        unwritten = full.view();
        swaps++;
        return true;
    }
}
