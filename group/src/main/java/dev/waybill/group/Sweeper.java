package dev.waybill.group;

import dev.waybill.engine.Definition;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Decoder;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Forgets the decisions that no engine still needs. A router does that itself, unless its member dies first. */
final class Sweeper {
    /** Whoever may hold a branch that is not settled. Null is no answer. */
    interface Holders {
        /** As it is now, so that it names every structure and member that could hold one. */
        @Nullable
        Directory directory();

        @Nullable
        List<Standing> inStructure(String name);

        @Nullable
        List<Standing> onMember(String name);
    }

    private static final int ANSWER_MILLIS = 1000;
    private static final long EVERY_MILLIS = 5000;

    private final Surroundings member;
    private final Sites sites;
    private final Owners owners;

    Sweeper(Surroundings member, Sites sites, Owners owners) {
        this.member = member;
        this.sites = sites;
        this.owners = owners;
    }

    /** Returns when its thread is interrupted. */
    void run() {
        try {
            while (Threads.pause(EVERY_MILLIS)) sweep();
        } catch (CancellationException stopped) {
            // The member is closing.
        }
    }

    /** The decisions for which nobody holds a branch. None, unless every member and every structure has answered. */
    static Set<Standing> unneeded(Collection<Standing> decisions, Holders holders) {
        Directory directory = decisions.isEmpty() ? null : holders.directory();
        if (directory == null) return Set.of();
        // Every branch was prepared before its decision was made, so one that is not held now has been settled.
        Set<Standing> unneeded = new HashSet<>(decisions);
        for (Definition structure : directory.structures()) {
            List<Standing> held = holders.inStructure(structure.name());
            if (held == null) return Set.of();
            held.forEach(unneeded::remove);
        }
        for (Definition other : directory.members()) {
            List<Standing> held = Directory.seatOf(other).isEmpty() ? List.of() : holders.onMember(other.name());
            if (held == null) return Set.of();
            held.forEach(unneeded::remove);
        }
        return Set.copyOf(unneeded);
    }

    private void sweep() {
        for (Structure structure : sites.structures()) {
            Collection<Standing> decisions = member.onEngineThread(() -> structure.ownership.isServingHere()
                    ? List.copyOf(structure.engine().decisions())
                    : List.<Standing>of());
            Set<Standing> unneeded = unneeded(decisions, new Group());
            if (unneeded.isEmpty()) continue;
            member.engineThread().execute(() -> {
                if (structure.ownership.isServingHere()) unneeded.forEach(structure.engine()::forgetDecision);
            });
        }
    }

    private final class Group implements Holders {
        @Override
        public @Nullable Directory directory() {
            return owners.catchUpAndWait(sites.home(), ANSWER_MILLIS) ? member.directory() : null;
        }

        @Override
        public @Nullable List<Standing> inStructure(String name) {
            Structure structure = sites.structure(name);
            Decoder reply = structure == null ? null : owners.askAndWait(structure, Desk.branches(), ANSWER_MILLIS);
            return reply == null ? null : Desk.branches(reply);
        }

        @Override
        public @Nullable List<Standing> onMember(String name) {
            if (name.equals(member.identity().name()))
                return member.onEngineThread(sites.own.engine()::unsettledBranches);
            try {
                return Desk.branches(member.peers().call(name, Request.BRANCHES.about(""), ANSWER_MILLIS));
            } catch (IOException e) {
                return null;
            }
        }
    }
}
