package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Arrival;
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
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects that are defined. */
final class Catalog implements Administration {
    static final int NOT_A_QUEUE = 0;

    private static final int PENDING_ID = 1;

    final boolean shared;

    /** Holds what the engine has for queues that it cannot reach itself. It is never defined, so it is always there. */
    final LocalQueue pending;

    Quota quota;

    /** Told of each change to an object that is not a local queue. */
    Consumer<ObjectType> listener = type -> {};

    private final Engine engine;
    private final Context context;
    private final Map<String, LocalQueue> byName = new HashMap<>();

    /** Kept until a queue comes or goes, since sorting thousands is much of the cost of a display. */
    private @Nullable List<LocalQueue> inOrder;

    /** All but the temporary queues, which no record names. */
    private final Int2ObjectLinkedOpenHashMap<LocalQueue> byId = new Int2ObjectLinkedOpenHashMap<>();

    private final Map<ObjectType, Map<String, Definition>> others = new EnumMap<>(ObjectType.class);
    private Definition queueManager;
    private int lastId = PENDING_ID;
    private int lastTemporaryId = Arrival.RETAINED;

    Catalog(String queueManagerName, @Nullable String structure, Engine engine, Context context) {
        this.shared = structure != null;
        this.engine = engine;
        this.context = context;
        this.queueManager = Definition.of(ObjectType.QMGR, queueManagerName);
        this.quota = quotaOf(queueManager);
        Definition own = structure == null
                ? SystemObjects.queue("SYSTEM.PENDING.DATA.QUEUE")
                : sharedIn(structure, SystemObjects.queue("SYSTEM.PENDING." + structure));
        this.pending = new LocalQueue(PENDING_ID, own, context);
        byId.put(PENDING_ID, pending);
        byName.put(own.name(), pending);
    }

    Collection<LocalQueue> queues() {
        return byName.values();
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
        String guess =
                Names.suggest(name, byId.values().stream().map(LocalQueue::name).toList());
        return Reason.UNKNOWN_OBJECT_NAME.because("no queue " + name + " on " + queueManager.name()
                + (guess.isEmpty() ? "; create it with DEFINE QLOCAL('" + name + "')" : guess));
    }

    void withdrawPromise(LocalQueue queue) {
        if (queue.openers.withdrawPromise()) engine.host.forget(queue.name());
    }

    int newId() {
        return ++lastId;
    }

    /** A queue that the engine makes is a structure's if the engine is. */
    Definition placed(Definition queue) {
        return shared ? sharedIn(pending.settings.definition().get(Attribute.CFSTRUCT), queue) : queue;
    }

    LocalQueue createTemporary(Definition definition) {
        lastTemporaryId = lastTemporaryId == Integer.MIN_VALUE ? Arrival.RETAINED - 1 : lastTemporaryId - 1;
        LocalQueue queue = new LocalQueue(
                lastTemporaryId, placed(definition).with(Map.of(Attribute.DEFTYPE.keyword(), "TEMPDYN")), context);
        byName.put(queue.name(), queue);
        inOrder = null;
        return queue;
    }

    /** Handles and units of work that still have it find it deleted. */
    void dropTemporary(LocalQueue queue) {
        if (queue.deleted) return;
        byName.remove(queue.name(), queue);
        inOrder = null;
        queue.delete();
        queue.dispatcher.refuseAll(Handles.deleted(queue));
    }

    @Override
    public Definition queueManager() {
        return queueManager;
    }

    @Override
    public @Nullable Definition find(ObjectType type, String name) {
        if (type == ObjectType.QMGR) return name.equals(queueManager.name()) ? queueManager : null;
        if (type == ObjectType.SUB) return engine.subscriptions.definitionOf(name);
        if (type != ObjectType.QLOCAL)
            return others.getOrDefault(type, Map.of()).get(name);
        LocalQueue queue = byName.get(name);
        return queue == null ? null : queue.settings.definition();
    }

    @Override
    public List<Definition> list(ObjectType type) {
        Stream<Definition> all = switch (type) {
            case QMGR -> Stream.of(queueManager);
            case QLOCAL -> inOrder().stream().map(queue -> queue.settings.definition());
            case SUB -> engine.subscriptions.definitions();
            default -> others.getOrDefault(type, Map.of()).values().stream();
        };
        return all.sorted(Comparator.comparing(Definition::name)).toList();
    }

    @Override
    public QueueStatus status(String name) {
        LocalQueue queue = byName.get(name);
        if (queue == null) throw new IllegalArgumentException("no queue " + name);
        return queue.status();
    }

