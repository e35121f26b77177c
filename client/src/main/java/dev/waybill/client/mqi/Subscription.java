package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQSO_ALTER;
import static dev.waybill.protocol.Mqi.MQSO_ANY_USERID;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;
import static dev.waybill.protocol.Mqi.MQSO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQSO_FIXED_USERID;
import static dev.waybill.protocol.Mqi.MQSO_MANAGED;
import static dev.waybill.protocol.Mqi.MQSO_NEW_PUBLICATIONS_ONLY;
import static dev.waybill.protocol.Mqi.MQSO_NO_MULTICAST;
import static dev.waybill.protocol.Mqi.MQSO_NO_READ_AHEAD;
import static dev.waybill.protocol.Mqi.MQSO_PUBLICATIONS_ON_REQUEST;
import static dev.waybill.protocol.Mqi.MQSO_READ_AHEAD;
import static dev.waybill.protocol.Mqi.MQSO_RESUME;
import static dev.waybill.protocol.Mqi.MQSO_SCOPE_QMGR;
import static dev.waybill.protocol.Mqi.MQSO_WILDCARD_TOPIC;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** MQSUB and MQSUBRQ. */
record Subscription(Hconn hconn, QueueHandle handle, Topic topic, String selector) {
    private static final int PASSED_ON = MQSO_CREATE
            | MQSO_RESUME
            | MQSO_ALTER
            | MQSO_DURABLE
            | MQSO_MANAGED
            | MQSO_NEW_PUBLICATIONS_ONLY
            | MQSO_FAIL_IF_QUIESCING;
    private static final int NO_EFFECT = MQSO_WILDCARD_TOPIC
            | MQSO_FIXED_USERID
            | MQSO_ANY_USERID
            | MQSO_SCOPE_QMGR
            | MQSO_NO_MULTICAST
            | MQSO_READ_AHEAD
            | MQSO_NO_READ_AHEAD;

    static Hobj open(Hconn hconn, MQSD sd, @Nullable Hobj destination) throws MqException {
        Options.check("subscription", sd.options, PASSED_ON | NO_EFFECT | MQSO_PUBLICATIONS_ON_REQUEST);
        boolean managed = (sd.options & MQSO_MANAGED) != 0;
        if (managed ? destination != null : destination == null && (sd.options & MQSO_CREATE) != 0)
            throw new MqException(
                    Reason.HOBJ_ERROR.because("a subscription needs either MQSO_MANAGED or a queue's handle"));
        Topic topic = new Topic(Struct.trimmed(sd.objectName), sd.objectString);
        QueueHandle handle = hconn.queueManager.subscribe(new Operation.Subscribe(
                topic,
                sd.subName,
                sd.options & PASSED_ON,
                (sd.options & MQSO_PUBLICATIONS_ON_REQUEST) == 0 ? sd.selectionString : "FALSE",
                destination == null ? "" : destination.getter().source.handle().name(),
                (sd.options & MQSO_DURABLE) == 0 ? hconn.id : ""));
        Subscription subscription = new Subscription(hconn, handle, topic, sd.selectionString);
        Source source = new Source(hconn, handle, () -> subscription.openQueue(MQOO_BROWSE));
        Hobj hobj = new Hobj(
                hconn,
                handle.name(),
                destination == null ? MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_INQUIRE : MQOO_INQUIRE,
                source,
                null);
        hobj.subscription = subscription;
        return hobj;
    }

    /** A new subscription is given the retained publications, so one is made for a moment and they are passed on. */
    int sendRetained() throws MqException {
        int count = 0;
        try (QueueHandle fresh = hconn.queueManager.subscribe(
                        Operation.Subscribe.to(topic).selecting(selector));
                QueueHandle queue = openQueue(MQOO_OUTPUT | MQOO_SET_ALL_CONTEXT)) {
            for (Delivery next;
                    (next = fresh.get(GetOptions.DEFAULT)) != null
                            && next.message().get(Field.RETAINED, false);
                    count++) queue.put(next.message(), MQPMO_SET_ALL_CONTEXT | Verbs.EVEN_IF_TEMPORARY);
        }
        if (count > 0) return count;
        throw new MqException(Reason.NO_RETAINED_MSG.because("no publication is retained for " + handle.name()));
    }

    /** Its name is asked for each time, since a reconnection may give the subscription another. */
    private QueueHandle openQueue(int options) throws MqException {
        return hconn.queueManager.open(Objects.requireNonNull(handle.inquire().get("QUEUE")), options);
    }
}
