package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings a queue's messages and its waiting gets together: one message wakes one waiter. */
final class Dispatcher {
    final Waiters waiters = new Waiters();
    final Set<Search> searches = new LinkedHashSet<>();

    /** The gets that read ahead. */
    final Set<Getter> streams = new LinkedHashSet<>();

    /** Every get that has not ended. */
    final Set<Getter> getters = new LinkedHashSet<>();

    long wakeUps;

    private final LocalQueue queue;

    /** Gets to run again at the next change: browses, which take nothing from others, and any that were held up. */
    private Set<Getter> onlookers = new LinkedHashSet<>();

    /** Every message with a lower serial number has been offered to the waiters. */
    private long offeredBelow;

    private int releasesReading;

    Dispatcher(LocalQueue queue) {
        this.queue = queue;
    }

    long offeredBelow() {
        return offeredBelow;
    }

    /** While true, a get would pass over messages that are on their way back to the head of the queue. */
    boolean isReleasing() {
        return releasesReading > 0;
    }

    void watch(Getter getter) {
        onlookers.add(getter);
    }

    void forget(Getter getter) {
        getters.remove(getter);
        if (!onlookers.isEmpty()) onlookers.remove(getter);
    }

    /** Offers a unit of work's puts to this queue, which are in order of position and already on it. */
    void arrived(List<UnitOfWork.Put> puts) {
        if (queue.deleted && queue.isTemporary()) queue.discardAll();
        if (queue.deleted) return;
        List<Getter> woken = List.of();
        for (int i = 0; i < puts.size() && waiters.size() > 0; i++) {
            if (!queue.delays.holds(puts.get(i).position))
                woken = offer(puts.get(i).position, puts.get(i).message, woken);
        }
        for (int i = 0; i < puts.size(); i++) {
            offeredBelow = Math.max(offeredBelow, Position.serialAfter(puts.get(i).position));
        }
        runAll(woken);
        queue.trigger.arrived(puts);
    }

    /** Returns claimed messages to their places. */
    void release(List<Claim> claims) {
        boolean needsHeaders = !searches.isEmpty() || !queue.indexes.isEmpty();
        List<Claim> unread = needsHeaders
                ? claims.stream().filter(claim -> claim.message == null).toList()
                : List.of();
        if (unread.isEmpty()) {
            restore(claims);
            return;
        }
        releasesReading++;
        queue.lent += claims.size();
        Claim.load(unread, true, () -> {
            releasesReading--;
            queue.lent -= claims.size();
            restore(claims);
        });
    }

    /** Ends every get with this failure. */
    void refuseAll(Outcome why) {
        List<Getter> all = List.copyOf(getters);
        // First out of the waiters, so that what one releases is not handed to the next.
        all.forEach(Getter::stopWaiting);
        all.forEach(getter -> getter.end(why));
    }

    /** Recalls the read-ahead that holds what this get wants, and says whether any is still to come back. */
    boolean recallFor(Getter wanting) {
        boolean any = false;
        for (Getter stream : streams.isEmpty() ? List.<Getter>of() : List.copyOf(streams)) {
            if (stream == wanting || !stream.holdsMatchFor(wanting)) continue;
            stream.recall();
            any = true;
        }
        return any;
    }

    private void restore(List<Claim> unordered) {
        if (queue.deleted && queue.isTemporary()) {
            unordered.forEach(claim -> queue.discard(claim.position));
            return;
        }
        List<Claim> claims = new ArrayList<>(unordered);
        claims.sort(Comparator.comparingLong(claim -> claim.position));
        for (Claim claim : claims) queue.add(claim.position, claim.length, claim.expiresAtMillis, claim.message);
        List<Getter> woken = List.of();
        for (Claim claim : claims) woken = offer(claim.position, claim.message, woken);
        if (!searches.isEmpty())
            tellSearches(
                    claims.stream().filter(claim -> queue.has(claim.position)).toList());
        runAll(woken);
        queue.trigger.returned(claims);
    }

    /** When there is too much to test now, each search goes back to the first of the messages in each lane instead. */
    private void tellSearches(List<Claim> released) {
        List<Search> untold =
                searches.stream().filter(search -> !search.waiting).toList();
        boolean few = (long) untold.size() * released.size() <= 4 * Schedule.SLICE;
        int lane = -1;
        for (Claim claim : released) {
            if (few) untold.forEach(search -> search.released(claim.position, claim.message));
            else if (Position.lane(claim.position) != lane) untold.forEach(search -> search.rewindTo(claim.position));
            lane = Position.lane(claim.position);
        }
    }

    /** Each waiter is given one message before any reads ahead, so that a few long jobs spread over idle consumers. */
    private List<Getter> offer(long position, @Nullable Message header, List<Getter> woken) {
        if (waiters.size() == 0 || queue.expiry.discardIfDue(position)) return woken;
        Getter getter = waiters.choose(header);
        if (getter == null) return woken;
        wakeUps++;
        getter.stopWaiting();
        getter.accept(position, header);
        List<Getter> more = woken.isEmpty() ? new ArrayList<>(2) : woken;
        more.add(getter);
        return more;
    }

    /** Runs the woken gets, and those that were looking on. */
    void runAll(List<Getter> woken) {
        for (int i = 0; i < woken.size(); i++) woken.get(i).run();
        if (onlookers.isEmpty()) return;
        Set<Getter> looking = onlookers;
        onlookers = new LinkedHashSet<>();
        looking.forEach(Getter::run);
    }
}
