package dev.waybill.server;

import dev.waybill.protocol.Frame;
import dev.waybill.protocol.MalformedException;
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
    private @Nullable ByteBuffer partial;

    FrameAssembler(VerbReader reader, IntSupplier limitBytes) {
        this.reader = reader;
        this.limitBytes = limitBytes;
    }

    /** Consumes the chunk, or as much of it as comes before {@code proceed} says no. */
    void accept(ByteBuffer chunk, BooleanSupplier proceed) {
        while (chunk.hasRemaining() && proceed.getAsBoolean()) {
            if (partial == null && reader.read(chunk, limitBytes.getAsInt())) continue;
            ByteBuffer frame = partial == null ? ByteBuffer.allocate(Integer.BYTES) : partial;
            int count = Math.min(frame.remaining(), chunk.remaining());
            partial = frame.put(chunk.slice(chunk.position(), count));
            chunk.position(chunk.position() + count);
            if (frame.hasRemaining()) return;
            int length = Frame.lengthAt(frame.flip(), limitBytes.getAsInt());
            partial = length > frame.limit() ? allocate(length).put(frame) : null;
            if (partial == null) reader.read(frame, limitBytes.getAsInt());
        }
    }

    private static ByteBuffer allocate(int length) {
        try {
            return ByteBuffer.allocate(length);
        } catch (OutOfMemoryError e) {
            throw new MalformedException("a frame of " + length + " bytes, which the queue manager's heap cannot hold");
        }
    }
}
