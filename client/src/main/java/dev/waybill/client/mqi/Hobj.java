package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQCO_DELETE;
import static dev.waybill.protocol.Mqi.MQCO_DELETE_PURGE;
import static dev.waybill.protocol.Mqi.MQCO_KEEP_SUB;
import static dev.waybill.protocol.Mqi.MQCO_NONE;
import static dev.waybill.protocol.Mqi.MQCO_QUIESCE;
import static dev.waybill.protocol.Mqi.MQCO_REMOVE_SUB;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_AS_Q_DEF;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_SAVE_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET;
import static dev.waybill.protocol.Mqi.MQPMO_NOT_OWN_SUBS;
import static dev.waybill.protocol.Mqi.MQSR_ACTION_PUBLICATION;

import dev.waybill.client.MqException;
import dev.waybill.client.Target;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object handle: a queue, a topic, a subscription or the queue manager. A verb returns its warning, and throws its failure. */
public final class Hobj implements AutoCloseable {
    static final int INPUT = MQOO_INPUT_AS_Q_DEF | MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE;

    final Hconn hconn;
    final String name;

    /** Set if this is a subscription. */
    @Nullable
    Subscription subscription;

    private final int options;
    private final Putter putter;
    private final @Nullable Getter getter;
    private final @Nullable Topic topic;
    private boolean closed;

    /** With neither a source nor a topic, it is the queue manager. */
    Hobj(Hconn hconn, String name, int options, @Nullable Source source, @Nullable Topic topic) {
        this.hconn = hconn;
        this.name = name;
        this.options = options;
        this.putter = new Putter(hconn);
        this.getter = source == null ? null : new Getter(source, options);
        this.topic = topic;
    }

    /** MQPUT. The descriptor is given the message's ids and its place in its group. */
    public Reason put(MQMD md, MQPMO pmo, byte[] data) throws MqException {
        checkOpenFor(MQOO_OUTPUT, Reason.NOT_OPEN_FOR_OUTPUT, "MQOO_OUTPUT");
        Target target = topic == null
                ? getter().source.handle()
                : hconn.queueManager.openTopic(topic, (pmo.options & MQPMO_NOT_OWN_SUBS) == 0 ? "" : hconn.id);
        return putter.put(new Putter.Destination(target, name), md, pmo, data);
    }

    /** MQGET of a message of any length. No message is a failure, 2033. */
    public Got get(MQMD md, MQGMO gmo) throws MqException {
        return get(md, gmo, GetRequest.NO_BUFFER);
    }

    /** MQGET into the caller's buffer. A longer message gives 2080 and stays or, if that is accepted, 2079. */
    public Got get(MQMD md, MQGMO gmo, byte[] buffer) throws MqException {
        Got got = get(md, gmo, buffer.length);
        System.arraycopy(got.data(), 0, buffer, 0, Math.min(buffer.length, got.dataLength()));
        return got;
    }

    /** MQINQ: an Integer for each {@code MQIA_} selector and a String for each {@code MQCA_}. What the object lacks is -1 or "*". */
    public Map<Integer, Object> inq(int... selectors) throws MqException {
        checkOpenFor(MQOO_INQUIRE, Reason.NOT_OPEN_FOR_INQUIRE, "MQOO_INQUIRE");
        return Attributes.select(
                getter == null
                        ? hconn.queueManager.inquire()
                        : getter.source.handle().inquire(),
                selectors);
    }

    /** MQSET, of MQIA_INHIBIT_GET and MQIA_INHIBIT_PUT. */
    public void set(Map<Integer, Integer> values) throws MqException {
        checkOpenFor(MQOO_SET, Reason.NOT_OPEN_FOR_SET, "MQOO_SET");
        getter().source.handle().set(Attributes.changes(values));
    }

    /** MQCB: registers, deregisters, suspends or resumes this handle's consumer. Only a registration reads the rest. */
    public void cb(int operation, @Nullable MQCBD cbd, MQMD md, MQGMO gmo) throws MqException {
        var _ = getter();
        hconn.callbacks.change(operation, this, cbd, md, gmo);
    }

    /** MQSUBRQ: sends the subscription the retained publications of its topic, and says how many there were. */
    public int subrq(int action) throws MqException {
        check();
        if (subscription == null) throw new MqException(Reason.HOBJ_ERROR.because(name + " is not a subscription"));
        if (action != MQSR_ACTION_PUBLICATION)
            throw new MqException(Reason.ACTION_ERROR.because("action " + action + "; give MQSR_ACTION_PUBLICATION"));
        return subscription.sendRetained();
    }

    /** MQCLOSE, with {@code MQCO_} options. It warns of a group or a message that is left unfinished. */
    public Reason close(int closeOptions) throws MqException {
        check();
        int removals = MQCO_DELETE | MQCO_DELETE_PURGE | MQCO_KEEP_SUB | MQCO_REMOVE_SUB;
        Options.check("close", closeOptions, removals | MQCO_QUIESCE, removals);
        hconn.callbacks.forget(this);
        if (getter != null) getter.source.handle().close(closeOptions & removals);
        closed = true;
        return getter == null || putter.progress.ifLeft() != Reason.NONE
                ? putter.progress.ifLeft()
                : getter.taker.progress.ifLeft();
    }

    /** Does nothing if it, or its connection, is closed already. */
    @Override
    public void close() throws MqException {
        if (!closed && !hconn.isClosed()) close(MQCO_NONE);
    }

    Getter getter() throws MqException {
        check();
        if (getter != null) return getter;
        throw new MqException(
                Reason.NOT_OPEN_FOR_INPUT.because(name + " is not a queue; subscribe to get a topic's publications"));
    }

    Message savedContext() throws MqException {
        if (closed || getter == null || (options & MQOO_SAVE_ALL_CONTEXT) == 0)
            throw new MqException(Reason.CONTEXT_HANDLE_ERROR.because(
                    "the context handle, " + name + ", must be open with MQOO_SAVE_ALL_CONTEXT"));
        return getter.savedContext();
    }

    private Got get(MQMD md, MQGMO gmo, int bufferLength) throws MqException {
        Got got = getter().get(md, gmo, bufferLength);
        if (got != null) return got;
        throw new MqException(Reason.NO_MSG_AVAILABLE.because(
                "no message on " + name + " matches; a descriptor that is used again still has its last ids"));
    }

    private void checkOpenFor(int option, Reason otherwise, String optionName) throws MqException {
        check();
        if ((options & option) == 0) throw new MqException(otherwise.because("open " + name + " with " + optionName));
    }

    private void check() throws MqException {
        hconn.callbacks.checkCaller();
        if (closed) throw new MqException(Reason.HOBJ_ERROR.because("this handle to " + name + " is closed"));
    }
}
