package dev.waybill.group;

import dev.waybill.engine.Definition;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Decoder;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** Forgets the decisions that no engine still needs. A router does that itself, unless its member dies first. */
final class Sweeper {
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

    private void sweep() {
        for (Structure structure : sites.structures()) {
            // Every branch was prepared before its decision was made, so one that is not held now has been settled.
            Set<Standing> unneeded = new HashSet<>(member.onEngineThread(() ->
                    structure.ownership.isServingHere() ? structure.engine().decisions() : List.<Standing>of()));
            if (unneeded.isEmpty() || !removeThoseHeld(unneeded)) continue;
            member.engineThread().execute(() -> {
                if (structure.ownership.isServingHere()) unneeded.forEach(structure.engine()::forgetDecision);
            });
        }
    }

    /** Returns false unless every member and every structure has answered. */
    private boolean removeThoseHeld(Set<Standing> decisions) {
        if (!askStructures(decisions)) return false;
        for (Definition other : member.directory().members()) {
            if (Directory.seatOf(other).isEmpty()) continue;
            try {
                List<Standing> held = other.name().equals(member.identity().name())
                        ? member.onEngineThread(sites.own.engine()::unsettledBranches)
                        : Desk.branches(member.peers().call(other.name(), Request.BRANCHES.about(""), ANSWER_MILLIS));
                held.forEach(decisions::remove);
            } catch (IOException e) {
                return false;
            }
        }
        return true;
    }

    private boolean askStructures(Set<Standing> decisions) {
        // First, so that the directory names every structure and member that could hold a branch.
        if (!owners.catchUpAndWait(sites.home(), ANSWER_MILLIS)) return false;
        for (Definition defined : member.directory().structures()) {
            Structure structure = sites.structure(defined.name());
            Decoder reply = structure == null ? null : owners.askAndWait(structure, Desk.branches(), ANSWER_MILLIS);
            if (reply == null) return false;
            Desk.branches(reply).forEach(decisions::remove);
        }
        return true;
    }
}