    @Override
    public void define(Definition definition, Consumer<Outcome> answer) {
        if (definition.type() == ObjectType.SUB) {
            engine.subscriptions.define(definition, answer);
            return;
        }
        boolean isQueue = definition.type() == ObjectType.QLOCAL;
        LocalQueue existing = isQueue ? byName.get(definition.name()) : null;
        Outcome valid = check(definition, existing);
        if (valid.failed()) {
            answer.accept(valid);
            return;
        }
        QueueSettings before = existing == null ? null : existing.settings;
        Runnable done = () -> {
            if (existing != null && before != null) altered(existing, before);
            answer.accept(Outcome.OK);
        };
        if (existing != null && existing.isTemporary()) {
            existing.settings = QueueSettings.of(definition);
            done.run();
        } else {
            context.pipeline()
                    .submit(
                            new Define(existing != null ? existing.id : isQueue ? newId() : NOT_A_QUEUE, definition),
                            true,
                            done);
        }
    }

    @Override
    public void deleteQueue(String name, boolean purge, Consumer<Outcome> answer) {
        LocalQueue queue = byName.get(name);
        Outcome refusal = queue == null ? unknown(name) : whyNotDeletable(queue, purge, 0);
        if (queue == null || refusal.failed()) answer.accept(refusal);
        else delete(queue, answer);
    }

    /** @param ownHandles how many of its handles are the deleter's */
    Outcome whyNotDeletable(LocalQueue queue, boolean purge, int ownHandles) {
        if (queue == pending) return Reason.OBJECT_IN_USE.because(queue.name() + " is the queue manager's own");
        if (queue.subscriptions > 0)
            return Reason.OBJECT_IN_USE.because(queue.name() + " is the DEST of a subscription; delete that first");
        Outcome inUse = whyInUse(queue, ownHandles);
        if (inUse.failed() || purge || queue.depth() == 0) return inUse;
        return Reason.Q_NOT_EMPTY.because(
                queue.name() + " has " + queue.depth() + " messages; add PURGE to delete them");
    }

    void delete(LocalQueue queue, Consumer<Outcome> answer) {
        withdrawPromise(queue);
        queue.deleted = true;
        submitBarred(queue, new Delete(queue.id), answer);
    }

    @Override
    public void delete(ObjectType type, String name, Consumer<Outcome> answer) {
        if (type == ObjectType.SUB) engine.subscriptions.unsubscribe(name, answer);
        else context.pipeline().submit(new Undefine(type, name), true, () -> answer.accept(Outcome.OK));
    }

    @Override
    public void clearQueue(String name, Consumer<Outcome> answer) {
        LocalQueue queue = byName.get(name);
        Outcome refusal = queue == null ? unknown(name) : whyInUse(queue, 0);
        if (queue == null || refusal.failed()) answer.accept(refusal);
        else submitBarred(queue, new Clear(queue.id), answer);
    }

    @Override
    public void clearRetained(String topic, Consumer<Outcome> answer) {
        engine.retained.clear(topic, answer);
    }

    @Override
    public void inquire(Inquiry what, String name, Consumer<List<Map<String, String>>> answer) {
        LocalQueue queue = byName.get(name);
        switch (what) {
            case Inquiry.SUBSCRIPTIONS -> answer.accept(engine.subscriptions.status());
            case Inquiry.RETAINED_TOPICS ->
                answer.accept(engine.retained.topics().stream()
                        .map(topic -> Map.of("TOPICSTR", topic))
                        .toList());
            case Inquiry.MESSAGE_AGE ->
                Performance.oldestAges(
                        Stream.of(name.split(" ", -1))
                                .map(byName::get)
                                .filter(Objects::nonNull)
                                .toList(),
                        answer);
            default -> answer.accept(queue == null ? List.of() : List.of(queue.performance.reset()));
        }
    }

    private List<LocalQueue> inOrder() {
        if (inOrder == null)
            inOrder = queues().stream()
                    .sorted(Comparator.comparing(LocalQueue::name))
                    .toList();
        return inOrder;
    }

