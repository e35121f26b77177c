package dev.waybill.store;

import dev.waybill.engine.Engine;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.protocol.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Messages on disk, in a file that never changes. Each costs 16 bytes of memory here. Any thread may read it. */
final class BodyFile extends Segment {
    /** Reading over a gap this small is cheaper than another call. */
    private static final int GAP_BYTES = 8 << 10;

    private static final int SPAN_BYTES = 256 << 10;

    final long number;

    /** Whether it was under half live when the housekeeper last looked. */
    boolean wasSparse;

    /** Set when a rewrite met damage, so that it is not tried again and again. */
    boolean damaged;

    private final Folder folder;
    private final FileKind kind;
    private final Folder.File file;
    private final int[] headerOffsets;
    private final int[] bodyOffsets;
    private long liveBytes;

    BodyFile(Folder folder, FileKind kind, long number, Folder.File file, BodyIndex index, BitSet removed) {
        super(IntStream.range(0, index.count()).mapToLong(index::position).toArray(), index.count(), removed);
        this.folder = folder;
        this.kind = kind;
        this.number = number;
        this.file = file;
        headerOffsets = new int[count + 1];
        bodyOffsets = new int[count + 1];
        headerOffsets[0] = index.bytes().limit();
        for (int slot = 0; slot < count; slot++) {
            headerOffsets[slot + 1] = headerOffsets[slot] + index.headerLength(slot) + BodyIndex.CHECKSUM_BYTES;
        }
        bodyOffsets[0] = headerOffsets[count];
        for (int slot = 0; slot < count; slot++) {
            bodyOffsets[slot + 1] = bodyOffsets[slot] + index.bodyLength(slot) + BodyIndex.CHECKSUM_BYTES;
            if (!removed.get(slot)) liveBytes += storedBytes(slot);
        }
    }

    String path() {
        return folder.pathOf(kind.nameOf(number));
    }

    long size() {
        return bodyOffsets[count];
    }

    boolean isSparse() {
        return 2 * liveBytes < size() - headerOffsets[0];
    }

    int storedBytes(int slot) {
        return headerOffsets[slot + 1] - headerOffsets[slot] + bodyOffsets[slot + 1] - bodyOffsets[slot];
    }

    @Override
    long liveBytes() {
        return liveBytes;
    }

    @Override
    void remove(int slot) {
        super.remove(slot);
        liveBytes -= storedBytes(slot);
    }

    @Override
    void restoreTo(Engine engine) throws IOException {
        BodyIndex.read(kind, file, path()).restoreTo(engine, removed);
    }

    @Override
    Extract extract() {
        BitSet gone = (BitSet) removed.clone();
        return new Extract(this, gone, liveBytes, () -> {
            int[] slots =
                    IntStream.range(0, count).filter(slot -> !gone.get(slot)).toArray();
            BodyIndex index = BodyIndex.read(kind, file, path());
            List<Message> messages = new ArrayList<>();
            read(slots, 0, slots.length, false, messages);
            return IntStream.range(0, slots.length)
                    .mapToObj(i -> new Arrival(index.queue(slots[i]), positions[slots[i]], messages.get(i)))
                    .toList();
        });
    }

    /** Adds messages to the list until one fails its checksum. Neighbours are read together. */
    void read(int[] slots, int from, int to, boolean headersOnly, List<Message> into) throws IOException {
        Region headers = new Region(headerOffsets, slots, to);
        Region bodies = new Region(bodyOffsets, slots, to);
        for (int i = from; i < to; i++) {
            int headerLength = headers.lengthOf(slots[i]);
            byte[] message = new byte[headerLength + (headersOnly ? 0 : bodies.lengthOf(slots[i]))];
            headers.copy(i, message, 0);
            if (!headersOnly) bodies.copy(i, message, headerLength);
            into.add(Message.wrap(message));
        }
    }

    void close() throws IOException {
        file.close();
    }

    void delete() throws IOException {
        file.close();
        folder.delete(kind.nameOf(number));
    }

    /** The headers or the bodies, seen through the span that was last read. */
    private final class Region {
        private final int[] offsets;
        private final int[] slots;
        private final int slotCount;
        private ByteBuffer span = ByteBuffer.allocate(0);
        private int spanOffset;

        Region(int[] offsets, int[] slots, int slotCount) {
            this.offsets = offsets;
            this.slots = slots;
            this.slotCount = slotCount;
        }

        int lengthOf(int slot) {
            return offsets[slot + 1] - offsets[slot] - BodyIndex.CHECKSUM_BYTES;
        }

        void copy(int i, byte[] target, int at) throws IOException {
            int slot = slots[i];
            if (offsets[slot] < spanOffset || offsets[slot + 1] > spanOffset + span.limit()) readSpanFrom(i);
            int start = offsets[slot] - spanOffset;
            int length = lengthOf(slot);
            span.get(start, target, at, length);
            if (span.getInt(start + length) != Checksums.ofMessagePart(positions[slot], target, at, length)) {
                throw new DamageException(path(), offsets[slot], "a message fails its checksum");
            }
        }

        private void readSpanFrom(int first) throws IOException {
            spanOffset = offsets[slots[first]];
            int end = offsets[slots[first] + 1];
            for (int i = first + 1; i < slotCount; i++) {
                int gap = offsets[slots[i]] - end;
                if (gap < 0 || gap > GAP_BYTES || offsets[slots[i] + 1] - spanOffset > SPAN_BYTES) break;
                end = offsets[slots[i] + 1];
            }
            if (span.capacity() < end - spanOffset) span = ByteBuffer.allocate(end - spanOffset);
            try {
                file.read(span.clear().limit(end - spanOffset), spanOffset);
            } catch (IOException e) {
                throw new DamageException(path(), spanOffset, "it cannot be read (" + e.getMessage() + ")");
            }
        }
    }
}
