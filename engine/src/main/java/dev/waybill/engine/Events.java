package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQRO_DISCARD_MSG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts event messages. The body is PCF, for MQ's tools, and the same details are properties, for selectors and people. */
public final class Events {
    private static final int EVENT = 7;
    private static final int INTEGER = 3;
    private static final int STRING = 4;
    private static final int HEADER_BYTES = 36;

    /** PCF's number for each detail that has one. Those below 2001 are integers. */
    private static final Map<String, Integer> PARAMETERS = Map.ofEntries(
            Map.entry("RESETINT", 35),
            Map.entry("HIQDEPTH", 36),
            Map.entry("MSGSIN", 37),
            Map.entry("MSGSOUT", 38),
            Map.entry("QUEUE", 2002),
            Map.entry("QMNAME", 2015),
            Map.entry("APPLTAG", 3024),
            Map.entry("USERID", 3025),
            Map.entry("OBJNAME", 3046),
            Map.entry("COMMAND", 3075),
            Map.entry("CHANNEL", 3501),
            Map.entry("CONNAME", 3506));

    private final Engine own;

    Events(Engine own) {
        this.own = own;
    }

    public boolean wants(Event event) {
        String setting = own.catalog.queueManager().get(event.kind.attribute);
        return !setting.equals("DISABLED") && !(setting.equals("EXCEPTION") && event == Event.CHANNEL_STARTED);
    }

    /** An event is dropped if its switch is off, or its queue is missing or full. */
    public void raise(Event event, Map<String, String> details) {
        if (wants(event)) own.context.schedule().nextTurn(() -> put(event, details));
    }

    private void put(Event event, Map<String, String> given) {
        Definition queue = own.catalog.findQueue(event.kind.queue);
        if (queue == null || own.isQuiescing() || !own.log.hasRoom()) return;
        String name = own.catalog.queueManager().name();
        Map<String, String> details = new TreeMap<>(given);
        details.put("QMNAME", name);
        MessageBuilder builder = own.forwarding
                .ownMessage(Message.builder())
                .set(Field.FORMAT, "MQEVENT")
                .report(MQRO_DISCARD_MSG)
                .body(pcf(event, details))
                .property("EVENT", event.name())
                .property("REASON", event.reason);
        details.forEach(builder::property);
        Message message = builder.build();
        PutRules.accept(
                message,
                own.context.schedule().wallMillis(),
                queue.number(Attribute.DEFPRTY),
                queue.is(Attribute.DEFPSIST, "YES"));
        UnitOfWork work = new UnitOfWork();
        own.forwarding.send(work, message, queue.name(), "");
        own.syncpoint.commit(work, null, Commit.Role.WHOLE, () -> {});
    }

    private static byte[] pcf(Event event, Map<String, String> details) {
        List<String> keywords =
                details.keySet().stream().filter(PARAMETERS::containsKey).toList();
        // The version, then the first and last message of its set, with a warning.
        Encoder out = new Encoder(256)
                .putInt(EVENT)
                .putInt(HEADER_BYTES)
                .putInt(1)
                .putInt(event.kind.command)
                .putInt(1)
                .putInt(1)
                .putInt(1)
                .putInt(event.reason)
                .putInt(keywords.size());
        for (String keyword : keywords) {
            int parameter = PARAMETERS.getOrDefault(keyword, 0);
            String value = details.getOrDefault(keyword, "");
            byte[] text = value.getBytes(UTF_8);
            int padded = (text.length + 3) & -4;
            if (parameter < 2001)
                out.putInt(INTEGER).putInt(16).putInt(parameter).putInt((int)
                        Math.min(Integer.MAX_VALUE, Long.parseLong(value)));
            else
                out.putInt(STRING)
                        .putInt(20 + padded)
                        .putInt(parameter)
                        .putInt(Ccsid.UTF_8)
                        .putInt(text.length)
                        .putRaw(Arrays.copyOf(text, padded), 0, padded);
        }
        return out.toArray();
    }
}
