package dev.waybill.tests;

import java.util.Random;

/** What can befall a group of three. */
enum Fault {
    KILL,
    KILL_ALL,
    STOP,
    PAUSE,
    PARTITION,
    PARTITION_ALL,
    ONE_WAY,
    RESET,
    WIPE;

    /** Longer than members wait for an answer from each other. */
    private static final int LONGEST_MILLIS = 4500;

    /** Returns once the fault is over and every member is running again. */
    void strike(GroupOfProcesses group, int victim, Random random) throws Exception {
        int millis = random.nextInt(100, LONGEST_MILLIS);
        int next = victim % 3 + 1;
        int last = next % 3 + 1;
        switch (this) {
            case KILL, STOP, WIPE -> {
                if (this == STOP) group.stop(victim);
                else group.kill(victim);
                if (this == WIPE) group.wipe(victim);
                Thread.sleep(millis / 8);
                group.start(victim);
            }
            case KILL_ALL -> {
                group.kill(victim, next, last);
                group.start(victim, next, last);
            }
            case PAUSE -> {
                group.signal(victim, "STOP");
                Thread.sleep(millis);
                group.signal(victim, "CONT");
            }
            case PARTITION, PARTITION_ALL -> {
                group.partition(victim, true);
                if (this == PARTITION_ALL) group.partition(next, true);
                Thread.sleep(millis);
                group.heal();
            }
            case ONE_WAY -> {
                int way = random.nextInt(4);
                for (int other : random.nextBoolean() ? new int[] {next} : new int[] {next, last}) {
                    switch (way) {
                        case 0 -> group.silence(victim, other);
                        case 1 -> group.silence(other, victim);
                        case 2 -> group.bar(victim, other);
                        default -> group.bar(other, victim);
                    }
                }
                Thread.sleep(millis);
                group.heal();
            }
            case RESET -> {
                // The later ones fall on the recovery from the first.
                for (int left = random.nextInt(1, 6); left > 0; left--) {
                    group.reset(victim);
                    Thread.sleep(random.nextInt(200));
                }
            }
        }
    }
}
