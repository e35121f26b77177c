package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.MalformedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * All lasting state as of one position in the log. Messages are named by their body files, less a bit for each removal,
 * so a checkpoint writes only the messages that are new since the last.
 *
 * @param records what rebuilds everything but the messages
 */
record Checkpoint(long storeId, LogPosition position, List<LogRecord> records, List<Listed> files) {
    record Listed(long number, BitSet removed) {}

    private static final FileKind KIND = FileKind.CHECKPOINT;
    private static final int CONTENT_AT = FileKind.PREAMBLE_BYTES + Integer.BYTES;

    static boolean existsIn(Folder folder) throws IOException {
        return folder.list().contains(KIND.stem);
    }

    static Checkpoint read(Folder folder) throws IOException {
        ByteBuffer bytes;
        try (Folder.File file = folder.open(KIND.stem)) {
            bytes = ByteBuffer.allocate(Math.toIntExact(file.size()));
            file.read(bytes, 0);
        }
        KIND.checkPreamble(bytes.flip(), folder.pathOf(KIND.stem));
        if (bytes.limit() < CONTENT_AT || bytes.getInt() != Checksums.of(bytes, CONTENT_AT, bytes.limit())) {
            throw new DamageException(folder.pathOf(KIND.stem), FileKind.PREAMBLE_BYTES, "it fails its checksum");
        }
        try {
            return decode(new Decoder(bytes));
        } catch (MalformedException e) {
            throw new DamageException(folder.pathOf(KIND.stem), bytes.position(), "it has " + e.getMessage());
        }
    }

    private static Checkpoint decode(Decoder in) {
        return new Checkpoint(
                in.getLong(),
                new LogPosition(in.getLong(), in.getInt(), in.getLong()),
                RecordCodec.list(in, () -> RecordCodec.decode(in)),
                RecordCodec.list(in, () -> new Listed(in.getLong(), BitSet.valueOf(in.getBytes()))));
    }

    ByteBuffer encode() {
        Encoder out = new Encoder(4096).putLong(storeId);
        out.putLong(position.file()).putInt(position.offset()).putLong(position.sequence());
        out.putInt(records.size());
        for (LogRecord record : records) {
            RecordCodec.encode(record, out);
            for (var arrival : RecordCodec.arrivals(record))
                out.putBytes(arrival.message().encoded());
        }
        out.putInt(files.size());
        for (Listed file : files) out.putLong(file.number).putBytes(file.removed.toByteArray());
        ByteBuffer bytes = ByteBuffer.allocate(CONTENT_AT + out.size());
        return KIND.putPreamble(bytes)
                .putInt(Checksums.of(out.view(), 0, out.size()))
                .put(out.view())
                .flip();
    }

    /** Replaces the last checkpoint, atomically and durably. The files that it lists must have been synced. */
    void write(Folder folder) throws IOException {
        try (Folder.File file = folder.create(KIND.unfinishedName())) {
            file.write(encode(), 0);
            file.sync();
        }
        // First the new body files' names, which the rename could otherwise reach the disk without.
        folder.sync();
        folder.rename(KIND.unfinishedName(), KIND.stem);
        folder.sync();
    }
}
