package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A group of three under load meets one {@link Fault} after another. The seed chooses them, but not the timing of the load. */
class FaultRunTest {
    private static final int FAULTS = Integer.getInteger("waybill.faults", 5);
    private static final long SEED = Long.getLong("waybill.seed", 1);
    private static final List<String> STRUCTURES = List.of("DEFAULT", "SECOND");

    /** It has the private queue, which a wipe would rightly lose. */
    private static final int NEVER_WIPED = 2;

    @Test
    @Timeout(value = 7, unit = TimeUnit.DAYS) // The run's length is a choice, and each wait has its own limit.
    void nothingIsLostDoubledOrReorderedAndEveryMemberRecovers(@TempDir Path root) throws Exception {
        try (GroupOfProcesses group = new GroupOfProcesses(root, "512m")) {
            group.mqsc(1, "DEFINE CFSTRUCT(SECOND)");
            group.mqsc(1, "DEFINE QLOCAL(A) QSGDISP(SHARED)");
            group.mqsc(3, "DEFINE QLOCAL(B) QSGDISP(SHARED) CFSTRUCT(SECOND)");
            group.mqsc(NEVER_WIPED, "DEFINE QLOCAL(PRIVATE)");
            group.mqsc(1, "DEFINE QLOCAL(C) QSGDISP(SHARED)");
            group.mqsc(1, "DEFINE QLOCAL(D) QSGDISP(SHARED)");
            for (String structure : STRUCTURES)
                group.mqsc(1, "DEFINE QLOCAL(PROBE.%s) QSGDISP(SHARED) CFSTRUCT(%1$s)".formatted(structure));
            // The steps: between two structures, into a private queue and out of it, and within a structure.
            Relay relay = new Relay(
                    List.of(
                            group.proxiedUrl(1, 2, 3),
                            group.proxiedUrl(3, 1, 2),
                            group.proxiedUrl(NEVER_WIPED),
                            group.proxiedUrl(NEVER_WIPED),
                            group.proxiedUrl(1, 3, 2),
                            group.proxiedUrl(2, 3, 1)),
                    List.of("A", "B", "PRIVATE", "C", "D"));
            relay.awaitProgress();

            Random random = new Random(SEED);
            List<Fault> deck = new ArrayList<>();
            Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
            for (int n = 1; n <= FAULTS; n++) {
                // Dealt from a deck, so that no kind comes twice before all have come.
                if (deck.isEmpty()) {
                    deck.addAll(List.of(Fault.values()));
                    Collections.shuffle(deck, random);
                }
                Fault fault = deck.removeLast();
                int victim = victimOf(fault, group, random);
                System.out.printf("%s Fault %d of seed %d: %s, QM%d%n", Instant.now(), n, SEED, fault, victim);
                fault.strike(group, victim, random);
                relay.awaitProgress();
                awaitEveryCopy(group, "after fault " + n);
                struck.merge(fault, 1, Integer::sum);
            }
            int messages = relay.finish();

            assertThat(group.values(NEVER_WIPED, "DISPLAY QSTATUS(*) ALL", "CURDEPTH"))
                    .containsOnly("0");
            assertThat(group.values(NEVER_WIPED, "DISPLAY QSTATUS(*) ALL", "UNCOM"))
                    .containsOnly("NO");
            System.out.printf("Seed %d: %d messages passed through %s%n", SEED, messages, struck);
        }
    }

    /** Half of the time a leader, since most can go wrong there. */
    private static int victimOf(Fault fault, GroupOfProcesses group, Random random) throws Exception {
        int any = random.nextInt(1, 4);
        int victim = random.nextBoolean() ? any : group.leader(any, STRUCTURES.get(random.nextInt(2)));
        return fault == Fault.WIPE && victim == NEVER_WIPED ? 3 : victim;
    }

    /** A majority would hide a member that has been left behind, so each must have its votes and see a new change. */
    private static void awaitEveryCopy(GroupOfProcesses group, String mark) throws Exception {
        for (int member = 1; member <= 3; member++) {
            int asked = member;
            assertThat(group.isAlive(asked)).as("QM%d runs", asked).isTrue();
            group.awaitActive(asked, 3);
            Eventually.holds(() -> group.values(asked, "DISPLAY CFSTATUS(*)", "VOTERS").stream()
                    .allMatch("3"::equals));
        }
        for (String structure : STRUCTURES)
            group.mqsc(1, "ALTER QLOCAL(PROBE.%s) DESCR('%s')".formatted(structure, mark));
        for (int member = 1; member <= 3; member++) {
            int asked = member;
            Eventually.holds(() -> group.values(asked, "DISPLAY QLOCAL(PROBE.*) DESCR", "DESCR")
                    .equals(List.of(mark, mark)));
        }
    }
}
