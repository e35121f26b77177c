package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.protocol.Encoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Lays records end to end, each after its length, in as many pieces as they need. {@link RecordUnpacker} reads them. */
public abstract class RecordPacker {
    private final Encoder head = new Encoder(1024);
    private final ByteBuffer number = ByteBuffer.allocate(Integer.BYTES);
    private ByteBuffer piece = ByteBuffer.allocate(0);

    /** No fewer bytes than a commit takes, and a guess at any other record's. */
    public static long sizeOf(LogRecord record) {
        int places = record instanceof LogRecord.Commit commit
                ? commit.arrivals().size() + commit.removals().size()
                : 16;
        long holders = 0;
        for (Arrival arrival : RecordCodec.arrivals(record))
            holders += arrival.queue() == Arrival.PUBLICATION ? 1 + arrival.holders().length : 0;
        return 32 + 12L * places + Integer.BYTES * holders + RecordCodec.messageBytes(record);
    }

    /**
     * Returns an empty piece.
     *
     * @param continues whether it starts inside a record
     */
    protected abstract ByteBuffer begin(boolean continues) throws IOException;

    protected abstract void end(ByteBuffer full, boolean last) throws IOException;

    /** With no records, this makes one empty piece. */
    public final void pack(List<LogRecord> records) throws IOException {
        piece = begin(false);
        for (LogRecord record : records) {
            head.clear(64 << 10);
            RecordCodec.encode(record, head);
            // A record's length is never split, so that a reader can size its buffer at once.
            if (piece.remaining() < Integer.BYTES) turnOver(false);
            piece.putInt(Math.toIntExact(head.size() + RecordCodec.messageBytes(record)));
            put(head.view().array(), head.size());
            for (Arrival arrival : RecordCodec.arrivals(record)) {
                byte[] message = arrival.message().encoded();
                put(number.putInt(0, message.length).array(), Integer.BYTES);
                put(message, message.length);
            }
        }
        end(piece, true);
    }

    private void put(byte[] bytes, int length) throws IOException {
        for (int at = 0; at < length; ) {
            if (!piece.hasRemaining()) turnOver(true);
            int count = Math.min(length - at, piece.remaining());
            piece.put(bytes, at, count);
            at += count;
        }
    }

    private void turnOver(boolean continues) throws IOException {
        end(piece, false);
        piece = begin(continues);
    }
}
