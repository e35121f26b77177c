package dev.waybill.protocol;

import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;

/** One direction of an in-process connection. Like a socket's buffer it is bounded, so a slow reader slows the writer. */
public final class BytePipe {
    private static final int MOST_BYTES = 256 << 10;

    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private boolean closed;
    private boolean writerWaits;
    private volatile Runnable onBytes = () -> {};
    private volatile Runnable onRoom = () -> {};

    /** It runs on the writer's thread after each write, and at the close. */
    public void onBytes(Runnable listener) {
        onBytes = listener;
    }

    /** It runs on the reader's thread once there is room after a write that did not fit, and at the close. */
    public void onRoom(Runnable listener) {
        onRoom = listener;
    }

    /** Takes as much as there is room for. */
    public void write(ByteBuffer source) throws ClosedChannelException {
        synchronized (this) {
            if (closed) throw new ClosedChannelException();
            int wanted = bytes.position() + Math.min(source.remaining(), MOST_BYTES - bytes.position());
            if (wanted > bytes.capacity())
                bytes = ByteBuffer.allocate(Math.min(MOST_BYTES, 2 * wanted)).put(bytes.flip());
            move(source, bytes);
            writerWaits = source.hasRemaining();
        }
        onBytes.run();
    }

    /** Returns how many bytes it gave, or -1 once it is closed and empty. */
    public int read(ByteBuffer target) {
        int count;
        synchronized (this) {
            if (bytes.position() == 0) return closed ? -1 : 0;
            count = move(bytes.flip(), target);
            bytes.compact();
            if (!writerWaits) return count;
            writerWaits = false;
        }
        onRoom.run();
        return count;
    }

    /** How many bytes a read would give, or -1 once it is closed and empty. */
    public synchronized int available() {
        return closed && bytes.position() == 0 ? -1 : bytes.position();
    }

    /** What was written can still be read. */
    public void close() {
        synchronized (this) {
            closed = true;
        }
        onBytes.run();
        onRoom.run();
    }

    /** Copies as much as fits, and returns how much that was. */
    public static int move(ByteBuffer source, ByteBuffer target) {
        int count = Math.min(source.remaining(), target.remaining());
        target.put(source.slice(source.position(), count));
        source.position(source.position() + count);
        return count;
    }
}
