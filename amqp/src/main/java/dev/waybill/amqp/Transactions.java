package dev.waybill.amqp;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.transactions.TransactionErrors;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.jspecify.annotations.Nullable;

/** A connection's local transactions. Any of its links may work in any of them. */
final class Transactions {
    private static final int MOST = 1024;

    static final class Transaction {
        final Units.Unit unit = new Units.Unit();
        /** Each is told whether it committed. */
        final List<Consumer<Boolean>> afterwards = new ArrayList<>();

        private final Coordination owner;
        private @Nullable ErrorCondition doom;

        private Transaction(Coordination owner) {
            this.owner = owner;
        }
    }

    private final Units units;
    private final Map<Long, Transaction> open = new HashMap<>();
    private long lastId;

    Transactions(Units units) {
        this.units = units;
    }

    Binary declare(Coordination owner) throws Refusal {
        if (open.size() == MOST)
            throw new Refusal(AmqpError.RESOURCE_LIMIT_EXCEEDED, "a connection may have " + MOST + " transactions");
        open.put(++lastId, new Transaction(owner));
        return new Binary(ByteBuffer.allocate(Long.BYTES).putLong(lastId).array());
    }

    Transaction find(@Nullable Binary id) throws Refusal {
        Transaction found = open.get(numberOf(id));
        if (found == null) throw new Refusal(TransactionErrors.UNKNOWN_ID, "this connection has no such transaction");
        return found;
    }

    /** One of its messages was refused, so it can only roll back. */
    void doom(@Nullable Binary id, ErrorCondition why) {
        Transaction found = open.get(numberOf(id));
        if (found != null && found.doom == null) found.doom = why;
    }

    /** The answer is null, or why a commit became a rollback. */
    void discharge(Binary id, boolean commit, Consumer<@Nullable ErrorCondition> then) throws Refusal {
        Transaction ending = find(id);
        open.remove(numberOf(id));
        end(ending, commit, then);
    }

    void rollBackAllOf(Coordination owner) {
        List<Transaction> own =
                open.values().stream().filter(each -> each.owner == owner).toList();
        open.values().removeAll(own);
        own.forEach(each -> end(each, false, error -> {}));
    }

    private void end(Transaction ending, boolean commit, Consumer<@Nullable ErrorCondition> then) {
        ErrorCondition doom = commit ? ending.doom : null;
        boolean commits = commit && doom == null;
        units.end(ending.unit, commits, outcome -> {
            ending.afterwards.forEach(each -> each.accept(commits && !outcome.failed()));
            if (doom != null)
                then.accept(Refusal.error(
                        TransactionErrors.TRANSACTION_ROLLBACK, "a message was refused: " + doom.getDescription()));
            else then.accept(outcome.failed() ? Refusal.error(outcome) : null);
        });
    }

    private static long numberOf(@Nullable Binary id) {
        return id == null || id.getLength() != Long.BYTES
                ? 0
                : ByteBuffer.wrap(id.asByteArray()).getLong();
    }
}
