package dev.waybill.store;

import dev.waybill.engine.Engine;
import dev.waybill.engine.Position;
import java.io.IOException;
import java.util.BitSet;

/** A run of messages in order of serial number, in memory or in one file. Removal only marks them. */
abstract sealed class Segment permits MemorySegment, BodyFile {
    final long[] positions;
    final BitSet removed;
    int count;
    int live;

    Segment(long[] positions, int count, BitSet removed) {
        this.positions = positions;
        this.count = count;
        this.removed = removed;
        this.live = count - removed.cardinality();
    }

    long firstSerial() {
        return Position.serial(positions[0]);
    }

    long lastSerial() {
        return Position.serial(positions[count - 1]);
    }

    /** Where the message is, or -1 if it is not here or has been removed. */
    int slotOf(long position) {
        long serial = Position.serial(position);
        int low = 0;
        int high = count - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Position.serial(positions[middle]) < serial) low = middle + 1;
            else high = middle;
        }
        return positions[low] == position && !removed.get(low) ? low : -1;
    }

    void remove(int slot) {
        removed.set(slot);
        live--;
    }

    abstract long liveBytes();

    /** Tells an engine of the live messages. */
    abstract void restoreTo(Engine engine) throws IOException;

    /** Notes which messages are live now, for another thread to copy. */
    abstract Extract extract();
}