    void apply(Define define) {
        Definition definition = define.definition();
        if (definition.type() == ObjectType.QMGR) {
            queueManager = definition;
            quota = quotaOf(definition);
            listener.accept(ObjectType.QMGR);
        } else if (definition.type() == ObjectType.SUB) {
            engine.subscriptions.apply(define);
        } else if (definition.type() != ObjectType.QLOCAL) {
            others.computeIfAbsent(definition.type(), type -> new LinkedHashMap<>())
                    .put(definition.name(), definition);
            listener.accept(definition.type());
        } else {
            // Each member has made promises of its own.
            if (shared && byId.containsKey(define.id())) engine.host.forget(definition.name());
            LocalQueue queue = byId.computeIfAbsent(define.id(), (int id) -> new LocalQueue(id, definition, context));
            queue.settings = QueueSettings.of(definition);
            if (!queue.settings.trigger().initiationQueue().isEmpty())
                engine.withAgents(agents -> agents.monitors.definitionsChanged());
            byName.put(definition.name(), queue);
            inOrder = null;
            lastId = Math.max(lastId, define.id());
        }
    }

    void apply(Delete delete) {
        LocalQueue queue = queue(delete.queue());
        queue.delete();
        byId.remove(queue.id);
        byName.remove(queue.name(), queue);
        inOrder = null;
        engine.branches.forgetPutsTo(queue.id);
        if (shared) engine.host.forget(queue.name());
    }

    void apply(Undefine undefine) {
        if (undefine.type() == ObjectType.SUB) engine.subscriptions.applyEnd(undefine.name());
        else others.getOrDefault(undefine.type(), new HashMap<>()).remove(undefine.name());
        listener.accept(undefine.type());
    }

    void describe(List<LogRecord> records) {
        records.add(new Define(NOT_A_QUEUE, queueManager));
        others.values().forEach(named -> named.values().forEach(other -> records.add(new Define(NOT_A_QUEUE, other))));
        for (LocalQueue queue : byId.values()) {
            records.add(new Define(queue.id, queue.settings.definition()));
            queue.redeliveries.describe(records);
        }
    }

    /** A change that the engine makes to one of its queues, in a turn of its own and after any that is with the log. */
    void amend(LocalQueue queue, Map<String, String> changes, Runnable then) {
        context.schedule()
                .nextTurn(() -> context.pipeline().afterAll(() -> {
                    if (!queue.deleted) define(queue.settings.definition().with(changes), outcome -> then.run());
                }));
    }

    private Outcome check(Definition definition, @Nullable LocalQueue existing) {
        boolean needsGroup = definition.isSharedQueue()
                || definition.type() == ObjectType.CFSTRUCT
                || definition.type() == ObjectType.MEMBER;
        if (needsGroup && !shared)
            return Reason.CF_NOT_AVAILABLE.because(
                    queueManager.name() + " is not in a queue sharing group; start it with --group");
        if (existing != null && existing.deleted)
            return Reason.OBJECT_IN_USE.because(existing.name() + " is being deleted; try again");
        boolean anyName = definition.type() == ObjectType.CHLAUTH
                || definition.type() == ObjectType.AUTHREC
                || definition.type() == ObjectType.CHSTATE
                || definition.type() == ObjectType.CLUSQMGR
                || definition.type() == ObjectType.USER;
        Outcome valid = anyName ? Outcome.OK : Names.check(definition.name());
        return valid.failed() || definition.type() != ObjectType.TOPIC ? valid : TopicObjects.check(definition, this);
    }

    private void altered(LocalQueue queue, QueueSettings before) {
        withdrawPromise(queue);
        queue.trigger.altered(before);
        if (queue.settings.getInhibited()) queue.dispatcher.refuseAll(Handle.inhibited(queue.name()));
    }

    private static Outcome whyInUse(LocalQueue queue, int ownHandles) {
        if (queue.openers.handles() > ownHandles || queue.openers.barred || queue.lent > 0)
            return Reason.OBJECT_IN_USE.because(queue.name() + " is open; stop the applications that use it");
        return queue.stagedPuts + queue.uncommittedGets == 0
                ? Outcome.OK
                : Reason.OBJECT_IN_USE.because(
                        queue.name() + " has uncommitted messages; wait for their units of work");
    }

    private void submitBarred(LocalQueue queue, LogRecord record, Consumer<Outcome> answer) {
        queue.openers.barred = true;
        context.pipeline().submit(record, true, () -> {
            queue.openers.barred = false;
            answer.accept(Outcome.OK);
        });
    }

    private static Definition sharedIn(String structure, Definition queue) {
        return queue.with(Map.of(Attribute.QSGDISP.keyword(), "SHARED", Attribute.CFSTRUCT.keyword(), structure));
    }

    private static Quota quotaOf(Definition queueManager) {
        return new Quota(
                queueManager.number(Attribute.MAXHANDS),
                queueManager.number(Attribute.QMGR_MAXMSGL),
                queueManager.number(Attribute.MAXUMSGS));
    }
}
