package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQOT_Q;
import static dev.waybill.protocol.Mqi.MQOT_Q_MGR;
import static dev.waybill.protocol.Mqi.MQOT_TOPIC;

/** Names the object to open. */
public final class MQOD {
    public int objectType = MQOT_Q;

    /** The open of a model queue replaces this with the name of the queue that it made. */
    public String objectName = "";

    /** Blank, or the name of the queue manager itself. */
    public String objectQMgrName = "";

    public String dynamicQName = "AMQ.*";

    /** A topic string, which follows that of the TOPIC object if one is named. */
    public String objectString = "";

    public String selectionString = "";

    public MQOD() {}

    public MQOD(String queue) {
        objectName = queue;
    }

    public static MQOD topic(String string) {
        MQOD od = new MQOD();
        od.objectType = MQOT_TOPIC;
        od.objectString = string;
        return od;
    }

    public static MQOD queueManager() {
        MQOD od = new MQOD();
        od.objectType = MQOT_Q_MGR;
        return od;
    }
}
