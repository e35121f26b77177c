package dev.waybill.store;

import dev.waybill.engine.Position;
import dev.waybill.protocol.Message;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All the persistent messages, or all the others, as segments in order of serial number: files, then memory. Finding a
 * message is two binary searches, so nothing else has to learn that it moved. It lives on the engine's thread.
 */
final class Chain {
    final FileKind kind;

    private final int sealAtBytes;
    private final List<Segment> segments = new ArrayList<>();
    private final List<BodyFile> retired = new ArrayList<>();
    private @Nullable Segment recent;
    private long heapBytes;
    private long retiredBytes;

    Chain(FileKind kind, int sealAtBytes) {
        this.kind = kind;
        this.sealAtBytes = sealAtBytes;
    }

    List<Segment> segments() {
        return segments;
    }

    List<BodyFile> files() {
        return segments.stream()
                .filter(BodyFile.class::isInstance)
                .map(BodyFile.class::cast)
                .toList();
    }

    long heapBytes() {
        return heapBytes;
    }

    /** The size of the files that hold nothing live and are not yet deleted. */
    long retiredBytes() {
        return retiredBytes;
    }

    List<BodyFile> takeRetired() {
        List<BodyFile> files = List.copyOf(retired);
        retired.clear();
        retiredBytes = 0;
        return files;
    }

    void add(int queue, long position, Message message) {
        Segment last = segments.isEmpty() ? null : segments.getLast();
        if (last != null && last.lastSerial() >= Position.serial(position)) {
            throw new IllegalStateException("message " + position + " is out of order");
        }
        MemorySegment open;
        if (last instanceof MemorySegment memory && memory.isOpen()) {
            open = memory;
            heapBytes -= open.heapBytes();
        } else {
            open = new MemorySegment();
            segments.add(open);
        }
        open.add(queue, position, message, sealAtBytes);
        heapBytes += open.heapBytes();
    }

    void remove(long position) {
        Segment segment = segmentOf(position);
        int slot = segment == null ? -1 : segment.slotOf(position);
        if (segment == null || slot < 0) return;
        heapBytes -= heapBytesOf(segment);
        segment.remove(slot);
        heapBytes += heapBytesOf(segment);
        if (segment.live == 0 && !(segment instanceof MemorySegment memory && memory.isOpen())) drop(segment);
    }

    @Nullable
    Segment segmentOf(long position) {
        long serial = Position.serial(position);
        if (recent != null && recent.firstSerial() <= serial && serial <= recent.lastSerial()) return recent;
        int after = firstAfter(serial);
        recent = after == 0 ? null : segments.get(after - 1);
        return recent;
    }

    void insert(BodyFile file) {
        recent = null;
        if (file.live > 0) segments.add(firstAfter(file.firstSerial()), file);
        else retire(file);
    }

    /** Removes every message, so that a rewrite under way keeps none of them either. */
    void dropAll() {
        for (Segment segment : List.copyOf(segments)) {
            drop(segment);
            segment.removed.set(0, segment.count);
        }
    }

    /** Takes a segment out, if it is still in. */
    void drop(Segment segment) {
        int at = firstAfter(segment.firstSerial()) - 1;
        if (at < 0 || segments.get(at) != segment) return;
        segments.remove(at);
        recent = null;
        heapBytes -= heapBytesOf(segment);
        if (segment instanceof BodyFile file) retire(file);
    }

    void retire(BodyFile file) {
        retired.add(file);
        retiredBytes += file.size();
    }

    private static long heapBytesOf(Segment segment) {
        return segment instanceof MemorySegment memory ? memory.heapBytes() : 0;
    }

    private int firstAfter(long serial) {
        int low = 0;
        int high = segments.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (segments.get(middle).firstSerial() <= serial) low = middle + 1;
            else high = middle;
        }
        return low;
    }
}
