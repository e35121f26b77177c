package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Backout;
import dev.waybill.engine.LogRecord.DeliveryMark;
import dev.waybill.engine.LogRecord.Return;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** Which of a queue's messages have been out before, and how often. */
final class Redeliveries {
    private static final int SEEN = 1;
    private static final int BACKED_OUT = 2;

    private final LocalQueue queue;
    private final Long2IntOpenHashMap histories = new Long2IntOpenHashMap(0);
    private final List<Runnable> awaitingMark = new ArrayList<>();
    private boolean delivering;
    private long suspectBelow;

    Redeliveries(LocalQueue queue) {
        this.queue = queue;
    }

    int backoutCount(long position) {
        return history(position) / BACKED_OUT;
    }

    /** Whether one more backout would reach BOTHRESH. */
    boolean isLastChance(long position) {
        int threshold = queue.settings.backoutThreshold();
        return threshold > 0
                && !queue.deleted
                && !queue.settings.transmits()
                && backoutCount(position) >= threshold - 1;
    }

    boolean isRedelivery(long position) {
        return history(position) != 0 || Position.serial(position) < suspectBelow;
    }

    /** @param counted false if it is not known that the application had the message */
    Return returning(long position, boolean counted) {
        int history = history(position);
        return new Return(
                queue.id,
                position,
                counted && history < Integer.MAX_VALUE - BACKED_OUT ? history + BACKED_OUT : history | SEEN);
    }

    void apply(Return returned) {
        histories.put(returned.position(), returned.history());
    }

    void forget(long position) {
        if (!histories.isEmpty()) histories.remove(position);
    }

    /** Whether a persistent message may go out: the log must first say that some may have. */
    boolean isMarked() {
        return delivering;
    }

    void mark(Runnable then) {
        awaitingMark.add(then);
        if (awaitingMark.size() > 1) return;
        queue.context.pipeline().submit(new DeliveryMark(queue.id, true, suspectBelow), true, () -> {
            List<Runnable> waiting = List.copyOf(awaitingMark);
            awaitingMark.clear();
            waiting.forEach(Runnable::run);
        });
    }

    /** Ends a mark. After a crash, every message below {@code crashedBelow} may have been out. */
    void unmark(long crashedBelow) {
        // No record may follow the one that deletes the queue.
        if (!delivering || queue.openers.barred) return;
        DeliveryMark mark = new DeliveryMark(queue.id, false, Math.max(suspectBelow, crashedBelow));
        queue.context.pipeline().submit(mark, true, () -> {});
    }

    void apply(DeliveryMark mark) {
        delivering = mark.delivering();
        suspectBelow = mark.suspectBelow();
    }

    void describe(List<LogRecord> records) {
        if (delivering || suspectBelow > 0) records.add(new DeliveryMark(queue.id, delivering, suspectBelow));
        List<Return> returns = new ArrayList<>();
        histories.long2IntEntrySet().fastForEach(entry -> {
            long position = entry.getLongKey();
            if (Position.isPersistent(position)) returns.add(new Return(queue.id, position, entry.getIntValue()));
        });
        if (!returns.isEmpty()) records.add(new Backout(returns));
    }

    private int history(long position) {
        return histories.isEmpty() ? 0 : histories.get(position);
    }
}
