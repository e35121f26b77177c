package dev.waybill.store;

import dev.waybill.engine.Bodies;
import dev.waybill.engine.Position;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Gives the engine its messages, wherever they lie. */
final class BodyStore implements Bodies {
    private static final long QUICK_READ_NANOS = TimeUnit.MICROSECONDS.toNanos(40);
    private static final int SMALL_BYTES = 32 << 10;

    final Chain persistent;
    final Chain transitory;

    /** Told, on any thread, of damage that a read or a rewrite meets. */
    final Consumer<DamageException> damaged;

    private final Workers workers;
    private final DiskPace pace;

    BodyStore(StoreSettings settings, Workers workers) {
        this(settings, workers, e -> LoggerFactory.getLogger(BodyStore.class).error("{}", e.getMessage()));
    }

    BodyStore(StoreSettings settings, Workers workers, Consumer<DamageException> damaged) {
        this.damaged = damaged;
        this.persistent = new Chain(FileKind.BODIES, settings.bodyFileBytes() / 4);
        this.transitory = new Chain(FileKind.SPILL, settings.bodyFileBytes() / 4);
        this.workers = workers;
        this.pace = new DiskPace(workers, workers.reader(), QUICK_READ_NANOS, SMALL_BYTES);
    }

    void close() throws IOException {
        for (Chain chain : List.of(persistent, transitory)) {
            for (BodyFile file : chain.files()) file.close();
            for (BodyFile file : chain.takeRetired()) file.close();
        }
    }

    long heapBytes() {
        return persistent.heapBytes() + transitory.heapBytes();
    }

    @Override
    public void add(int queue, long position, Message message) {
        chainOf(position).add(queue, position, message);
    }

    @Override
    public void remove(long position) {
        chainOf(position).remove(position);
    }

    @Override
    public @Nullable Message resident(long position) {
        if (!(chainOf(position).segmentOf(position) instanceof MemorySegment memory)) return null;
        int slot = memory.slotOf(position);
        return slot < 0 ? null : memory.message(slot);
    }

    @Override
    public void read(long[] positions, boolean headersOnly, Consumer<Read> answer) {
        @Nullable Message[] resident = new Message[positions.length];
        @Nullable BodyFile[] files = new BodyFile[positions.length];
        int[] slots = new int[positions.length];
        long total = 0;
        for (int i = 0; i < positions.length; i++) {
            Segment segment = chainOf(positions[i]).segmentOf(positions[i]);
            slots[i] = segment == null ? -1 : segment.slotOf(positions[i]);
            if (slots[i] < 0) throw new IllegalStateException("no message at " + positions[i]);
            if (segment instanceof MemorySegment memory) resident[i] = memory.message(slots[i]);
            if (segment instanceof BodyFile file) {
                files[i] = file;
                total += file.storedBytes(slots[i]);
            }
        }
        long bytes = total;
        workers.run(
                pace.executorFor(bytes),
                () -> pace.timed(bytes, () -> read(resident, files, slots, headersOnly)),
                answer);
    }

    private Read read(@Nullable Message[] resident, @Nullable BodyFile[] files, int[] slots, boolean headersOnly) {
        List<Message> messages = new ArrayList<>(slots.length);
        try {
            while (messages.size() < slots.length) {
                int from = messages.size();
                int to = from + 1;
                BodyFile file = files[from];
                while (file != null && to < slots.length && files[to] == file) to++;
                if (file != null) file.read(slots, from, to, headersOnly, messages);
                else messages.add(resident[from]);
            }
            return new Read(messages, Outcome.OK);
        } catch (IOException e) {
            if (e instanceof DamageException damage) damaged.accept(damage);
            else LoggerFactory.getLogger(BodyStore.class).error("{}", e.getMessage());
            return new Read(messages, Reason.OBJECT_DAMAGED.because(String.valueOf(e.getMessage())));
        }
    }

    private Chain chainOf(long position) {
        return Position.isPersistent(position) ? persistent : transitory;
    }
}
