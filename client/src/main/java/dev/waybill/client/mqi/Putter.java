package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQFMT_MD_EXTENSION;
import static dev.waybill.protocol.Mqi.MQFMT_XMIT_Q_HEADER;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;
import static dev.waybill.protocol.Mqi.MQMF_NONE;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENTATION_ALLOWED;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_DEFAULT_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQPMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQPMO_NEW_CORREL_ID;
import static dev.waybill.protocol.Mqi.MQPMO_NEW_MSG_ID;
import static dev.waybill.protocol.Mqi.MQPMO_NOT_OWN_SUBS;
import static dev.waybill.protocol.Mqi.MQPMO_NO_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_NO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_PASS_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_RESOLVE_LOCAL_Q;
import static dev.waybill.protocol.Mqi.MQPMO_RETAIN;
import static dev.waybill.protocol.Mqi.MQPMO_SCOPE_QMGR;
import static dev.waybill.protocol.Mqi.MQPMO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SET_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SUPPRESS_REPLYTO;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNC_RESPONSE;

import dev.waybill.client.MqException;
import dev.waybill.client.Target;
import dev.waybill.client.TopicHandle;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Reason;

/** MQPUT on one handle. */
final class Putter {
    /** A queue or a topic, and what to call it. */
    record Destination(Target target, String name) {}

    private static final int PASSED_ON = MQPMO_SYNCPOINT
            | MQPMO_NO_SYNCPOINT
            | MQPMO_DEFAULT_CONTEXT
            | MQPMO_NO_CONTEXT
            | MQPMO_PASS_IDENTITY_CONTEXT
            | MQPMO_PASS_ALL_CONTEXT
            | MQPMO_SET_IDENTITY_CONTEXT
            | MQPMO_SET_ALL_CONTEXT
            | MQPMO_FAIL_IF_QUIESCING
            | MQPMO_RETAIN;
    private static final int DONE_HERE = MQPMO_NEW_MSG_ID
            | MQPMO_NEW_CORREL_ID
            | MQPMO_LOGICAL_ORDER
            | MQPMO_ASYNC_RESPONSE
            | MQPMO_SUPPRESS_REPLYTO
            | MQPMO_NOT_OWN_SUBS;
    private static final int NO_EFFECT = MQPMO_SYNC_RESPONSE | MQPMO_RESOLVE_LOCAL_Q | MQPMO_SCOPE_QMGR;

    final Progress progress;
    private final Hconn hconn;

    Putter(Hconn hconn) {
        this.hconn = hconn;
        this.progress = new Progress(hconn.unit);
    }

    Reason put(Destination to, MQMD md, MQPMO pmo, byte[] data) throws MqException {
        if (md.version != MQMD_VERSION_1 || !Struct.trimmed(md.format).equals(MQFMT_MD_EXTENSION))
            return putDescribed(to, md, pmo, data);
        MQMD extended = md.copy();
        Reason warning = putDescribed(to, extended, pmo, Extension.moveInto(extended, data));
        md.msgId = extended.msgId;
        md.correlId = extended.correlId;
        return warning;
    }

    private Reason putDescribed(Destination to, MQMD md, MQPMO pmo, byte[] data) throws MqException {
        int options = pmo.options;
        Options.check("put", options, PASSED_ON | DONE_HERE | NO_EFFECT, MQPMO_SYNC_RESPONSE | MQPMO_ASYNC_RESPONSE);
        Message described = described(md, pmo);
        Numbering numbering = Numbering.of(md, options, described, data.length, progress, hconn.queueManager::newMsgId);
        if (to.target() instanceof TopicHandle) checkPublication(numbering.flags());
        if (numbering.flags() != MQMF_NONE)
            described = numbering
                    .place()
                    .stamp(described.toBuilder(), numbering.flags())
                    .build();
        Content content = Content.of(md, data);
        Message message = content.format().equals(MQFMT_XMIT_Q_HEADER)
                ? TransmissionHeader.absorb(described, content, pmo)
                : Composer.compose(described, content, pmo);
        Reason warning = send(to, message, options);
        progress.advance(
                numbering.place().after(numbering.flags(), data.length),
                message,
                (options & MQPMO_LOGICAL_ORDER) != 0,
                (options & MQPMO_SYNCPOINT) != 0);
        md.msgId = message.msgId();
        md.correlId = message.correlId();
        if (md.version != MQMD_VERSION_1) numbering.place().describeIn(md);
        return warning == Reason.NONE ? numbering.warning() : warning;
    }

