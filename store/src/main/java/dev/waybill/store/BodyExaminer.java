package dev.waybill.store;

import dev.waybill.protocol.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests each message of one body file, trusting none of it. */
final class BodyExaminer {
    /** With no message, its header is damaged. Otherwise the message is that header alone unless it is {@code whole}. */
    record Slot(
            int number, long position, int queue, @Nullable Message message, boolean whole, long offset) {}

    private final ByteBuffer bytes;
    private final BodyIndex index;

    /** A body file is small enough for memory, since it was written from there. */
    BodyExaminer(Folder.File file) throws IOException {
        bytes = ByteBuffer.allocate(Math.toIntExact(file.size()));
        file.read(bytes, 0);
        index = new BodyIndex(bytes);
    }

    /** A header that passes its checksum gives its own lengths, so a damaged index misplaces only what it must. */
    List<Slot> slots() {
        int count = index.plausibleCount();
        List<Slot> headers = new ArrayList<>();
        long at = BodyIndex.bytesFor(count);
        for (int slot = 0; slot < count; slot++) {
            int own = at >= 0 && at + Integer.BYTES <= bytes.capacity() ? bytes.getInt((int) at) : 0;
            byte[] header = part(index.position(slot), at, own);
            // Zeros, as a lost block leaves, are a part with no bytes and the right checksum for that.
            if (header != null && !Message.wrap(header).hasHeader()) header = null;
            headers.add(new Slot(
                    slot,
                    index.position(slot),
                    index.queue(slot),
                    header == null ? null : Message.wrap(header),
                    false,
                    at));
            at += (header == null && index.headerLength(slot) > 0 ? index.headerLength(slot) : own)
                    + (long) BodyIndex.CHECKSUM_BYTES;
        }
        List<Slot> slots = new ArrayList<>();
        for (Slot slot : headers) {
            Message header = slot.message;
            int length = header == null ? index.bodyLength(slot.number) : header.bodyLength();
            byte[] body = header == null ? null : part(slot.position, at, length);
            if (header == null) slots.add(slot);
            else if (body == null) slots.add(new Slot(slot.number, slot.position, slot.queue, header, false, at));
            else
                slots.add(new Slot(
                        slot.number,
                        slot.position,
                        slot.queue,
                        Message.wrap(ByteBuffer.allocate(header.length())
                                .put(header.encoded())
                                .put(body)
                                .array()),
                        true,
                        at));
            at += length + (long) BodyIndex.CHECKSUM_BYTES;
        }
        return slots;
    }

    private byte @Nullable [] part(long position, long at, int length) {
        if (at < 0 || length < 0 || at + length + BodyIndex.CHECKSUM_BYTES > bytes.capacity()) return null;
        boolean sound =
                bytes.getInt((int) at + length) == Checksums.ofMessagePart(position, bytes.array(), (int) at, length);
        return sound ? Arrays.copyOfRange(bytes.array(), (int) at, (int) at + length) : null;
    }
}
