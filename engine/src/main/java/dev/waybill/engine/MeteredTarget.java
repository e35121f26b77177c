package dev.waybill.engine;

import dev.waybill.protocol.Verbs;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link Meter} knows of a handle, or of a queue that is put to by name. */
final class MeteredTarget {
    final String name;
    final String selector;
    final Map<Tally.Verb, Tally> tallies;
    boolean shared;

    /** DEFPSIST, for the puts that another member settles. */
    boolean persistent;

    long messages;

    @Nullable
    Tally puts;

    int borrow = Verbs.NO_ANSWER;

    /** The last browse that had {@link Verbs#AND_FOLLOWING}. */
    int page = Verbs.NO_ANSWER;

    /** Whether its name is a queue's own, which other consumers may share, and not a model's or a topic's. */
    boolean contested;

    Rivals.@Nullable Rival rival;

    /** When a consumer that reads ahead said that it had run out, or 0. */
    long idleSinceNanos;

    @Nullable
    Loans loans;

    MeteredTarget(String name, String selector, Map<Tally.Verb, Tally> tallies) {
        this.name = name;
        this.selector = selector;
        this.tallies = tallies;
    }

    Tally tally(Tally.Verb verb) {
        return Ledger.tally(tallies, verb);
    }
}