    private Message described(MQMD md, MQPMO pmo) throws MqException {
        int options = pmo.options;
        MessageBuilder builder = Descriptors.common(md);
        if ((options & (MQPMO_SET_IDENTITY_CONTEXT | MQPMO_SET_ALL_CONTEXT)) != 0) Descriptors.identity(md, builder);
        if ((options & MQPMO_SET_ALL_CONTEXT) != 0) Descriptors.origin(md, builder);
        if ((options & (MQPMO_PASS_IDENTITY_CONTEXT | MQPMO_PASS_ALL_CONTEXT)) != 0) {
            if (pmo.context == null)
                throw new MqException(Reason.CONTEXT_HANDLE_ERROR.because(
                        "MQPMO_PASS_* needs the MQPMO's context to be an input handle"));
            Message saved = pmo.context.savedContext();
            for (Field<?> field : Field.IDENTITY_CONTEXT) builder.copy(field, saved);
            if ((options & MQPMO_PASS_ALL_CONTEXT) != 0)
                Field.ORIGIN_CONTEXT.forEach(field -> builder.copy(field, saved));
        }
        if ((options & MQPMO_NEW_MSG_ID) != 0 || Ids.isNone(Ids.padded(md.msgId)))
            builder.msgId(hconn.queueManager.newMsgId());
        if ((options & (MQPMO_NEW_CORREL_ID | MQPMO_SUPPRESS_REPLYTO)) == 0) return builder.build();
        MessageBuilder changed = builder.build().toBuilder();
        if ((options & MQPMO_NEW_CORREL_ID) != 0) changed.correlId(hconn.queueManager.newMsgId());
        if ((options & MQPMO_SUPPRESS_REPLYTO) != 0)
            changed.without(Field.REPLY_TO_Q).without(Field.REPLY_TO_Q_MGR);
        return changed.build();
    }

    private Reason send(Destination to, Message message, int options) throws MqException {
        int how = options & PASSED_ON;
        // Only the answer says whether a message must be split.
        boolean maySplit = (Place.flagsOf(message) & MQMF_SEGMENTATION_ALLOWED) != 0;
        boolean async = (options & MQPMO_ASYNC_RESPONSE) != 0 && !maySplit;
        if (async && (options & MQPMO_SYNCPOINT) != 0) {
            to.target().put(message, how | MQPMO_ASYNC_RESPONSE);
            hconn.unit.asyncPuts.staged(to.name());
        } else if (async) {
            hconn.unit.asyncPuts.sent(to.target().startPut(message, how), to.name());
        }
        if (async) return Reason.NONE;
        try {
            return to.target().put(message, how).outcome().reason();
        } catch (MqException e) {
            if (!maySplit || !Segmenter.TOO_LONG.contains(e.reason())) throw e;
            return new Segmenter(hconn, to, how).put(message, e).outcome().reason();
        }
    }

    private static void checkPublication(int flags) throws MqException {
        if ((flags & Place.IN_GROUP) != 0)
            throw new MqException(
                    Reason.MSG_NOT_ALLOWED_IN_GROUP.because("a publication cannot be in a group; clear MsgFlags"));
        if (flags != MQMF_NONE)
            throw new MqException(
                    Reason.SEGMENTATION_NOT_ALLOWED.because("a publication cannot be in segments; clear MsgFlags"));
    }
}
