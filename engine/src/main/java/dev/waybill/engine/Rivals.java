package dev.waybill.engine;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** The consumers that compete for one queue's messages with no selector. Shares count from when one last came or went, for a minute at most. */
final class Rivals {
    private static final double LOPSIDED = 0.8;
    private static final long ROUND_MILLIS = 60_000;

    /** In a shorter burst, the first thread to be scheduled may well take it all. */
    private static final long SHORTEST_MILLIS = 250;

    final class Rival {
        private final Streaks streaks;
        private long ofRound;
        private long taken;

        private Rival(Streaks streaks) {
            this.streaks = streaks;
        }

        void took(long nowMillis) {
            if (members.size() < 2) return;
            if (total > 0 && nowMillis - firstMillis > ROUND_MILLIS) endRound();
            if (total++ == 0) firstMillis = nowMillis;
            lastMillis = nowMillis;
            taken = share() + 1;
            ofRound = round;
            most = Math.max(most, taken);
        }

        void leave() {
            endRound();
            members.remove(this);
            if (members.isEmpty()) whenEmpty.run();
        }

        private long share() {
            return ofRound == round ? taken : 0;
        }
    }

    private final String queue;
    private final Runnable whenEmpty;
    private final Set<Rival> members = new LinkedHashSet<>(2);
    private long round;
    private long total;
    private long most;
    private long firstMillis;
    private long lastMillis;

    Rivals(String queue, Runnable whenEmpty) {
        this.queue = queue;
        this.whenEmpty = whenEmpty;
    }

    Rival join(Streaks streaks) {
        endRound();
        Rival rival = new Rival(streaks);
        members.add(rival);
        return rival;
    }

    /** A finding goes to the consumer that took the fewest, and ends the round. */
    void judge() {
        if (total < Streaks.ENOUGH || most < LOPSIDED * total || lastMillis - firstMillis < SHORTEST_MILLIS) return;
        Collections.min(members, Comparator.comparingLong(Rival::share))
                .streaks
                .found(Habit.CONSUMER_SKEW, queue, most);
        reset();
    }

    private void endRound() {
        judge();
        reset();
    }

    private void reset() {
        round++;
        total = 0;
        most = 0;
    }
}
