package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Clear;
import dev.waybill.engine.LogRecord.Define;
import dev.waybill.engine.LogRecord.Delete;
import dev.waybill.engine.LogRecord.Undefine;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Quota;
import dev.waybill.protocol.Reason;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects that are defined. */
final class Catalog implements Administration {
    private static final int NOT_A_QUEUE = 0;

    final boolean shared;
    Quota quota;

    private final Context context;
    private final Host host;
    private final Map<String, LocalQueue> byName = new HashMap<>();
    private final Int2ObjectLinkedOpenHashMap<LocalQueue> byId = new Int2ObjectLinkedOpenHashMap<>();
    private final Map<Undefine, Definition> others = new LinkedHashMap<>();
    private Definition queueManager;
    private int lastId;

    Catalog(String queueManagerName, boolean shared, Context context, Host host) {
        this.shared = shared;
        this.context = context;
        this.host = host;
        this.queueManager = Definition.of(ObjectType.QMGR, queueManagerName);
        quota = quotaOf(queueManager);
    }

    Collection<LocalQueue> queues() {
        return byId.values();
    }

    @Nullable
    LocalQueue queue(String name) {
        return byName.get(name);
    }

    LocalQueue queue(int id) {
        LocalQueue queue = byId.get(id);
        if (queue == null) throw new IllegalStateException("a record names queue " + id + ", which is not defined");
        return queue;
    }

    Outcome unknown(String name) {
        Outcome valid = Names.check(name);
        if (valid.failed()) return valid;
        String guess = Names.suggest(name, byName.keySet());
        return Reason.UNKNOWN_OBJECT_NAME.because("no queue " + name + " on " + queueManager.name()
                + (guess.isEmpty() ? "; create it with DEFINE QLOCAL('" + name + "')" : guess));
    }

    void withdrawPromise(LocalQueue queue) {
        if (queue.openers.withdrawPromise()) host.forget(queue.name());
    }

    @Override
    public Definition queueManager() {
        return queueManager;
    }

    @Override
    public @Nullable Definition find(ObjectType type, String name) {
        if (type == ObjectType.QMGR) return name.equals(queueManager.name()) ? queueManager : null;
        if (type != ObjectType.QLOCAL) return others.get(new Undefine(type, name));
        LocalQueue queue = byName.get(name);
        return queue == null ? null : queue.settings.definition();
    }

    @Override
    public List<Definition> list(ObjectType type) {
        if (type == ObjectType.QMGR) return List.of(queueManager);
        return Stream.concat(others.values().stream(), queues().stream().map(queue -> queue.settings.definition()))
                .filter(definition -> definition.type() == type)
                .sorted(Comparator.comparing(Definition::name))
                .toList();
    }

    @Override
    public QueueStatus status(String name) {
        LocalQueue queue = byName.get(name);
        if (queue == null) throw new IllegalArgumentException("no queue " + name);
        return queue.status();
    }

    @Override
    public void define(Definition definition, Consumer<Outcome> answer) {
        boolean needsGroup = definition.isSharedQueue()
                || definition.type() == ObjectType.CFSTRUCT
                || definition.type() == ObjectType.MEMBER;
        Outcome valid = needsGroup && !shared
                ? Reason.CF_NOT_AVAILABLE.because(
                        queueManager.name() + " is not in a queue sharing group; start it with --group")
                : Names.check(definition.name());
        if (valid.failed()) {
            answer.accept(valid);
            return;
        }
        boolean isQueue = definition.type() == ObjectType.QLOCAL;
        LocalQueue existing = isQueue ? byName.get(definition.name()) : null;
        int id = existing != null ? existing.id : isQueue ? ++lastId : NOT_A_QUEUE;
        context.pipeline().submit(new Define(id, definition), true, () -> {
            if (existing != null) altered(existing);
            answer.accept(Outcome.OK);
        });
    }

    @Override
    public void deleteQueue(String name, boolean purge, Consumer<Outcome> answer) {
        LocalQueue queue = unused(name, answer);
        if (queue == null) return;
        if (!purge && queue.depth() > 0) {
            answer.accept(
                    Reason.Q_NOT_EMPTY.because(name + " has " + queue.depth() + " messages; add PURGE to delete them"));
            return;
        }
        withdrawPromise(queue);
        submitBarred(queue, new Delete(queue.id), answer);
    }

    @Override
    public void delete(ObjectType type, String name, Consumer<Outcome> answer) {
        context.pipeline().submit(new Undefine(type, name), true, () -> answer.accept(Outcome.OK));
    }

    @Override
    public void clearQueue(String name, Consumer<Outcome> answer) {
        LocalQueue queue = unused(name, answer);
        if (queue != null) submitBarred(queue, new Clear(queue.id), answer);
    }

    void apply(Define define) {
        Definition definition = define.definition();
        if (definition.type() == ObjectType.QMGR) {
            queueManager = definition;
            quota = quotaOf(queueManager);
            return;
        }
        if (definition.type() != ObjectType.QLOCAL) {
            others.put(new Undefine(definition.type(), definition.name()), definition);
            return;
        }
        // Each member has made promises of its own.
        if (shared && byId.containsKey(define.id())) host.forget(definition.name());
        LocalQueue queue = byId.computeIfAbsent(define.id(), (int id) -> new LocalQueue(id, definition, context));
        queue.settings = QueueSettings.of(definition);
        byName.put(definition.name(), queue);
        lastId = Math.max(lastId, define.id());
    }

    void apply(Delete delete) {
        LocalQueue queue = queue(delete.queue());
        queue.discardAll();
        queue.indexes.dropAll();
        byId.remove(queue.id);
        byName.remove(queue.name());
        if (shared) host.forget(queue.name());
    }

    void apply(Undefine undefine) {
        others.remove(undefine);
    }

    void describe(List<LogRecord> records) {
        records.add(new Define(NOT_A_QUEUE, queueManager));
        for (Definition other : others.values()) records.add(new Define(NOT_A_QUEUE, other));
        for (LocalQueue queue : queues()) {
            records.add(new Define(queue.id, queue.settings.definition()));
            queue.redeliveries.describe(records);
        }
    }

    private void altered(LocalQueue queue) {
        withdrawPromise(queue);
        if (queue.settings.getInhibited()) queue.dispatcher.refuseAll(Handle.inhibited(queue));
    }

    /** Returns the queue if nothing is using it, and otherwise answers. */
    private @Nullable LocalQueue unused(String name, Consumer<Outcome> answer) {
        LocalQueue queue = byName.get(name);
        if (queue == null) {
            answer.accept(unknown(name));
        } else if (queue.openers.handles() > 0 || queue.openers.barred || queue.lent > 0) {
            answer.accept(Reason.OBJECT_IN_USE.because(name + " is open; stop the applications that use it"));
        } else if (queue.stagedPuts + queue.uncommittedGets > 0) {
            answer.accept(
                    Reason.OBJECT_IN_USE.because(name + " has uncommitted messages; wait for their units of work"));
        } else {
            return queue;
        }
        return null;
    }

    private void submitBarred(LocalQueue queue, LogRecord record, Consumer<Outcome> answer) {
        queue.openers.barred = true;
        context.pipeline().submit(record, true, () -> {
            queue.openers.barred = false;
            answer.accept(Outcome.OK);
        });
    }

    private static Quota quotaOf(Definition queueManager) {
        return new Quota(
                queueManager.number(Attribute.MAXHANDS),
                queueManager.number(Attribute.QMGR_MAXMSGL),
                queueManager.number(Attribute.MAXUMSGS));
    }
}
