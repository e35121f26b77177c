package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import dev.waybill.protocol.Decoder;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the pieces that {@link RecordPacker} made. A record whose writer stopped half way is dropped. */
final class RecordUnpacker {
    private @Nullable ByteBuffer unfinished;

    boolean isBetweenRecords() {
        return unfinished == null;
    }

    void unpack(ByteBuffer piece, boolean continues, Consumer<LogRecord> apply) {
        if (!continues) unfinished = null;
        while (piece.hasRemaining()) {
            int wanted = unfinished == null ? piece.getInt() : unfinished.remaining();
            ByteBuffer part = piece.slice(piece.position(), Math.min(wanted, piece.remaining()));
            piece.position(piece.position() + part.limit());
            if (part.limit() < wanted) {
                unfinished = (unfinished == null ? ByteBuffer.allocate(wanted) : unfinished).put(part);
            } else {
                apply.accept(RecordCodec.decode(new Decoder(
                        unfinished == null ? part : unfinished.put(part).flip())));
                unfinished = null;
            }
        }
    }
}
