package dev.waybill.bridge;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;

/** The queues that a bridge keeps on Waybill. In a group they are shared, so that any member will do. */
record OwnQueues(String url, String bridge) {
    String tickets() {
        return named("TICKETS");
    }

    String replies() {
        return named("REPLIES");
    }

    String strays() {
        return named("STRAYS");
    }

    String decisions(Bridge.Route route) {
        return named(UUID.nameUUIDFromBytes(route.toString().getBytes(StandardCharsets.UTF_8))
                .toString()
                .substring(0, 8)
                .toUpperCase(Locale.ROOT));
    }

    /** Returns whether it had to be made. */
    boolean ensure(String queue, boolean exclusive) throws MqException, BridgeException {
        try (QueueManager admin = QueueManager.connect(url)) {
            try {
                admin.open(queue, Mqi.MQOO_INQUIRE).close();
                return false;
            } catch (MqException e) {
                if (e.reason() != Reason.UNKNOWN_OBJECT_NAME) throw e;
            }
            String define =
                    "DEFINE QLOCAL('" + queue + "') MAXMSGL(104857600) BOTHRESH(0)" + (exclusive ? " NOSHARE" : "")
                            + (admin.inquire().getOrDefault("QSGNAME", "").isEmpty() ? "" : " QSGDISP(SHARED)");
            CommandResult result = admin.command(define);
            if (result.text().contains(Reason.NOT_AUTHORIZED.name()))
                throw new BridgeException("the bridge needs a queue of its own; have an administrator " + define
                        + ", with GET, PUT and INQ on it");
            return result.status() == CommandResult.Status.PROCESSED;
        }
    }

    /** Puts that are not yet committed count too. */
    boolean isEmpty(String queue) throws MqException {
        try (QueueManager admin = QueueManager.connect(url);
                QueueHandle handle = admin.open(queue, Mqi.MQOO_INQUIRE)) {
            return "0".equals(handle.inquire().get("CURDEPTH"));
        }
    }

    private String named(String part) {
        return "SYSTEM.BRIDGE." + bridge + "." + part;
    }
}
