package dev.waybill.group;

/** Notices a leader whose own disk holds its commits up. Ratis waits for the leader's sync, but for no one follower's. */
final class DiskWatch {
    /** With equal disks the leader starts its sync first, so it is seldom behind at two looks in a row. */
    private static final int SLOW_LOOKS = 20;

    enum Verdict {
        SOUND,
        SLOW,
        /** Too slow even to end its work cleanly. */
        STUCK
    }

    private int looksBehind;

    /** Call this at regular times, with the followers' index read first. */
    Verdict look(long followersIndex, long ownIndex) {
        looksBehind = ownIndex < followersIndex ? looksBehind + 1 : 0;
        if (looksBehind == SLOW_LOOKS) return Verdict.SLOW;
        return looksBehind > 0 && looksBehind % SLOW_LOOKS == 0 ? Verdict.STUCK : Verdict.SOUND;
    }
}
