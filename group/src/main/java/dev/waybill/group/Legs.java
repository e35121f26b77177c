package dev.waybill.group;

import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.Part;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A routed conversation's parts, each begun when a verb first needs its site. */
final class Legs {
    static final int NO_HANDLE = 0;

    final Sites sites;
    final Answers client;
    final Turnstile turnstile;
    final List<Leg> all = new ArrayList<>(2);

    private final long id;
    private final int epoch;
    private final Runnable interrupt;
    private @Nullable Runnable giveUp;
    private int waitingHandle;
    private boolean ending;

    Legs(Sites sites, long id, int epoch, Answers client, Runnable interrupt) {
        this.sites = sites;
        this.id = id;
        this.epoch = epoch;
        this.client = client;
        this.interrupt = interrupt;
        this.turnstile = new Turnstile(client);
    }

    /** Carries out a verb at a site, once that has an owner. */
    void at(Site site, int handle, Consumer<Leg> verb, Consumer<Outcome> failed) {
        Leg leg = find(site);
        Structure structure = site.structure();
        if (leg == null && (structure == null || structure.ownership.isServed())) {
            leg = new Leg(site, client, interrupt);
            if (!leg.begin(id, epoch)) {
                interrupt.run();
                return;
            }
            all.add(leg);
        }
        if (leg != null) {
            if (structure != null) leg.keepTo(sites.own.engine().quota());
            verb.accept(leg);
        } else if (structure != null) {
            awaitOwner(structure, handle, () -> at(site, handle, verb, failed), failed);
        }
    }

    void atAll(List<Site> wanted, Consumer<List<Leg>> then, Consumer<Outcome> failed) {
        Site missing =
                wanted.stream().filter(site -> find(site) == null).findFirst().orElse(null);
        if (missing == null)
            then.accept(all.stream().filter(leg -> wanted.contains(leg.site)).toList());
        else at(missing, NO_HANDLE, leg -> atAll(wanted, then, failed), failed);
    }

    @Nullable
    Leg find(Site site) {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).site.equals(site)) return all.get(i);
        }
        return null;
    }

    /** Sends a verb to each leg, and holds later verbs until all have answered. */
    void gather(List<Leg> targets, int call, Consumer<Part> verb, Consumer<List<Outcome>> then) {
        if (call == Verbs.NO_ANSWER) {
            targets.forEach(leg -> verb.accept(leg.part()));
            then.accept(List.of());
            return;
        }
        turnstile.shut();
        Leg.gather(targets, call, verb, outcomes -> turnstile.open(() -> then.accept(outcomes)));
    }

    void answer(int call, Outcome outcome) {
        if (call != Verbs.NO_ANSWER) client.done(call, outcome);
    }

    Standing standingAt(int call) {
        return new Standing(id, epoch, call);
    }

    boolean isAwaitingOwner() {
        return giveUp != null;
    }

    void stopAwaitingOwner(int handle) {
        if (giveUp != null && waitingHandle == handle) giveUp.run();
    }

    /** No verb waits for an owner any more. */
    void stopAwaitingOwners() {
        ending = true;
        if (giveUp != null) giveUp.run();
    }

    void stopWaiting() {
        for (Leg leg : all) leg.part().stopWaiting();
    }

    void drop() {
        turnstile.close();
        stopAwaitingOwners();
        stopWaiting();
        List<Leg> dropped = List.copyOf(all);
        all.clear();
        dropped.forEach(Leg::drop);
    }

    private void awaitOwner(Structure structure, int handle, Runnable again, Consumer<Outcome> failed) {
        if (ending || structure.ownership.isPatienceOver()) {
            failed.accept(Owners.unavailable(structure));
            return;
        }
        Runnable retry = () -> {
            giveUp = null;
            turnstile.open(again);
        };
        turnstile.shut();
        structure.ownership.await(retry);
        waitingHandle = handle;
        giveUp = () -> {
            giveUp = null;
            structure.ownership.stopAwaiting(retry);
            turnstile.open(() -> failed.accept(Owners.unavailable(structure)));
        };
    }
}
