package dev.waybill.group;

import dev.waybill.engine.Part;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Carries one call to several of a conversation's legs. */
final class Commits {
    private Commits() {}

    /** Sends a verb to each leg, and gives their answers once all have come. */
    static void gather(List<Leg> legs, int call, Consumer<Part> verb, Consumer<List<Outcome>> then) {
        List<Outcome> outcomes = new ArrayList<>();
        if (legs.isEmpty()) then.accept(outcomes);
        for (Leg leg : legs) {
            if (leg.isOver()) return;
            leg.intercept(call, outcome -> {
                outcomes.add(outcome);
                if (outcomes.size() == legs.size()) then.accept(outcomes);
            });
            verb.accept(leg.part());
        }
    }

    /** One site's commit settles it. Failing that, a site that has forgotten may be the one that had the call. */
    static Outcome fateOf(List<Outcome> fates) {
        if (fates.stream().anyMatch(fate -> !fate.failed())) return Outcome.OK;
        return fates.stream()
                .filter(fate -> fate.reason() == Reason.CALL_INTERRUPTED)
                .findAny()
                .orElse(fates.get(0));
    }

    static Outcome firstFailure(List<Outcome> outcomes) {
        return outcomes.stream().filter(Outcome::failed).findFirst().orElse(Outcome.OK);
    }

    /**
     * Commits a unit of work that spans legs. One structure's commit is the decision, so that the survivors can settle
     * the rest if this member dies. The client is answered when all have settled, so its next work cannot overtake.
     */
    static void twoPhase(List<Leg> legs, int call, Consumer<Outcome> then) {
        Leg decider = legs.stream()
                .filter(leg -> leg.site.structure() != null)
                .findFirst()
                .orElseThrow();
        List<Leg> others = legs.stream().filter(leg -> leg != decider).toList();
        String name = Objects.requireNonNull(decider.site.structure()).name;
        gather(others, call, part -> part.prepare(call, name), prepared -> {
            Outcome vote = firstFailure(prepared);
            Consumer<Part> decide = vote.failed() ? part -> part.backout(call) : part -> part.decide(call);
            gather(List.of(decider), call, decide, decided -> {
                Outcome outcome = vote.failed() ? vote : decided.get(0);
                gather(others, call, part -> part.settle(call, !outcome.failed()), settled -> {
                    if (!outcome.failed()) decider.part().forgetDecision(call);
                    then.accept(outcome);
                });
            });
        });
    }
}
