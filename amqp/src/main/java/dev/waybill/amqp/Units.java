package dev.waybill.amqp;

import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps any number of units of work on one conversation, by shelving all but the one in use. */
final class Units {
    static final class Unit {
        private long key;
        private boolean shelved;
    }

    /** Accepted deliveries, which gather until another unit is needed or the turn ends, and are then committed. */
    final Unit accepted = new Unit();
    /** Failed ones likewise, which are backed out. */
    final Unit failed = new Unit();

    private final Conversation conversation;
    private @Nullable Unit current;
    /** Keys are the whole engine's, so each connection counts from a random place. */
    private long lastKey = Ids.uniqueNumber();

    Units(Conversation conversation) {
        this.conversation = conversation;
    }

    /** Makes it the one that the next verbs join. */
    void use(Unit unit) {
        if (unit == current) return;
        flush();
        if (current != null) {
            current.key = ++lastKey;
            current.shelved = true;
            operate(new Operation.Shelve(current.key));
        }
        current = unit;
        takeUp(unit);
    }

    void merge(Unit part, Unit into) {
        use(into);
        takeUp(part);
    }

    /** The answer comes when this and all earlier work is durable. */
    void end(Unit unit, boolean commit, Consumer<Outcome> then) {
        use(unit);
        current = null;
        conversation.ask(
                commit ? Verbs::commit : Verbs::backout, answer -> then.accept(Conversation.outcomeOf(answer)));
    }

    /** Runs a task once every outcome so far is durable. */
    void confirm(Runnable then) {
        end(accepted, true, outcome -> then.run());
    }

    void flush() {
        if (current == accepted) conversation.tell(verbs -> verbs.commit(Verbs.NO_ANSWER));
        else if (current == failed) conversation.tell(verbs -> verbs.backout(Verbs.NO_ANSWER));
        else return;
        current = null;
    }

    private void takeUp(Unit unit) {
        if (unit.shelved) operate(new Operation.Unshelve(unit.key));
        unit.shelved = false;
    }

    private void operate(Operation operation) {
        conversation.tell(party -> party.asQueueManager(verbs -> verbs.operate(Verbs.NO_ANSWER, 0, operation)));
    }
}
