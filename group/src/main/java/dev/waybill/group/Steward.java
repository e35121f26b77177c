package dev.waybill.group;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A leader's chores, done again and again on a thread that may wait: to bring the directory in line with the members
 * that answer, each Raft group in line with the directory, and the leaders to an even spread.
 */
final class Steward {
    private static final Logger LOG = LoggerFactory.getLogger(Steward.class);
    private static final long CHANGE_MILLIS = 2000;

    /** Long enough for the roster to show the last hand-over. */
    private static final long SETTLE_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** A member that is this many entries behind may still be handed the lead. */
    static final long NEAR_ENTRIES = 2000;

    private static final long SHUN_NANOS = TimeUnit.MINUTES.toNanos(5);

    private static final long REMINDER_NANOS = TimeUnit.SECONDS.toNanos(5);

    private record Change(List<String> voters, CompletableFuture<Boolean> done) {}

    private final Surroundings member;
    private final GroupOptions options;
    private final Sites sites;
    private final Owners owners;
    private final Roster roster;
    private final Map<Structure, Change> reconfiguring = new HashMap<>();
    private long balancedAtNanos = System.nanoTime();
    private volatile long shunnedUntilNanos = balancedAtNanos;
    private long remindAtNanos = balancedAtNanos + REMINDER_NANOS;

    Steward(Surroundings member, GroupOptions options, Sites sites, Owners owners, Roster roster) {
        this.member = member;
        this.options = options;
        this.sites = sites;
        this.owners = owners;
        this.roster = roster;
    }

    void doChores(Directory directory, boolean damaged) throws IOException {
        for (Structure structure : sites.structures()) {
            structure.tidy();
            watchRoom(structure);
            if (!structure.raft.isReadyLeader()) continue;
            if (structure.name.equals(Structure.DEFAULT)) keepDirectory(structure, directory);
            if (directory.isComplete()) keepVoters(structure, directory.seats());
            if (damaged) successorFor(structure).ifPresent(successor -> handOver(structure, successor));
            watchDisk(structure);
        }
        if (System.nanoTime() - balancedAtNanos > SETTLE_NANOS) balance();
    }

    /** The member that leads least, among those that could take the structure now. Any thread may call this. */
    Optional<Roster.Status> successorFor(Structure structure) {
        return structure.raft.voters().stream()
                .filter(seat -> !seat.equals(member.identity().seat()))
                .map(seat -> roster.of(Identity.nameOf(seat)))
                .filter(Objects::nonNull)
                .filter(status -> {
                    Roster.Share share = status.shareOf(structure.name);
                    return status.willing()
                            && status.health() == Refill.Health.SOUND
                            && share != null
                            && share.votes()
                            && structure.appliedIndex() - share.applied() < NEAR_ENTRIES;
                })
                .min(Comparator.comparing((Roster.Status status) ->
                                !status.shares().stream().allMatch(Roster.Share::room))
                        .thenComparing(Roster.Status::slow)
                        .thenComparingLong(Roster.Status::leads));
    }

    /** Now and then, says why this member is not ready. */
    void explainWait(String awaited) {
        String self = member.identity().name();
        if (System.nanoTime() - remindAtNanos < 0) return;
        remindAtNanos = System.nanoTime() + 2 * REMINDER_NANOS;
        List<String> names = member.peers().names();
        List<String> silent =
                names.stream().filter(name -> roster.of(name) == null).toList();
        boolean led = sites.structures().stream().anyMatch(structure -> structure.raft.leader() != null);
        LOG.info("{}", Formation.whyNotReady(self, names.size(), silent, led, awaited));
    }

    private void keepDirectory(Structure home, Directory directory) {
        if (!directory.isComplete()) {
            found(home);
            return;
        }
        for (Definition defined : directory.members()) {
            Roster.Status status = roster.of(defined.name());
            if (status == null || !status.founders().equals(member.identity().founders())) continue;
            if (status.seat().equals(Directory.seatOf(defined))) continue;
            LOG.info("{} has a new data folder, and gets its vote when it has caught up", defined.name());
            define(home, defined.with(Map.of(Directory.SEAT, status.seat())));
        }
    }

    private void found(Structure home) {
        // The directory that was passed in may be from before this member led.
        if (owners.askAndWait(home, Desk.catchUp(null), CHANGE_MILLIS) == null
                || member.directory().isComplete()) return;
        for (String seat : member.identity().founders()) {
            var address = options.members().get(Identity.nameOf(seat));
            if (address == null) return;
            Map<String, String> values = Map.of(
                    Directory.SEAT,
                    seat,
                    Attribute.CONNAME.keyword(),
                    GroupOptions.show(address),
                    Directory.FIRST_CONNAME,
                    GroupOptions.show(address));
            if (!define(home, new Definition(ObjectType.MEMBER, Identity.nameOf(seat), values))) return;
        }
        define(home, Definition.of(ObjectType.CFSTRUCT, Structure.DEFAULT));
    }

    private boolean define(Structure home, Definition definition) {
        return owners.askAndWait(home, Desk.define(definition), CHANGE_MILLIS) != null;
    }

