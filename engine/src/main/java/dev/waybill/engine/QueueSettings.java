package dev.waybill.engine;

import dev.waybill.protocol.Message;
import java.util.List;

/** A local queue's definition, read into the form that each put and get needs. */
record QueueSettings(
        Definition definition,
        int maxDepth,
        int maxLength,
        int defaultPriority,
        boolean defaultPersistent,
        boolean fifo,
        boolean putInhibited,
        boolean getInhibited,
        boolean shareable,
        boolean defaultExclusive,
        int backoutThreshold,
        List<String> keptIndexes,
        boolean keepsNonPersistent,
        long longestLifetimeMillis,
        String streamQueue,
        boolean watched,
        boolean transmits,
        Trigger.Settings trigger) {

    static QueueSettings of(Definition definition) {
        return new QueueSettings(
                definition,
                definition.number(Attribute.MAXDEPTH),
                definition.number(Attribute.MAXMSGL),
                definition.number(Attribute.DEFPRTY),
                definition.is(Attribute.DEFPSIST, "YES"),
                definition.is(Attribute.MSGDLVSQ, "FIFO"),
                definition.is(Attribute.PUT, "DISABLED"),
                definition.is(Attribute.GET, "DISABLED"),
                definition.is(Attribute.SHARE, "YES"),
                definition.is(Attribute.DEFSOPT, "EXCL"),
                definition.number(Attribute.BOTHRESH),
                switch (definition.get(Attribute.INDXTYPE)) {
                    case "MSGID" -> List.of(Message.MSG_ID_FIELD);
                    case "CORRELID" -> List.of(Message.CORREL_ID_FIELD, "JMSCorrelationID");
                    case "GROUPID" -> List.of("Root.MQMD.GroupId");
                    default -> List.of();
                },
                definition.is("NPMCLASS", "HIGH"),
                definition.is("CAPEXPRY", "NOLIMIT") ? Long.MAX_VALUE : 100L * definition.number("CAPEXPRY"),
                definition.get("STREAMQ"),
                definition.is("QDPHIEV", "ENABLED")
                        || definition.is("QDPLOEV", "ENABLED")
                        || !definition.is("QSVCIEV", "NONE"),
                definition.is("USAGE", "XMITQ"),
                Trigger.Settings.of(definition));
    }
}
