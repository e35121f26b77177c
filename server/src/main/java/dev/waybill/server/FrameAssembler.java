package dev.waybill.server;

import dev.waybill.protocol.BytePipe;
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
    private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
    private @Nullable ByteBuffer frame;

    FrameAssembler(VerbReader reader, IntSupplier limitBytes) {
        this.reader = reader;
        this.limitBytes = limitBytes;
    }

    /** Consumes the chunk, or as much of it as comes before {@code proceed} says no. */
    void accept(ByteBuffer chunk, BooleanSupplier proceed) {
        while (chunk.hasRemaining() && proceed.getAsBoolean()) {
            if (frame == null) {
                if (length.position() == 0 && reader.read(chunk, limitBytes.getAsInt())) continue;
                if (fill(length, chunk))
                    frame = ByteBuffer.allocate(Frame.lengthAt(length, limitBytes.getAsInt()))
                            .put(length);
            } else if (fill(frame, chunk)) {
                reader.read(frame, limitBytes.getAsInt());
                frame = null;
                length.clear();
            }
        }
    }

    /** Returns whether the target is full, and if so readies it for reading. */
    private static boolean fill(ByteBuffer target, ByteBuffer chunk) {
        BytePipe.move(chunk, target);
        if (target.hasRemaining()) return false;
        target.flip();
        return true;
    }
}
