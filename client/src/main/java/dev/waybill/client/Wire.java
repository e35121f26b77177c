package dev.waybill.client;

import dev.waybill.protocol.Frame;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Spin;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The bytes to and from a queue manager, for one reader and one writer at a time. */
abstract class Wire implements Closeable {
    // The JDK copies through a direct buffer as large as the transfer, and each thread keeps its own for good.
    private static final int TRANSFER_BYTES = 256 << 10;
    private static final int FIRST_BUFFER_BYTES = 4 << 10;

    private final Spin spin;
    private final int leastRoomBytes;
    private ByteBuffer input = ByteBuffer.allocate(FIRST_BUFFER_BYTES).flip();
    private boolean moreWaiting;

    Wire(Spin spin) {
        this(spin, 0);
    }

    /** For a wire whose {@link #receive} needs so much room, however little of a frame is missing. */
    Wire(Spin spin, int leastRoomBytes) {
        this.spin = spin;
        this.leastRoomBytes = leastRoomBytes;
    }

    /** Ends the reader's wait. */
    abstract void wake();

    /** Has the attendant read, or stop reading, when bytes come. */
    abstract void watch(Attendant attendant, Link link, boolean on) throws IOException;

    /** Takes what has come, without waiting. Returns -1 at the end. */
    abstract int receive(ByteBuffer target) throws IOException;

    /** Sends what there is room for, without waiting. */
    abstract void send(ByteBuffer source) throws IOException;

    abstract boolean awaitReadable(long timeoutNanos) throws IOException;

    abstract void awaitWritable() throws IOException;

    /** What has arrived and is not yet consumed. */
    ByteBuffer input() {
        return input;
    }

    /** Waits for bytes, an interrupt, {@link #wake} or the timeout, and says whether any came. */
    boolean read(long timeoutNanos) throws IOException {
        if (moreWaiting || timeoutNanos <= 0) return readNow();
        return spin.await(this::readNow, () -> awaitReadable(timeoutNanos) && readNow());
    }

    private boolean readNow() throws IOException {
        makeRoom();
        int start = input.position();
        int end = input.limit();
        input.limit(Math.min(input.capacity(), end + TRANSFER_BYTES)).position(end);
        int count;
        try {
            count = receive(input);
            moreWaiting = !input.hasRemaining();
        } finally {
            input.limit(input.position()).position(start);
        }
        if (count < 0) throw new EOFException("the queue manager closed the connection");
        return count > 0;
    }

    /** Writes what the socket will take now, or with {@code block} all of it. */
    void write(ByteBuffer output, boolean block) throws IOException {
        int end = output.limit();
        while (output.position() < end) {
            output.limit(Math.min(end, output.position() + TRANSFER_BYTES));
            send(output);
            boolean full = output.hasRemaining();
            output.limit(end);
            if (full && !block) return;
            if (full) awaitWritable();
        }
    }

    private void makeRoom() {
        int frame = Frame.lengthAt(input, Limits.MAX_FRAME_BYTES);
        int usual = Math.min(TRANSFER_BYTES, moreWaiting ? input.capacity() * 4 : input.capacity());
        int capacity = Math.max(frame + leastRoomBytes, usual);
        if (capacity != input.capacity())
            input = ByteBuffer.allocate(capacity).put(input).flip();
        else if (input.position() > 0) input.compact().flip();
    }
}
