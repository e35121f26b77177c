package dev.waybill.engine;

import dev.waybill.protocol.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The objects that every queue manager has. One that is missing is made again at the next start. */
public final class SystemObjects {
    public static final String BASE_TOPIC = "SYSTEM.BASE.TOPIC";
    public static final String COMMAND_QUEUE = "SYSTEM.ADMIN.COMMAND.QUEUE";

    /** The default of a subscription is only ever altered, and never subscribes. */
    public static final String DEFAULT_SUB = "SYSTEM.DEFAULT.SUB";

    static final String DURABLE_MODEL = "SYSTEM.DURABLE.MODEL.QUEUE";
    static final String NON_DURABLE_MODEL = "SYSTEM.NDURABLE.MODEL.QUEUE";

    private static final Map<String, String> LONGEST =
            Map.of(Attribute.MAXMSGL.keyword(), Integer.toString(Limits.MAX_BODY_BYTES));

    private static final List<Definition> DEFAULTS = List.of(
            Definition.of(ObjectType.QLOCAL, "SYSTEM.DEFAULT.LOCAL.QUEUE"),
            Definition.of(ObjectType.QALIAS, "SYSTEM.DEFAULT.ALIAS.QUEUE"),
            Definition.of(ObjectType.QMODEL, "SYSTEM.DEFAULT.MODEL.QUEUE"),
            Definition.of(ObjectType.QREMOTE, "SYSTEM.DEFAULT.REMOTE.QUEUE"),
            Definition.of(ObjectType.TOPIC, "SYSTEM.DEFAULT.TOPIC"),
            Definition.of(ObjectType.PROCESS, "SYSTEM.DEFAULT.PROCESS"),
            Definition.of(ObjectType.NAMELIST, "SYSTEM.DEFAULT.NAMELIST"),
            Definition.of(ObjectType.LISTENER, "SYSTEM.DEFAULT.LISTENER.TCP"),
            Definition.of(ObjectType.SERVICE, "SYSTEM.DEFAULT.SERVICE"),
            Definition.of(ObjectType.COMMINFO, "SYSTEM.DEFAULT.COMMINFO.MULTICAST"),
            channel("SVRCONN", "SVRCONN"),
            channel("SENDER", "SDR"),
            channel("SERVER", "SVR"),
            channel("RECEIVER", "RCVR"),
            channel("REQUESTER", "RQSTR"),
            channel("CLUSSDR", "CLUSSDR"),
            channel("CLUSRCVR", "CLUSRCVR"),
            channel("CLNTCONN", "CLNTCONN"),
            channel("AMQP", "AMQP"),
            authentication("IDPWOS"),
            authentication("IDPWLDAP"),
            authentication("CRLLDAP"),
            authentication("OCSP"));

    /** Scripts written for IBM MQ take these for granted. */
    private static final List<String> ASSUMED_QUEUES = List.of(
            "SYSTEM.DEFAULT.INITIATION.QUEUE",
            "SYSTEM.CHANNEL.INITQ",
            "SYSTEM.ADMIN.ACCOUNTING.QUEUE",
            "SYSTEM.ADMIN.STATISTICS.QUEUE",
            "SYSTEM.BROKER.DEFAULT.STREAM");

    private SystemObjects() {}

    /** The object from which a DEFINE takes what it does not give. Blank if there is none. */
    public static String defaultOf(ObjectType type, String variant) {
        for (Definition object : DEFAULTS) {
            if (object.type() == type && object.variant().equals(variant)) return object.name();
        }
        return "";
    }

    public static List<Definition> all() {
        List<Definition> all = new ArrayList<>(DEFAULTS);
        all.add(queue(Attribute.DEADQ.initial()));
        all.add(Definition.of(ObjectType.QLOCAL, COMMAND_QUEUE));
        for (String name : ASSUMED_QUEUES) all.add(Definition.of(ObjectType.QLOCAL, name));
        all.add(Definition.of(ObjectType.QMODEL, "SYSTEM.MQSC.REPLY.QUEUE"));
        all.add(queue(NameResolution.CLUSTER_QUEUE).with("USAGE", "XMITQ"));
        all.add(Definition.of(ObjectType.NAMELIST, "SYSTEM.QPUBSUB.QUEUE.NAMELIST"));
        all.add(new Definition(ObjectType.QMODEL, "SYSTEM.JMS.TEMPQ.MODEL", LONGEST));
        all.add(new Definition(ObjectType.QMODEL, DURABLE_MODEL, LONGEST).with("DEFTYPE", "PERMDYN"));
        all.add(new Definition(ObjectType.QMODEL, NON_DURABLE_MODEL, LONGEST));
        all.add(Definition.of(ObjectType.TOPIC, BASE_TOPIC));
        // An event that nobody collects must not fill the disk.
        for (Event.Kind kind : Event.Kind.values())
            all.add(Definition.of(ObjectType.QLOCAL, kind.queue).with("MAXDEPTH", "3000"));
        return all;
    }

    /** A queue that takes any message. */
    public static Definition queue(String name) {
        return new Definition(ObjectType.QLOCAL, name, LONGEST);
    }

    private static Definition channel(String name, String type) {
        return Definition.of(type.equals("CLNTCONN") ? ObjectType.CLNTCONN : ObjectType.CHANNEL, "SYSTEM.DEF." + name)
                .with("CHLTYPE", type);
    }

    private static Definition authentication(String type) {
        return Definition.of(ObjectType.AUTHINFO, "SYSTEM.DEFAULT.AUTHINFO." + type)
                .with("AUTHTYPE", type);
    }
}
