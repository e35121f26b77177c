package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQOO_BIND_NOT_FIXED;
import static dev.waybill.protocol.Mqi.MQOO_BIND_ON_GROUP;
import static dev.waybill.protocol.Mqi.MQOO_BIND_ON_OPEN;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_NO_MULTICAST;
import static dev.waybill.protocol.Mqi.MQOO_NO_READ_AHEAD;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_READ_AHEAD;
import static dev.waybill.protocol.Mqi.MQOO_RESOLVE_LOCAL_Q;
import static dev.waybill.protocol.Mqi.MQOO_RESOLVE_NAMES;
import static dev.waybill.protocol.Mqi.MQOO_SAVE_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET;
import static dev.waybill.protocol.Mqi.MQOO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOT_Q;
import static dev.waybill.protocol.Mqi.MQOT_Q_MGR;
import static dev.waybill.protocol.Mqi.MQOT_TOPIC;
import static dev.waybill.protocol.Mqi.MQPMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQSTAT_TYPE_ASYNC_ERROR;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A connection handle. One thread uses it at a time. A verb returns its warning, and throws its failure. */
public final class Hconn implements AutoCloseable {
    private static final int CONTEXT =
            MQOO_PASS_IDENTITY_CONTEXT | MQOO_PASS_ALL_CONTEXT | MQOO_SET_IDENTITY_CONTEXT | MQOO_SET_ALL_CONTEXT;
    private static final int PASSED_ON =
            Hobj.INPUT | MQOO_BROWSE | MQOO_OUTPUT | MQOO_INQUIRE | MQOO_SET | MQOO_SAVE_ALL_CONTEXT | CONTEXT;
    private static final int BINDING = MQOO_BIND_ON_OPEN | MQOO_BIND_NOT_FIXED | MQOO_BIND_ON_GROUP;
    private static final int NO_EFFECT = BINDING
            | MQOO_READ_AHEAD
            | MQOO_NO_READ_AHEAD
            | MQOO_RESOLVE_NAMES
            | MQOO_RESOLVE_LOCAL_Q
            | MQOO_NO_MULTICAST;

    final QueueManager queueManager;
    final Unit unit;
    final Callbacks callbacks = new Callbacks(this);

    /** Tells its publications from those of other connections. */
    final String id = Long.toHexString(Ids.uniqueNumber());

    private volatile boolean closed;

    /** Takes over a conversation, such as one of several on a {@link dev.waybill.client.ClientChannel}. */
    public Hconn(QueueManager queueManager) {
        this.queueManager = queueManager;
        this.unit = new Unit(queueManager);
    }

    /** MQCONN. */
    public static Hconn conn(String url) throws MqException {
        return new Hconn(QueueManager.connect(url));
    }

    /** MQOPEN. */
    public Hobj open(MQOD od, int options) throws MqException {
        callbacks.checkCaller();
        String name = Struct.trimmed(od.objectName);
        String owner = Struct.trimmed(od.objectQMgrName);
        if (od.objectType != MQOT_Q && !owner.isEmpty() && !owner.equals(queueManager.name()))
            throw new MqException(Reason.UNKNOWN_REMOTE_Q_MGR.because(
                    "only a queue can be opened on " + owner + " from " + queueManager.name()));
        int uses = switch (od.objectType) {
            case MQOT_Q -> PASSED_ON;
            case MQOT_TOPIC -> MQOO_OUTPUT | CONTEXT;
            case MQOT_Q_MGR -> MQOO_INQUIRE;
            default ->
                throw new MqException(Reason.OBJECT_TYPE_ERROR.because(
                        "ObjectType " + od.objectType + "; give MQOT_Q, MQOT_TOPIC or MQOT_Q_MGR"));
        };
        Options.check("open", options, uses | NO_EFFECT | MQOO_FAIL_IF_QUIESCING, BINDING);
        if (od.objectType == MQOT_Q_MGR) return new Hobj(this, queueManager.name(), options, null, null);
        if (od.objectType == MQOT_TOPIC)
            return new Hobj(
                    this, name.isEmpty() ? od.objectString : name, options, null, new Topic(name, od.objectString));
        String selector = od.selectionString;
        // Only a model takes a dynamic name, and a model is always here and never a cluster's.
        boolean dynamic = !List.of("", "AMQ.*").contains(Struct.trimmed(od.dynamicQName));
        String address = dynamic && owner.equals(queueManager.name()) ? name : Names.at(name, owner);
        QueueHandle handle = queueManager.open(
                address,
                Struct.trimmed(od.dynamicQName),
                (options & ~NO_EFFECT) | (dynamic ? 0 : options & BINDING),
                selector);
        od.objectName = handle.name().equals(address) ? name : handle.name();
        return new Hobj(
                this,
                handle.name(),
                options,
                new Source(this, handle, () -> queueManager.open(handle.name(), MQOO_BROWSE, selector)),
                null);
    }

    /** MQPUT1. */
    public Reason put1(MQOD od, MQMD md, MQPMO pmo, byte[] data) throws MqException {
        Options.check("MQPUT1", pmo.options, ~MQPMO_LOGICAL_ORDER);
        // The options that allow context to be passed or set have the same numbers for an open as for a put.
        try (Hobj hobj = open(od, MQOO_OUTPUT | (pmo.options & CONTEXT))) {
            return hobj.put(md, pmo, data);
        }
    }

    /** MQSUB. With MQSO_MANAGED give no destination, and get from the handle that is returned. */
    public Hobj sub(MQSD sd, @Nullable Hobj destination) throws MqException {
        callbacks.checkCaller();
        return Subscription.open(this, sd, destination);
    }

    /** MQCMIT. */
    public void cmit() throws MqException {
        callbacks.checkCaller();
        unit.commit();
    }

    /** MQBACK. Each handle returns to where it was in its group. */
    public void back() throws MqException {
        callbacks.checkCaller();
        unit.backout();
    }

    /** MQSTAT. It waits for the answers to the asynchronous puts so far, and starts the counts again. */
    public MQSTS stat(int type) throws MqException {
        callbacks.checkCaller();
        if (type != MQSTAT_TYPE_ASYNC_ERROR)
            throw new MqException(Reason.STAT_TYPE_ERROR.because("type " + type + "; give MQSTAT_TYPE_ASYNC_ERROR"));
        return unit.asyncPuts.take();
    }

    /** MQCB for the connection's event handler. */
    public void cb(int operation, @Nullable MQCBD cbd) throws MqException {
        callbacks.checkCaller();
        callbacks.change(operation, null, cbd, new MQMD(), new MQGMO());
    }

    /** MQCTL. While consumers run, only they may use the connection; any thread may stop or suspend them. */
    public void ctl(int operation) throws MqException {
        callbacks.control(operation);
    }

    /** In place of MQBEGIN, a transaction manager takes over the units of work through this. */
    public XAResource xaResource() {
        return new UnitXa(queueManager.xaResource(), unit);
    }

    /** MQDISC, which commits. */
    public void disc() throws MqException {
        try (Hconn self = this) {
            callbacks.end();
            self.unit.commit();
        }
    }

    /** Backs out and ends, so that an exception in a try block commits nothing. */
    @Override
    public void close() throws MqException {
        try (queueManager) {
            callbacks.end();
            closed = true;
        }
    }

    boolean isClosed() {
        return closed;
    }
}
