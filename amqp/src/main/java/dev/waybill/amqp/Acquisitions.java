package dev.waybill.amqp;

import dev.waybill.protocol.Delivery;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The messages that one link has been given and has not settled. They stay on loan while they are settled in order.
 * The engine takes only its oldest loan, so any that a later one overtakes is shelved in a unit of work of its own.
 */
final class Acquisitions {
    static final class Held {
        /** Null if memory was short. It is needed only to send the message again or to dead-letter it. */
        @Nullable
        Delivery copy;

        private Units.@Nullable Unit shelf;
        private boolean spare;
    }

    private final Container container;
    private final Attachment link;
    private final ArrayDeque<Held> loans = new ArrayDeque<>();
    private final Set<Held> shelved = new LinkedHashSet<>();
    /** Those that the client has released, or that came when it had no credit. */
    private final ArrayDeque<Held> spares = new ArrayDeque<>();

    private int spareLoans;

    Acquisitions(Container container, Attachment link) {
        this.container = container;
        this.link = link;
    }

    Held add(Delivery delivery) {
        Held held = new Held();
        if (container.kept.take(delivery.message().length())) held.copy = delivery;
        loans.add(held);
        return held;
    }

    int size() {
        return loans.size() + shelved.size();
    }

    boolean hasLoans() {
        return !loans.isEmpty();
    }

    void spare(Held held) {
        held.spare = true;
        spares.add(held);
        if (held.shelf == null) spareLoans++;
    }

    @Nullable
    Held nextSpare() {
        Held held = spares.poll();
        if (held == null) return null;
        held.spare = false;
        if (held.shelf == null) spareLoans--;
        return held;
    }

    boolean areAllSpare() {
        return spares.size() == size();
    }

    /** Loans go back all together or not at all. */
    boolean areAllLoansSpare() {
        return spareLoans > 0 && spareLoans == loans.size();
    }

    /** Returns the loans to their places with no backout counted, and ends any wait. */
    void giveBack() {
        container.conversation.tell(verbs -> verbs.giveBack(link.handle));
        loans.forEach(this::dropCopy);
        loans.clear();
        spares.removeIf(held -> held.shelf == null);
        spareLoans = 0;
    }

    /** Hands one that is not spare to a unit of work, whose end decides its fate. */
    void move(Held held, Units.Unit into) {
        dropCopy(held);
        if (held.shelf != null) {
            shelved.remove(held);
            container.units.merge(held.shelf, into);
            return;
        }
        for (Held older = loans.remove(); older != held; older = loans.remove()) {
            older.shelf = new Units.Unit();
            shelved.add(older);
            if (older.spare) spareLoans--;
            takeOldest(older.shelf);
        }
        takeOldest(into);
    }

    void end() {
        for (Held held : List.copyOf(shelved)) move(held, container.units.failed);
        container.units.flush();
        giveBack();
    }

    private void takeOldest(Units.Unit into) {
        container.units.use(into);
        container.conversation.tell(verbs -> verbs.take(link.handle, 1, 0, false));
    }

    private void dropCopy(Held held) {
        if (held.copy != null) container.kept.give(held.copy.message().length());
        held.copy = null;
    }
}
