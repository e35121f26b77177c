package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQCBCT_EVENT_CALL;
import static dev.waybill.protocol.Mqi.MQCBCT_MSG_NOT_REMOVED;
import static dev.waybill.protocol.Mqi.MQCBCT_MSG_REMOVED;
import static dev.waybill.protocol.Mqi.MQCBCT_START_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_DEREGISTER_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQCBDO_REGISTER_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_START_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_STOP_CALL;
import static dev.waybill.protocol.Mqi.MQCBT_EVENT_HANDLER;
import static dev.waybill.protocol.Mqi.MQCBT_MESSAGE_CONSUMER;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_UNLOCK;
import static dev.waybill.protocol.Mqi.MQGMO_WAIT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A callback and, if it is a consumer, the get that feeds it. */
final class Registration {
    private static final byte[] NO_DATA = {};

    private static final long LOOK_AGAIN_MILLIS = 1000;

    boolean suspended;
    private final @Nullable Hobj hobj;
    private final Hconn hconn;
    private final MQCBD cbd;
    private final MQMD md;
    private final MQGMO gmo;
    private final long waitMillis;
    private long idleSinceNanos = System.nanoTime();
    private boolean saidIdle;

    Registration(Hconn hconn, @Nullable Hobj hobj, MQCBD cbd, MQMD md, MQGMO gmo) throws MqException {
        Options.check(
                "callback",
                cbd.options(),
                MQCBDO_START_CALL
                        | MQCBDO_STOP_CALL
                        | MQCBDO_REGISTER_CALL
                        | MQCBDO_DEREGISTER_CALL
                        | MQCBDO_FAIL_IF_QUIESCING);
        Options.check("consumer", gmo.options, ~(GetRequest.UNDER_CURSOR | MQGMO_UNLOCK));
        if (cbd.callbackType() != (hobj == null ? MQCBT_EVENT_HANDLER : MQCBT_MESSAGE_CONSUMER))
            throw new MqException(Reason.CALLBACK_TYPE_ERROR.because(
                    "register a message consumer on a queue's handle, and an event handler on the connection"));
        var _ = new GetRequest(md, gmo, GetRequest.NO_BUFFER);
        this.hconn = hconn;
        this.hobj = hobj;
        this.cbd = cbd;
        this.md = md.copy();
        this.gmo = gmo.copy();
        this.gmo.options &= ~MQGMO_WAIT;
        this.waitMillis = (gmo.options & MQGMO_WAIT) == 0 ? MQWI_UNLIMITED : gmo.waitInterval;
    }

    /** Makes a call that the callback may have asked for with an {@code MQCBDO_} option. */
    void tellIf(int option, int callType) throws MqException {
        if (callType == MQCBCT_START_CALL) idleSinceNanos = System.nanoTime();
        if ((cbd.options() & option) != 0) tell(callType, Outcome.OK);
    }

    void tell(int callType, Outcome outcome) throws MqException {
        cbd.callbackFunction().call(hconn, new MQMD(), gmo.copy(), NO_DATA, new MQCBC(callType, hobj, outcome));
    }

    /** Returns whether the callback was called. A consumer whose get fails is told why, and suspended. */
    boolean deliverNext() throws MqException {
        MQMD next = md.copy();
        MQGMO options = gmo.copy();
        Got got;
        try {
            got = getter().get(next, options, GetRequest.NO_BUFFER);
        } catch (MqException e) {
            suspended = true;
            tell(MQCBCT_EVENT_CALL, e.outcome());
            hconn.queueManager.checkConnected();
            return true;
        }
        if ((gmo.options & MQGMO_BROWSE_FIRST) != 0) gmo.options ^= MQGMO_BROWSE_FIRST | MQGMO_BROWSE_NEXT;
        if (got == null && millisUntilIdle() != 0) return false;
        idleSinceNanos = System.nanoTime();
        saidIdle = got == null;
        if (got == null)
            tell(MQCBCT_EVENT_CALL, Reason.NO_MSG_AVAILABLE.because("no message came in " + waitMillis + " ms"));
        else
            cbd.callbackFunction()
                    .call(
                            hconn,
                            next,
                            options,
                            got.data(),
                            new MQCBC(
                                    browses() ? MQCBCT_MSG_NOT_REMOVED : MQCBCT_MSG_REMOVED,
                                    hobj,
                                    got.reason().because("")));
        return true;
    }

    Source.Watch watch() throws MqException {
        return browses() ? getter().browser.watch : getter().taker.watch;
    }

    /** How long it can sleep though its watch finds nothing, or Long.MAX_VALUE. */
    long millisUntilDue() throws MqException {
        return Math.min(millisUntilIdle(), watch().selector() == null ? LOOK_AGAIN_MILLIS : Long.MAX_VALUE);
    }

    Getter getter() throws MqException {
        return Objects.requireNonNull(hobj).getter();
    }

    private boolean browses() {
        return (gmo.options & GetRequest.BROWSING) != 0;
    }

    /** With an interval of 0, 2033 is said once after each run of messages. */
    private long millisUntilIdle() {
        if (waitMillis < 0 || (waitMillis == 0 && saidIdle)) return Long.MAX_VALUE;
        return Math.max(0, waitMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - idleSinceNanos));
    }
}
