package dev.waybill.store;

import dev.waybill.engine.Engine;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.protocol.Message;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recent messages. Most are consumed while they are here, and so are written only to the log. */
final class MemorySegment extends Segment {
    private static final int CAPACITY = 1024;

    /** What a segment's own arrays, and the objects around each message, take from the heap. */
    static final int OVERHEAD_BYTES = 20 * CAPACITY;

    static final int MESSAGE_OVERHEAD_BYTES = 40;

    private final int[] queues = new int[CAPACITY];
    private final @Nullable Message[] messages = new Message[CAPACITY];
    private long liveBytes;
    private boolean sealed;

    MemorySegment() {
        super(new long[CAPACITY], 0, new BitSet(CAPACITY));
    }

    boolean isOpen() {
        return !sealed;
    }

    void add(int queue, long position, Message message, int sealAtBytes) {
        queues[count] = queue;
        positions[count] = position;
        messages[count++] = message;
        live++;
        liveBytes += message.length();
        sealed = count == CAPACITY || liveBytes >= sealAtBytes;
    }

    @Nullable
    Message message(int slot) {
        return messages[slot];
    }

    long heapBytes() {
        return OVERHEAD_BYTES + liveBytes + (long) live * MESSAGE_OVERHEAD_BYTES;
    }

    @Override
    void remove(int slot) {
        super.remove(slot);
        Message message = messages[slot];
        if (message != null) liveBytes -= message.length();
        messages[slot] = null;
    }

    @Override
    long liveBytes() {
        return liveBytes;
    }

    @Override
    void restoreTo(Engine engine) {
        for (int slot = 0; slot < count; slot++) {
            Message message = messages[slot];
            if (message != null)
                engine.restore(
                        queues[slot],
                        positions[slot],
                        message.length(),
                        message.expiresAtMillis(),
                        message.dueAtMillis());
        }
    }

    @Override
    Extract extract() {
        sealed = true;
        @Nullable Message[] now = messages.clone();
        return new Extract(this, (BitSet) removed.clone(), liveBytes, () -> {
            List<Arrival> arrivals = new ArrayList<>();
            for (int slot = 0; slot < now.length; slot++) {
                Message message = now[slot];
                if (message != null) arrivals.add(new Arrival(queues[slot], positions[slot], message));
            }
            return arrivals;
        });
    }
}
