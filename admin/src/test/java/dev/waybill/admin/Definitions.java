package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.QueueStatus;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Definitions in a map. As in the engine, a change shows only when it is answered, which is at {@link #sync}. */
final class Definitions implements Administration {
    final Map<String, Integer> depths = new HashMap<>();

    private final Map<String, Definition> queues = new TreeMap<>();
    private final ArrayDeque<Runnable> unsynced = new ArrayDeque<>();
    private Definition queueManager = Definition.of(ObjectType.QMGR, "QM1");

    void sync() {
        while (!unsynced.isEmpty()) unsynced.remove().run();
    }

    @Override
    public Definition queueManager() {
        return queueManager;
    }

    @Override
    public Definition find(ObjectType type, String name) {
        return type == ObjectType.QMGR ? queueManager : type == ObjectType.QLOCAL ? queues.get(name) : null;
    }

    @Override
    public List<Definition> list(ObjectType type) {
        return type == ObjectType.QLOCAL ? List.copyOf(queues.values()) : List.of();
    }

    @Override
    public QueueStatus status(String queue) {
        return new QueueStatus(depths.getOrDefault(queue, 0), 0, 0, 0, 0, 0, 0, 0, List.of());
    }

    @Override
    public void define(Definition definition, Consumer<Outcome> answer) {
        later(
                () -> {
                    if (definition.type() == ObjectType.QMGR) queueManager = definition;
                    else queues.put(definition.name(), definition);
                },
                answer);
    }

    @Override
    public void deleteQueue(String name, boolean purge, Consumer<Outcome> answer) {
        if (depths.containsKey(name) && !purge) answer.accept(Reason.Q_NOT_EMPTY.because("add PURGE"));
        else later(() -> queues.remove(name), answer);
    }

    @Override
    public void delete(ObjectType type, String name, Consumer<Outcome> answer) {
        throw new UnsupportedOperationException("only a group has such objects");
    }

    @Override
    public void clearQueue(String name, Consumer<Outcome> answer) {
        later(() -> depths.remove(name), answer);
    }

    private void later(Runnable change, Consumer<Outcome> answer) {
        unsynced.add(() -> {
            change.run();
            answer.accept(Outcome.OK);
        });
    }

    @Override
    public void clearRetained(String topic, Consumer<Outcome> answer) {
        answer.accept(Outcome.OK);
    }
}
