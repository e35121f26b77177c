package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQRO_EXPIRATION;

import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Removal;
import java.util.ArrayList;
import java.util.List;

/** Discards a queue's messages when their time is up, wherever they lie. One timer serves them all. */
final class Expiry {
    private final LocalQueue queue;
    private final KeyedPositions times = new KeyedPositions();
    private final Alarm alarm;

    Expiry(LocalQueue queue) {
        this.queue = queue;
        this.alarm = new Alarm(queue, this::sweep);
    }

    void add(long position, long expiresAtMillis) {
        if (expiresAtMillis == Alarm.NEVER) return;
        times.add(position, expiresAtMillis);
        queue.context.memory().deepen(KeyedPositions.ENTRY_BYTES);
        alarm.noLaterThan(expiresAtMillis);
    }

    long timeOf(long position) {
        return times.keyAt(position);
    }

    long remove(long position) {
        long time = times.remove(position);
        if (time != Alarm.NEVER) queue.context.memory().deepen(-KeyedPositions.ENTRY_BYTES);
        return time;
    }

    /** Sets the timer afresh, since a replay does not know the time. */
    void start() {
        alarm.set(times.leastKey());
    }

    /** Discards the message if it has expired, and says whether it had. */
    boolean discardIfDue(long position) {
        if (timeOf(position) > queue.context.schedule().wallMillis()) return false;
        discard(List.of(queue.claim(position)));
        return true;
    }

    private void sweep() {
        List<Claim> expired = new ArrayList<>();
        while (expired.size() < Schedule.SLICE
                && times.leastKey() <= queue.context.schedule().wallMillis()) {
            expired.add(queue.claim(times.first(times.leastKey(), times.leastKey(), 0)));
        }
        discard(expired);
        start();
    }

    private void discard(List<Claim> expired) {
        List<Removal> removals = new ArrayList<>();
        List<Claim> perhapsReported = new ArrayList<>();
        for (Claim claim : expired) {
            claim.message = queue.context.bodies().resident(claim.position);
            if (claim.message == null || (claim.message.report() & MQRO_EXPIRATION) != 0) perhapsReported.add(claim);
            else if (claim.isPersistent()) removals.add(new Removal(queue.id, claim.position));
            else queue.discard(claim.position);
        }
        if (!removals.isEmpty())
            queue.context.pipeline().submit(new Commit(List.of(), removals, null, Commit.Role.WHOLE), false, () -> {});
        if (!perhapsReported.isEmpty()) queue.context.engine().discards.expired(perhapsReported);
    }
}
