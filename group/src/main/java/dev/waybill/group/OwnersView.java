package dev.waybill.group;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.QueueStatus;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What only the structures' owners know, for a display: queues' status, temporary queues and subscriptions that are not durable. */
final class OwnersView {
    final Map<String, QueueStatus> statuses = new HashMap<>();

    private final Map<ObjectType, Map<String, Definition>> passing = new EnumMap<>(ObjectType.class);

    /** Of the objects whose names start so. */
    static void write(Administration objects, String stem, Encoder out) {
        for (ObjectType type : List.of(ObjectType.QLOCAL, ObjectType.SUB)) {
            for (Definition object : objects.list(type)) {
                if (!object.name().startsWith(stem)) continue;
                Desk.put(object.isPassing() ? object : Definition.of(type, object.name()), out);
                if (type == ObjectType.QLOCAL) write(objects.status(object.name()), out);
            }
        }
    }

    void read(Decoder in) {
        while (in.hasMore()) {
            Definition object = Desk.definition(in);
            if (object.isPassing())
                passing.computeIfAbsent(object.type(), type -> new HashMap<>()).put(object.name(), object);
            if (object.type() != ObjectType.QLOCAL) continue;
            statuses.put(
                    object.name(),
                    new QueueStatus(
                            in.getInt(),
                            in.getInt(),
                            in.getInt(),
                            in.getInt(),
                            in.getInt(),
                            in.getLong(),
                            in.getLong(),
                            in.getLong(),
                            Identity.seats(in.getString()),
                            in.getLong(),
                            in.getLong(),
                            in.getLong(),
                            in.getLong()));
        }
    }

    Map<String, Definition> passing(ObjectType type) {
        return passing.getOrDefault(type, Map.of());
    }

    private static void write(QueueStatus status, Encoder out) {
        out.putInt(status.depth())
                .putInt(status.inputHandles())
                .putInt(status.outputHandles())
                .putInt(status.uncommitted())
                .putInt(status.waiters());
        out.putLong(status.gets())
                .putLong(status.examined())
                .putLong(status.wakeUps())
                .putString(String.join(" ", status.indexes()))
                .putLong(status.lastPutMillis())
                .putLong(status.lastGetMillis())
                .putLong(status.arrived())
                .putLong(status.departed());
    }
}
