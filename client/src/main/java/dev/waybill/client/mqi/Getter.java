package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_PROPERTIES_IN_HANDLE;
import static dev.waybill.protocol.Mqi.MQGMO_UNLOCK;
import static dev.waybill.protocol.Mqi.MQGS_LAST_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQGS_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQGS_NOT_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_LAST_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_LAST_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMF_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENTATION_ALLOWED;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_SAVE_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQSEG_ALLOWED;
import static dev.waybill.protocol.Mqi.MQSEG_INHIBITED;
import static dev.waybill.protocol.Mqi.MQSS_LAST_SEGMENT;
import static dev.waybill.protocol.Mqi.MQSS_NOT_A_SEGMENT;
import static dev.waybill.protocol.Mqi.MQSS_SEGMENT;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import org.jspecify.annotations.Nullable;

/** MQGET on one handle. */
final class Getter {
    final Source source;
    final Taker taker;
    final Browser browser;
    private final int openOptions;
    private @Nullable Message context;

    Getter(Source source, int openOptions) {
        this.source = source;
        this.openOptions = openOptions;
        this.taker = new Taker(source);
        this.browser = new Browser(source);
    }

    /** Null for 2033. */
    @Nullable
    Got get(MQMD md, MQGMO gmo, int bufferLength) throws MqException {
        GetRequest request = new GetRequest(md, gmo, bufferLength);
        checkOpenFor(request);
        if (request.has(MQGMO_UNLOCK))
            return new Got(new byte[0], source.handle().unlock().reason());
        Presented got = request.has(GetRequest.BROWSING)
                ? browser.browse(request)
                : request.has(MQGMO_MSG_UNDER_CURSOR) ? browser.takeUnderCursor(request, taker) : taker.take(request);
        if (got == null) return null;
        Message message = got.delivery().message();
        boolean left = got.warning() == Reason.TRUNCATED_MSG_FAILED;
        if ((openOptions & MQOO_SAVE_ALL_CONTEXT) != 0 && !left)
            context = request.has(GetRequest.BROWSING) ? null : contextOf(message);
        Descriptors.fill(md, got.delivery(), source.hconn().queueManager.name());
        got.content().describeIn(md);
        describe(md.msgFlags, gmo);
        if (gmo.msgHandle != null) {
            gmo.msgHandle.properties.clear();
            if (request.has(MQGMO_PROPERTIES_IN_HANDLE)) gmo.msgHandle.properties.putAll(got.properties());
        }
        return new Got(
                got.content().data(),
                left || request.fits(got.content()) ? got.warning() : Reason.TRUNCATED_MSG_ACCEPTED);
    }

    Message savedContext() throws MqException {
        if (context != null) return context;
        throw new MqException(
                Reason.CONTEXT_NOT_AVAILABLE.because("the context handle's last get did not remove a message from "
                        + source.handle().name()));
    }

    /** Checked here, since a scout may look before the handle itself is used. */
    private void checkOpenFor(GetRequest request) throws MqException {
        if (request.has(GetRequest.BROWSING | GetRequest.UNDER_CURSOR | MQGMO_UNLOCK)
                && (openOptions & MQOO_BROWSE) == 0)
            throw new MqException(
                    Reason.NOT_OPEN_FOR_BROWSE.because("open " + source.handle().name() + " with MQOO_BROWSE"));
        if (!request.has(GetRequest.BROWSING | MQGMO_UNLOCK) && (openOptions & Hobj.INPUT) == 0)
            throw new MqException(Reason.NOT_OPEN_FOR_INPUT.because(
                    "open " + source.handle().name() + " with one of the MQOO_INPUT options"));
    }

    private static Message contextOf(Message message) {
        return message.toBuilder()
                .withoutProperties()
                .set(Field.PUT_TIME, Descriptors.putTime(message))
                .body(new byte[0])
                .build();
    }

    private static void describe(int flags, MQGMO gmo) {
        gmo.groupStatus = (flags & MQMF_LAST_MSG_IN_GROUP) != 0
                ? MQGS_LAST_MSG_IN_GROUP
                : (flags & MQMF_MSG_IN_GROUP) != 0 ? MQGS_MSG_IN_GROUP : MQGS_NOT_IN_GROUP;
        gmo.segmentStatus = (flags & MQMF_LAST_SEGMENT) != 0
                ? MQSS_LAST_SEGMENT
                : (flags & MQMF_SEGMENT) != 0 ? MQSS_SEGMENT : MQSS_NOT_A_SEGMENT;
        gmo.segmentation = (flags & MQMF_SEGMENTATION_ALLOWED) != 0 ? MQSEG_ALLOWED : MQSEG_INHIBITED;
    }
}
