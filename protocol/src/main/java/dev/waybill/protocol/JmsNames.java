package dev.waybill.protocol;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The names of what a Jakarta Messaging client holds, which are the same whichever protocol it speaks. */
public final class JmsNames {
    public static final String TEMPORARY_MODEL = "SYSTEM.JMS.TEMPQ.MODEL";
    public static final String TEMPORARY_QUEUE_PREFIX = "AMQ.JMS.";
    public static final String TEMPORARY_TOPIC_PREFIX = "TEMP/JMS/";

    private JmsNames() {}

    public static String newTemporaryTopic() {
        return TEMPORARY_TOPIC_PREFIX + HexFormat.of().toHexDigits(Ids.uniqueNumber());
    }

    /** Of the subscription that holds a client id, and of that client as a publisher. */
    public static String ofClient(String clientId) {
        return "JMS:client:" + clientId;
    }

    /** Shared and unshared durable subscriptions may not have the same name, but one that is not durable may. */
    public static String ofSubscription(@Nullable String clientId, String name, boolean durable) {
        String client = clientId == null ? "" : clientId.replace("%", "%25").replace(":", "%3A");
        return (durable ? "JMS:durable:" : "JMS:shared:") + client + ":" + name;
    }
}
