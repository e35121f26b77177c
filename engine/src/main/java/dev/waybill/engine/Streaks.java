package dev.waybill.engine;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/** Counts the repeats of habits, and says which have become findings: a hundred within a minute are enough. */
final class Streaks {
    static final int ENOUGH = 100;

    private static final long MINUTE_MILLIS = 60_000;

    /** Any minute lies within two of the clock's, so those two are added up. */
    private static final class Streak {
        long minute;
        long inMinute;
        long inMinuteBefore;
        long total;
        boolean found;
        String queue = "";
    }

    private final Map<Habit, Streak> streaks = new EnumMap<>(Habit.class);

    /** A repeat that is worse than usual has a weight above 1. */
    void repeat(Habit habit, String queue, long weight, long nowMillis) {
        Streak streak = streakOf(habit);
        long minute = nowMillis / MINUTE_MILLIS;
        if (minute != streak.minute) {
            streak.inMinuteBefore = minute == streak.minute + 1 ? streak.inMinute : 0;
            streak.inMinute = 0;
            streak.minute = minute;
        }
        streak.inMinute += weight;
        streak.total++;
        streak.found |= streak.inMinute + streak.inMinuteBefore >= ENOUGH;
        streak.queue = queue;
    }

    void found(Habit habit, String queue, long times) {
        Streak streak = streakOf(habit);
        streak.found = true;
        streak.total += times;
        streak.queue = queue;
    }

    /** Takes only what has been found, since habits are judged for each connection. */
    void add(Streaks other) {
        other.streaks.forEach((habit, theirs) -> {
            if (theirs.found) found(habit, theirs.queue, theirs.total);
        });
    }

    /** By the keywords of DISPLAY ADVICE. */
    Stream<Map<String, Object>> findings(String application) {
        return streaks.entrySet().stream().filter(each -> each.getValue().found).map(each -> {
            Habit habit = each.getKey();
            return Map.of(
                    "APPLTAG",
                    application,
                    "RULE",
                    habit.rule(),
                    "QUEUE",
                    each.getValue().queue,
                    "EVIDENCE",
                    each.getValue().total + " " + habit.evidence,
                    "COST",
                    habit.cost,
                    "FIX",
                    habit.fix);
        });
    }

    private Streak streakOf(Habit habit) {
        return streaks.computeIfAbsent(habit, first -> new Streak());
    }
}
