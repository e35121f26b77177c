package dev.waybill.store;

import dev.waybill.engine.Engine;
import dev.waybill.engine.LogRecord.Arrival;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * The start of a body file: a preamble, a checksum, a count, and an entry for each message. Every message's header
 * follows, and then every body, each with its own checksum. So a restart reads only this, and a selector only headers.
 */
record BodyIndex(ByteBuffer bytes) {
    static final int CHECKSUM_BYTES = Integer.BYTES;

    private static final int CHECKSUM_AT = FileKind.PREAMBLE_BYTES;
    private static final int COUNT_AT = CHECKSUM_AT + CHECKSUM_BYTES;
    private static final int ENTRIES_AT = COUNT_AT + Integer.BYTES;

    private static final int POSITION = 0;
    private static final int EXPIRES_AT = 8;
    private static final int QUEUE = 16;
    private static final int HEADER_LENGTH = 20;
    private static final int BODY_LENGTH = 24;
    private static final int DUE_AT = 28;
    private static final int ENTRY_BYTES = 36;

    static BodyIndex of(FileKind kind, List<Arrival> messages) {
        ByteBuffer bytes = ByteBuffer.allocate(ENTRIES_AT + messages.size() * ENTRY_BYTES);
        kind.putPreamble(bytes).putInt(0).putInt(messages.size());
        for (Arrival arrival : messages) {
            bytes.putLong(arrival.position())
                    .putLong(arrival.message().expiresAtMillis())
                    .putInt(arrival.queue())
                    .putInt(arrival.message().headerLength())
                    .putInt(arrival.message().bodyLength())
                    .putLong(arrival.message().dueAtMillis());
        }
        return new BodyIndex(bytes.putInt(CHECKSUM_AT, Checksums.of(bytes, COUNT_AT, bytes.limit()))
                .flip());
    }

    static BodyIndex read(FileKind kind, Folder.File file, String path) throws IOException {
        ByteBuffer start = ByteBuffer.allocate((int) Math.min(ENTRIES_AT, file.size()));
        file.read(start, 0);
        kind.checkPreamble(start.flip(), path);
        long length = start.limit() < ENTRIES_AT ? 0 : ENTRIES_AT + (long) start.getInt(COUNT_AT) * ENTRY_BYTES;
        if (length <= ENTRIES_AT || length > file.size())
            throw new DamageException(path, COUNT_AT, "its index does not fit");
        ByteBuffer bytes = ByteBuffer.allocate((int) length);
        file.read(bytes, 0);
        if (bytes.getInt(CHECKSUM_AT) != Checksums.of(bytes, COUNT_AT, bytes.limit())) {
            throw new DamageException(path, CHECKSUM_AT, "its index fails its checksum");
        }
        return new BodyIndex(bytes.flip());
    }

    void restoreTo(Engine engine, BitSet removed) {
        for (int slot = removed.nextClearBit(0); slot < count(); slot = removed.nextClearBit(slot + 1)) {
            engine.restore(
                    queue(slot),
                    position(slot),
                    headerLength(slot) + bodyLength(slot),
                    expiresAtMillis(slot),
                    bytes.getLong(at(slot) + DUE_AT));
        }
    }

    int count() {
        return bytes.getInt(COUNT_AT);
    }

    /** Of an index that may be damaged, where the bytes are the whole file. It is the count that the lengths bear out, else the one stated, or 0 if that cannot be right. */
    int plausibleCount() {
        long parts = 0;
        for (int slot = 0; bytesFor(slot + 1) + parts <= bytes.capacity() && parts >= 0; slot++) {
            parts += (long) headerLength(slot) + bodyLength(slot) + 2 * CHECKSUM_BYTES;
            if (bytesFor(slot + 1) + parts == bytes.capacity()) return slot + 1;
        }
        return bytes.capacity() >= ENTRIES_AT && count() > 0 && bytesFor(count()) <= bytes.capacity() ? count() : 0;
    }

    static long bytesFor(int count) {
        return ENTRIES_AT + (long) count * ENTRY_BYTES;
    }

    long position(int slot) {
        return bytes.getLong(at(slot) + POSITION);
    }

    long expiresAtMillis(int slot) {
        return bytes.getLong(at(slot) + EXPIRES_AT);
    }

    int queue(int slot) {
        return bytes.getInt(at(slot) + QUEUE);
    }

    int headerLength(int slot) {
        return bytes.getInt(at(slot) + HEADER_LENGTH);
    }

    int bodyLength(int slot) {
        return bytes.getInt(at(slot) + BODY_LENGTH);
    }

    private static int at(int slot) {
        return ENTRIES_AT + slot * ENTRY_BYTES;
    }
}
