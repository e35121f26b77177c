package dev.waybill.network;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import java.util.HashMap;
import java.util.Map;

/** A message channel's row of DISPLAY CHSTATUS. CHSTA and LSTMSG are times, in milliseconds. */
final class ChannelStatus {
    private ChannelStatus() {}

    static Map<String, Object> of(Node node, Definition channel, String state) {
        Map<String, Object> status = new HashMap<>(Map.of(
                "CHANNEL",
                channel.name(),
                "CHLTYPE",
                channel.variant(),
                "STATUS",
                state,
                "CONNAME",
                channel.get("CONNAME")));
        String queue = channel.values().getOrDefault("XMITQ", "");
        if (node.objects().find(ObjectType.QLOCAL, queue) == null) return status;
        int depth = node.objects().status(queue).depth();
        status.putAll(Map.of(
                "XMITQ",
                queue,
                "XQMSGSA",
                depth,
                "INDOUBT",
                depth == 0 || node.recall(Node.Memo.IN_DOUBT_WITH, queue).isEmpty() ? "NO" : "YES"));
        return status;
    }

    static Map<String, Object> of(Session session) {
        Map<String, Object> status =
                of(session.node, session.channel, session.partner.isEmpty() ? "BINDING" : "RUNNING");
        status.putAll(Map.of(
                "CONNAME",
                session.caller.address(),
                "RQMNAME",
                session.partner,
                "MCAUSER",
                session.caller.user(),
                "CHSTA",
                session.startedMillis,
                "BYTSSENT",
                session.bytesSent,
                "BYTSRCVD",
                session.bytesReceived));
        session.role().describe(status);
        return status;
    }
}
