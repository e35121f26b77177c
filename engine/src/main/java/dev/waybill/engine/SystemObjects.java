package dev.waybill.engine;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The objects that every queue manager has. One that is missing is made again at the next start. */
public final class SystemObjects {
    public static final String JMS_MODEL_QUEUE = "SYSTEM.JMS.TEMPQ.MODEL";

    private static final Map<String, String> LONGEST =
            Map.of(Attribute.MAXMSGL.keyword(), Integer.toString(Limits.MAX_BODY_BYTES));

    private static final Map<ObjectType, String> DEFAULTS = new EnumMap<>(Map.of(
            ObjectType.QLOCAL, "SYSTEM.DEFAULT.LOCAL.QUEUE",
            ObjectType.QALIAS, "SYSTEM.DEFAULT.ALIAS.QUEUE",
            ObjectType.QMODEL, "SYSTEM.DEFAULT.MODEL.QUEUE",
            ObjectType.TOPIC, "SYSTEM.DEFAULT.TOPIC",
            ObjectType.CHANNEL, Hello.DEFAULT_CHANNEL));

    private SystemObjects() {}

    /** The object from which a DEFINE takes what it does not give. Blank if the type has none. */
    public static String defaultOf(ObjectType type) {
        return DEFAULTS.getOrDefault(type, "");
    }

    static List<Definition> all() {
        List<Definition> all = new ArrayList<>();
        DEFAULTS.forEach((type, name) -> all.add(Definition.of(type, name)));
        all.add(queue(Attribute.DEADQ.initial()));
        all.add(new Definition(ObjectType.QMODEL, JMS_MODEL_QUEUE, LONGEST));
        return all;
    }

    /** A queue that takes any message. */
    static Definition queue(String name) {
        return new Definition(ObjectType.QLOCAL, name, LONGEST);
    }
}
