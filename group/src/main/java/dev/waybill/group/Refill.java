package dev.waybill.group;

import dev.waybill.store.DamageException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when a member that has found damage may give up its copy of the structures. That ends its vote, so the rest
 * must be a majority without it, under leaders whose own copies have just been tested. Any thread may call this.
 */
final class Refill {
    /** With fewer, no majority is left to admit an emptied member. */
    static final int FEWEST_MEMBERS = 3;

    enum Health {
        SOUND,
        /** It still votes, but leads only if no other can. */
        DAMAGED,
        /** It must not be counted on. */
        GIVING_UP
    }

    private static final Logger LOG = LoggerFactory.getLogger(Refill.class);
    private static final int EXAMINE_MILLIS = 3_600_000;
    private static final int RETRY_MILLIS = 500;
    private static final long REMINDER_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Surroundings member;
    private final Roster roster;
    private final Runnable decided;
    private volatile Health health = Health.SOUND;
    private final Set<String> damaged = ConcurrentHashMap.newKeySet();

    /** {@code decided} runs on the engine's thread. */
    Refill(Surroundings member, Roster roster, Runnable decided) {
        this.member = member;
        this.roster = roster;
        this.decided = decided;
    }

    Health health() {
        return health;
    }

    synchronized void found(String structure, DamageException damage) {
        if (damaged.add(structure))
            LOG.error("This member's copy of structure {} is damaged: {}; check the disk", structure, damage.finding());
        if (health != Health.SOUND) return;
        health = Health.DAMAGED;
        member.threads().execute(this::awaitTurn);
    }

    /** The seat that leads each structure, or nothing if any of them could not do without the member that asks. */
    static Map<String, String> leadersWithout(Set<String> held, List<Roster.Status> others) {
        Set<String> structures = new HashSet<>(held);
        for (Roster.Status other : others) other.shares().forEach(share -> structures.add(share.structure()));
        Map<String, String> leaders = new HashMap<>();
        for (Roster.Status other : others) {
            for (Roster.Share share : other.shares()) {
                if (other.health() == Health.SOUND && hasMajority(share, others))
                    leaders.put(share.structure(), other.seat());
            }
        }
        return leaders.keySet().equals(structures) ? leaders : Map.of();
    }

    private static boolean hasMajority(Roster.Share led, List<Roster.Status> others) {
        long staying = others.stream()
                .filter(other -> other.health() != Health.GIVING_UP
                        && led.settledVoters().contains(other.seat())
                        && other.shareOf(led.structure()) != null)
                .count();
        return 2 * staying > led.settledVoters().size();
    }

    private void awaitTurn() {
        for (long remindAt = System.nanoTime(); !tryToGiveUp(); ) {
            if (System.nanoTime() - remindAt >= 0) {
                remindAt = System.nanoTime() + REMINDER_NANOS;
                LOG.warn(
                        "This member keeps its damaged copy until the others are a majority without it, and one with a sound copy leads each structure");
            }
            // By chance, so that two members do not give way to each other for ever.
            if (!Threads.pause(ThreadLocalRandom.current().nextInt(RETRY_MILLIS / 5, RETRY_MILLIS))) return;
        }
        member.engineThread().execute(decided);
    }

    private boolean tryToGiveUp() {
        Map<String, String> leaders = leadersWithout(damaged, roster.askOthers());
        if (leaders.isEmpty()) return false;
        try {
            for (var led : leaders.entrySet())
                member.peers()
                        .call(Identity.nameOf(led.getValue()), Request.EXAMINE.about(led.getKey()), EXAMINE_MILLIS);
        } catch (IOException e) {
            LOG.warn("A leader could not vouch for its copy: {}", e.getMessage());
            return false;
        }
        // Said before it asks again, so that of two members that try at once, at least one hears of the other.
        health = Health.GIVING_UP;
        if (leadersWithout(damaged, roster.askOthers()).equals(leaders)) return true;
        health = Health.DAMAGED;
        return false;
    }
}