    /** Ratis changes no majority at once, so one seat goes or comes at a time, a replacement counting as one. */
    private void keepVoters(Structure structure, List<String> wanted) throws IOException {
        List<String> voters = structure.raft.voters();
        List<String> waiting = wanted.stream()
                .filter(seat -> !voters.contains(seat) && hasStarted(seat, structure))
                .toList();
        Change last = reconfiguring.get(structure);
        if (last != null && !last.done.isDone()) {
            if (!isInVain(last.voters, voters, wanted, waiting)) return;
            LOG.info("Giving up the change of structure {} to the voters {}", structure.name, last.voters);
            structure.raft.stepDown();
            return;
        }
        if (voters.equals(wanted)) return;
        List<String> next = new ArrayList<>(voters);
        Optional<String> newcomer = waiting.stream().findFirst();
        if (newcomer.isPresent()) {
            next.removeIf(seat -> Identity.nameOf(seat).equals(Identity.nameOf(newcomer.get())));
            next.add(newcomer.get());
        } else {
            List<String> names = wanted.stream().map(Identity::nameOf).toList();
            Optional<String> leaver = voters.stream()
                    .filter(seat -> !names.contains(Identity.nameOf(seat)))
                    .findFirst();
            if (leaver.isEmpty()) return;
            if (leaver.get().equals(member.identity().seat())) {
                successorFor(structure).ifPresent(successor -> handOver(structure, successor));
                return;
            }
            next.remove(leaver.get());
        }
        LOG.info("Changing the voters of structure {} to {}", structure.name, next);
        reconfiguring.put(structure, new Change(next, structure.raft.setVoters(next)));
    }

    /**
     * Whether a change awaits a seat that is gone for good, or is away while another is waiting. Ratis would wait an hour
     * for it, and meanwhile refuse any other change and any hand-over.
     */
    static boolean isInVain(List<String> next, List<String> voters, List<String> wanted, List<String> waiting) {
        return next.stream()
                .filter(seat -> !voters.contains(seat))
                .anyMatch(seat -> !wanted.contains(seat) || (!waiting.isEmpty() && !waiting.contains(seat)));
    }

    private boolean hasStarted(String seat, Structure structure) {
        Roster.Status status = roster.of(Identity.nameOf(seat));
        // A restored directory names the seats of the group that it came from.
        return status != null
                && status.seat().equals(seat)
                && status.founders().equals(member.identity().founders())
                && status.shareOf(structure.name) != null;
    }

    /** Every copy must take every entry, so one full disk refuses puts for all. */
    private void watchRoom(Structure structure) throws IOException {
        List<String> full = structure.raft.voters().stream()
                .filter(seat -> !seat.equals(member.identity().seat()))
                .map(Identity::nameOf)
                .filter(name -> Optional.ofNullable(roster.of(name))
                        .map(status -> status.shareOf(structure.name))
                        .filter(share -> !share.room())
                        .isPresent())
                .toList();
        if (structure.othersHaveRoom && !full.isEmpty())
            LOG.warn("Puts to structure {} are refused until there is room on the disk of {}", structure.name, full);
        structure.othersHaveRoom = full.isEmpty();
        if (!structure.raft.isLeader() || structure.makeRoomInLog()) return;
        // A clean hand-over would need an entry.
        Optional<Roster.Status> successor = successorFor(structure);
        if (successor.isPresent()) {
            var _ = structure.raft.handOverTo(successor.get().seat());
        }
    }

    private void watchDisk(Structure structure) throws IOException {
        DiskWatch.Verdict disk =
                structure.diskWatch.look(structure.raft.followersIndex(), structure.raft.syncedIndex());
        Roster.Status successor =
                disk == DiskWatch.Verdict.SOUND ? null : successorFor(structure).orElse(null);
        if (successor == null) return;
        LOG.warn("This member's disk is holding up structure {}", structure.name);
        shunnedUntilNanos = System.nanoTime() + SHUN_NANOS;
        if (disk == DiskWatch.Verdict.SLOW) {
            handOver(structure, successor);
        } else {
            var _ = structure.raft.handOverTo(successor.seat());
        }
    }

    /** Whether this member's disk has lately been too slow for a leader's. Any thread may call this. */
    boolean hasSlowDisk() {
        return System.nanoTime() - shunnedUntilNanos < 0;
    }

    private void balance() {
        List<Structure> led = sites.structures().stream()
                .filter(structure -> structure.raft.isReadyLeader())
                .toList();
        if (led.size() < 2) return;
        Structure spare = led.stream()
                .filter(structure -> !structure.name.equals(Structure.DEFAULT))
                .findFirst()
                .orElseThrow();
        successorFor(spare)
                .filter(successor -> !successor.slow() && spare.othersHaveRoom && successor.leads() + 1 < led.size())
                .ifPresent(successor -> handOver(spare, successor));
    }

    private void handOver(Structure structure, Roster.Status successor) {
        balancedAtNanos = System.nanoTime();
        member.engineThread().execute(() -> structure.ownership.handOverTo(successor.seat()));
    }
}
