package dev.waybill.group;

import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;

import dev.waybill.engine.Part;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Ends a routed conversation's units of work, on however many sites they lie. */
final class Commits {
    private final Legs legs;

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
        legs.turnstile.shut();
        Consumer<Outcome> finish = outcome -> legs.turnstile.open(() -> legs.client.done(call, outcome));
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
        String name = Objects.requireNonNull(decider.site.structure()).name;
        Leg.gather(others, call, part -> part.prepare(call, name), prepared -> {
            Outcome vote = Leg.firstFailure(prepared);
            Consumer<Part> decide = vote.failed() ? part -> part.backout(call) : part -> part.decide(call);
            Leg.gather(List.of(decider), call, decide, decided -> {
                Outcome outcome = vote.failed() ? vote : decided.get(0);
                Leg.gather(others, call, part -> part.settle(call, !outcome.failed()), settled -> {
                    if (!outcome.failed()) decider.part().forgetDecision(call);
                    then.accept(outcome);
                });
            });
        });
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
