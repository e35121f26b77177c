package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.MalformedException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the pieces that {@link RecordPacker} made. A record whose writer stopped half way is dropped. */
final class RecordUnpacker {
    /** A longer record is believed only once this much of it has come. */
    private static final int BELIEVED_BYTES = 2 * Batch.MAX_BYTES;

    private @Nullable ByteBuffer unfinished;
    private int length;

    boolean isBetweenRecords() {
        return unfinished == null;
    }

    void unpack(ByteBuffer piece, boolean continues, Consumer<LogRecord> apply) {
        if (!continues) unfinished = null;
        while (piece.hasRemaining()) {
            if (unfinished == null) length = new Decoder(piece).getInt();
            if (length < 0) throw new MalformedException("a record of " + length + " bytes");
            int wanted = unfinished == null ? length : length - unfinished.position();
            ByteBuffer part = piece.slice(piece.position(), Math.min(wanted, piece.remaining()));
            piece.position(piece.position() + part.limit());
            if (part.limit() < wanted) {
                unfinished = joined(part);
            } else {
                apply.accept(RecordCodec.decode(
                        new Decoder(unfinished == null ? part : joined(part).flip())));
                unfinished = null;
            }
        }
    }

    private ByteBuffer joined(ByteBuffer part) {
        ByteBuffer room = unfinished != null ? unfinished : ByteBuffer.allocate(Math.min(length, BELIEVED_BYTES));
        if (room.remaining() < part.remaining())
            room = ByteBuffer.allocate(length).put(room.flip());
        return room.put(part);
    }
}
