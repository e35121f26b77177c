package dev.waybill.group;

import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;

import dev.waybill.engine.Engine;
import dev.waybill.engine.Part;
import dev.waybill.protocol.Operation.Detach;
import dev.waybill.protocol.Operation.PrepareXa;
import dev.waybill.protocol.Operation.Settle;
import dev.waybill.protocol.Operation.Shelve;
import dev.waybill.protocol.Operation.Unshelve;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Ends a routed conversation's units of work, on however many sites they lie. */
final class Commits {
    private final Legs legs;
    private final Set<Long> shelved = new HashSet<>(0);

    /** The first put that no site heard of and the application was not told of. */
    private Outcome refusal = Outcome.OK;

    Commits(Legs legs) {
        this.legs = legs;
    }

    void refusePut(int call, int options, Outcome why) {
        if (call != Verbs.NO_ANSWER || (options & MQPMO_SYNCPOINT) == 0) legs.client.done(call, why);
        else if (!refusal.failed()) refusal = why;
    }

    void commit(int call) {
        if (refusal.failed()) {
            backout(call, refusal.backedOut());
            return;
        }
        List<Leg> working = takeLegsInWork();
        List<Leg> unconfirmed = call == Verbs.NO_ANSWER ? List.of() : takeUnconfirmedBesides(working);
        // Only acknowledgements go unanswered, and those need not be atomic.
        if (call == Verbs.NO_ANSWER || (working.size() == 1 && unconfirmed.isEmpty())) {
            for (Leg leg : working) {
                leg.unconfirmedUntil(call);
                leg.part().commit(call);
            }
            return;
        }
        Consumer<Outcome> finish = holdingVerbs(call);
        Leg.gather(unconfirmed, call, part -> part.commit(call), confirmed -> {
            if (working.size() > 1) twoPhase(working, call, finish);
            else
                Leg.gather(
                        working,
                        call,
                        part -> part.commit(call),
                        outcomes -> finish.accept(Leg.firstFailure(outcomes)));
        });
    }

    void backout(int call, Outcome answer) {
        refusal = Outcome.OK;
        legs.gather(takeLegsInWork(), call, part -> part.backout(call), outcomes -> legs.answer(call, answer));
    }

    void shelve(int call, long key) {
        List<Leg> working = takeLegsInWork();
        for (Leg leg : working) leg.part().operate(Verbs.NO_ANSWER, Legs.NO_HANDLE, new Shelve(key));
        legs.sites.xaParts.shelve(
                key, new XaParts.Shelved(working.stream().map(leg -> leg.site).toList(), refusal, shelved));
        refusal = Outcome.OK;
        legs.answer(call, Outcome.OK);
    }

    void unshelve(long key) {
        XaParts.Shelved found = legs.sites.xaParts.unshelve(key);
        if (!refusal.failed()) refusal = found == null ? Engine.PART_LOST : found.refusal();
        if (found == null) return;
        Consumer<Leg> takeUp = leg -> {
            leg.inWork = true;
            leg.part().operate(Verbs.NO_ANSWER, Legs.NO_HANDLE, new Unshelve(key));
        };
        legs.atAll(found.sites(), all -> all.forEach(takeUp), why -> refusal = why);
    }

    /** The default structure holds every XA branch's outcome, and is the decider for its parts elsewhere. */
    void prepare(int call, String xid) {
        if (refusal.failed()) {
            backout(call, refusal.backedOut());
            return;
        }
        if (legs.all.stream().noneMatch(leg -> leg.inWork)) {
            legs.answer(call, Engine.READ_ONLY);
            return;
        }
        Consumer<Leg> withDecider = decider -> {
            List<Leg> others =
                    takeLegsInWork().stream().filter(leg -> leg != decider).toList();
            Consumer<Outcome> finish = holdingVerbs(call);
            vote(
                    others,
                    decider,
                    call,
                    part -> part.operate(call, Legs.NO_HANDLE, new PrepareXa(xid, !others.isEmpty())),
                    outcome -> {
                        if (outcome.failed()) {
                            settle(others, call, outcome, finish);
                            return;
                        }
                        for (Leg leg : others) leg.part().operate(Verbs.NO_ANSWER, Legs.NO_HANDLE, new Detach(call));
                        legs.sites.xaParts.prepared(
                                xid,
                                new XaParts.Prepared(
                                        legs.standingAt(call),
                                        others.stream().map(leg -> leg.site).toList()));
                        finish.accept(outcome);
                    });
        };
        legs.at(
                legs.sites.home(),
                Legs.NO_HANDLE,
                withDecider,
                why -> backout(call, Reason.BACKED_OUT.because(why.detail())));
    }

