package dev.waybill.server;

import dev.waybill.protocol.Frame;
import dev.waybill.protocol.VerbReader;
import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads frames straight from what the socket gave, and keeps only a frame that is cut off at the end. Netty's decoders
 * go on reading while a frame is incomplete, which would defeat flow control.
 */
final class FrameAssembler {
    private final VerbReader reader;
    private final IntSupplier limitBytes;
    private final FrameBudget budget;
    private final Runnable resume;
    private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
    private FrameBudget.@Nullable Share share;
    private @Nullable ByteBuffer frame;

    /** {@code resume} runs when {@link #isWaiting} ends. */
    FrameAssembler(VerbReader reader, IntSupplier limitBytes, FrameBudget budget, Runnable resume) {
        this.reader = reader;
        this.limitBytes = limitBytes;
        this.budget = budget;
        this.resume = resume;
    }

    /** Whether a long frame has begun for which there is no room yet. */
    boolean isWaiting() {
        return share != null && !share.isGranted();
    }

    /** Consumes the chunk, or as much of it as comes before {@code proceed} says no or there is no room. */
    void accept(ByteBuffer chunk, BooleanSupplier proceed) {
        while (chunk.hasRemaining() && !isWaiting() && proceed.getAsBoolean()) {
            if (share == null) {
                if (length.position() == 0 && reader.read(chunk, limitBytes.getAsInt())) continue;
                if (fill(length, chunk)) share = budget.ask(Frame.lengthAt(length, limitBytes.getAsInt()), resume);
                continue;
            }
            if (frame == null)
                frame = ByteBuffer.allocate(Frame.lengthAt(length, limitBytes.getAsInt()))
                        .put(length);
            if (fill(frame, chunk)) {
                reader.read(frame, limitBytes.getAsInt());
                dropPartialFrame();
            }
        }
    }

    void dropPartialFrame() {
        if (share != null) share.release();
        share = null;
        frame = null;
        length.clear();
    }

    /** Returns whether the target is full, and if so readies it for reading. */
    private static boolean fill(ByteBuffer target, ByteBuffer chunk) {
        int count = Math.min(target.remaining(), chunk.remaining());
        target.put(chunk.slice(chunk.position(), count));
        chunk.position(chunk.position() + count);
        if (target.hasRemaining()) return false;
        target.flip();
        return true;
    }
}