    /** Parts that this member does not know of, or cannot reach, ask for the outcome themselves. */
    void complete(int call, Xa request) {
        boolean commit = request.step() == Xa.Step.COMMIT || request.step() == Xa.Step.FORCE_COMMIT;
        Consumer<List<Outcome>> decided = outcomes -> {
            Outcome outcome = outcomes.get(0);
            XaParts.Prepared parts = outcome.failed() || request.step() == Xa.Step.FORGET
                    ? null
                    : legs.sites.xaParts.completed(request.xid());
            if (parts == null) {
                legs.answer(call, outcome);
                return;
            }
            Settle settle = new Settle(
                    parts.branch().conversation(),
                    parts.branch().epoch(),
                    parts.branch().call(),
                    commit);
            legs.atAll(
                    parts.sites(),
                    all -> legs.gather(
                            all,
                            call,
                            part -> part.operate(call, Legs.NO_HANDLE, settle),
                            settled -> legs.answer(call, outcome)),
                    why -> legs.answer(call, outcome));
        };
        legs.at(
                legs.sites.home(),
                Legs.NO_HANDLE,
                leg -> legs.gather(List.of(leg), call, part -> part.operate(call, Legs.NO_HANDLE, request), decided),
                why -> legs.answer(call, why));
    }

    void drop() {
        List.copyOf(shelved).forEach(legs.sites.xaParts::unshelve);
    }

    void resolve(int call, int doubtfulEpoch, int doubtfulCall, boolean shared) {
        Consumer<Outcome> tell = outcome -> legs.client.done(call, outcome);
        Consumer<List<Leg>> ask = asked -> legs.gather(
                asked,
                call,
                part -> part.resolve(call, doubtfulEpoch, doubtfulCall, shared),
                fates -> tell.accept(fateOf(fates)));
        Sites sites = legs.sites;
        if (!shared) {
            legs.atAll(List.of(sites.own), ask, tell);
            return;
        }
        legs.turnstile.shut();
        sites.whenAllKnown(known -> legs.turnstile.open(() -> {
            if (known.failed()) tell.accept(known);
            else
                legs.atAll(
                        Stream.concat(sites.structures().stream(), Stream.of(sites.own))
                                .toList(),
                        ask,
                        tell);
        }));
    }

    /** One site's commit settles it. Failing that, a site that has forgotten may be the one that had the call. */
    private static Outcome fateOf(List<Outcome> fates) {
        if (fates.stream().anyMatch(fate -> !fate.failed())) return Outcome.OK;
        return fates.stream()
                .filter(fate -> fate.reason() == Reason.CALL_INTERRUPTED)
                .findAny()
                .orElse(fates.get(0));
    }

    /**
     * One structure's commit is the decision, so that the survivors can settle the rest if this member dies. The client
     * is answered when all have settled, so its next work cannot overtake.
     */
    private static void twoPhase(List<Leg> working, int call, Consumer<Outcome> then) {
        Leg decider = working.stream()
                .filter(leg -> leg.site.structure() != null)
                .findFirst()
                .orElseThrow();
        List<Leg> others = working.stream().filter(leg -> leg != decider).toList();
        vote(
                others,
                decider,
                call,
                part -> part.decide(call),
                outcome -> settle(others, call, outcome, settled -> {
                    if (!outcome.failed()) decider.part().forgetDecision(call);
                    then.accept(outcome);
                }));
    }

    /** Prepares the others, and then has the decider act or, if any refused, back out. */
    private static void vote(List<Leg> others, Leg decider, int call, Consumer<Part> decide, Consumer<Outcome> then) {
        String name = Objects.requireNonNull(decider.site.structure()).name;
        Leg.gather(others, call, part -> part.prepare(call, name), prepared -> {
            Outcome vote = Leg.firstFailure(prepared);
            Leg.gather(
                    List.of(decider),
                    call,
                    vote.failed() ? part -> part.backout(call) : decide,
                    decided -> then.accept(vote.failed() ? vote : decided.get(0)));
        });
    }

    private static void settle(List<Leg> others, int call, Outcome outcome, Consumer<Outcome> then) {
        Leg.gather(others, call, part -> part.settle(call, !outcome.failed()), settled -> then.accept(outcome));
    }

    /** Holds later verbs until the call has been given its answer through what this returns. */
    private Consumer<Outcome> holdingVerbs(int call) {
        legs.turnstile.shut();
        return outcome -> legs.turnstile.open(() -> legs.client.done(call, outcome));
    }

    private List<Leg> takeLegsInWork() {
        List<Leg> working = new ArrayList<>(2);
        for (Leg leg : legs.all) {
            if (leg.inWork) working.add(leg);
            leg.inWork = false;
        }
        return working;
    }

    private List<Leg> takeUnconfirmedBesides(List<Leg> working) {
        List<Leg> unconfirmed = new ArrayList<>(0);
        for (Leg leg : legs.all) {
            if (leg.unconfirmed && !working.contains(leg)) unconfirmed.add(leg);
            leg.unconfirmed = false;
        }
        return unconfirmed;
    }
}
