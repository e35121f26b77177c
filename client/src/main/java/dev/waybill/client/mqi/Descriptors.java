package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQAT_NO_CONTEXT;
import static dev.waybill.protocol.Mqi.MQCCSI_APPL;
import static dev.waybill.protocol.Mqi.MQCCSI_INHERIT;
import static dev.waybill.protocol.Mqi.MQCCSI_Q_MGR;
import static dev.waybill.protocol.Mqi.MQEI_UNLIMITED;
import static dev.waybill.protocol.Mqi.MQENC_NATIVE;
import static dev.waybill.protocol.Mqi.MQFB_NONE;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;
import static dev.waybill.protocol.Mqi.MQMT_APPL_LAST;
import static dev.waybill.protocol.Mqi.MQMT_DATAGRAM;
import static dev.waybill.protocol.Mqi.MQMT_REQUEST;
import static dev.waybill.protocol.Mqi.MQOL_UNDEFINED;
import static dev.waybill.protocol.Mqi.MQPER_NOT_PERSISTENT;
import static dev.waybill.protocol.Mqi.MQPER_PERSISTENCE_AS_Q_DEF;
import static dev.waybill.protocol.Mqi.MQPER_PERSISTENT;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import java.util.Locale;

/** Translates between an {@link MQMD} and a message's own fields. */
final class Descriptors {
    private static final int MILLIS_A_TENTH = 100;
    private static final int DATE_LENGTH = 8;
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("uuuuMMddHHmmssSS", Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT)
            .withZone(ZoneOffset.UTC);

    private Descriptors() {}

    /** With its context and its place in a group, as the descriptor gives them. */
    static MessageBuilder builder(MQMD md) throws MqException {
        MessageBuilder builder = common(md);
        identity(md, builder);
        origin(md, builder);
        if (md.version != MQMD_VERSION_1)
            new Place(Ids.toText(Ids.padded(md.groupId)), md.msgSeqNumber, md.offset).stamp(builder, md.msgFlags);
        return builder;
    }

    /** All but the context and the place. A field at its default takes no room. */
    static MessageBuilder common(MQMD md) throws MqException {
        check(md);
        MessageBuilder builder = Message.builder()
                .report(md.report)
                .priority(md.priority)
                .persistence(
                        md.persistence == MQPER_PERSISTENT
                                ? Persistence.PERSISTENT
                                : md.persistence == MQPER_NOT_PERSISTENT
                                        ? Persistence.NOT_PERSISTENT
                                        : Persistence.AS_Q_DEF)
                .lifetimeMillis(md.expiry == MQEI_UNLIMITED ? MQEI_UNLIMITED : (long) md.expiry * MILLIS_A_TENTH)
                .msgId(md.msgId);
        if (!Ids.isNone(Ids.padded(md.correlId))) builder.correlId(md.correlId);
        if (md.msgType != MQMT_DATAGRAM) builder.set(Field.MSG_TYPE, md.msgType);
        if (md.feedback != MQFB_NONE) builder.set(Field.FEEDBACK, md.feedback);
        if (md.encoding != MQENC_NATIVE) builder.set(Field.ENCODING, md.encoding);
        if (ccsid(md.codedCharSetId) != Ccsid.UTF_8) builder.set(Field.CODED_CHAR_SET_ID, md.codedCharSetId);
        if (md.version != MQMD_VERSION_1 && md.originalLength != MQOL_UNDEFINED)
            builder.set(Field.ORIGINAL_LENGTH, md.originalLength);
        text(builder, Field.FORMAT, md.format);
        text(builder, Field.REPLY_TO_Q, md.replyToQ);
        text(builder, Field.REPLY_TO_Q_MGR, md.replyToQMgr);
        return builder;
    }

    static void identity(MQMD md, MessageBuilder builder) {
        text(builder, Field.USER_IDENTIFIER, md.userIdentifier);
        text(builder, Field.APPL_IDENTITY_DATA, md.applIdentityData);
        byte[] token = Arrays.copyOf(md.accountingToken, DescriptorLayout.TOKEN_LENGTH);
        if (!Arrays.equals(token, new byte[token.length])) builder.set(Field.ACCOUNTING_TOKEN, token);
    }

    static void origin(MQMD md, MessageBuilder builder) throws MqException {
        if (md.putApplType != MQAT_NO_CONTEXT) builder.set(Field.PUT_APPL_TYPE, md.putApplType);
        text(builder, Field.PUT_APPL_NAME, md.putApplName);
        text(builder, Field.APPL_ORIGIN_DATA, md.applOriginData);
        String stamp = Struct.trimmed(md.putDate) + Struct.trimmed(md.putTime);
        if (stamp.isEmpty()) return;
        try {
            builder.set(Field.PUT_TIME, STAMP.parse(stamp, Instant::from).toEpochMilli());
        } catch (DateTimeParseException e) {
            throw new MqException(Reason.MD_ERROR.because("PutDate '" + md.putDate + "' and PutTime '" + md.putTime
                    + "' are not YYYYMMDD and HHMMSSTH; correct them, or leave both blank"));
        }
    }

    static void fill(MQMD md, Delivery delivery, String queueManager) {
        Message message = delivery.message();
        long left = delivery.remainingMillis();
        md.report = message.report();
        md.msgType = message.get(Field.MSG_TYPE, MQMT_DATAGRAM);
        md.expiry = left < 0 ? MQEI_UNLIMITED : (int) Math.min(Integer.MAX_VALUE, (left - 1) / MILLIS_A_TENTH + 1);
        md.feedback = message.get(Field.FEEDBACK, MQFB_NONE);
        Content.of(message, new byte[0]).describeIn(md);
        md.priority = message.priority();
        md.persistence = message.isPersistent() ? MQPER_PERSISTENT : MQPER_NOT_PERSISTENT;
        md.msgId = message.msgId();
        md.correlId = message.correlId();
        md.backoutCount = delivery.backoutCount();
        md.replyToQ = message.get(Field.REPLY_TO_Q, "");
        String owner = message.get(Field.REPLY_TO_Q_MGR, "");
        md.replyToQMgr = owner.isEmpty() ? queueManager : owner;
        md.userIdentifier = message.get(Field.USER_IDENTIFIER, "");
        md.accountingToken = message.get(Field.ACCOUNTING_TOKEN, new byte[DescriptorLayout.TOKEN_LENGTH]);
        md.applIdentityData = message.get(Field.APPL_IDENTITY_DATA, "");
        md.putApplType = message.get(Field.PUT_APPL_TYPE, MQAT_NO_CONTEXT);
        md.putApplName = message.get(Field.PUT_APPL_NAME, "");
        String stamp = STAMP.format(Instant.ofEpochMilli(putTime(message)));
        md.putDate = stamp.substring(0, DATE_LENGTH);
        md.putTime = stamp.substring(DATE_LENGTH);
        md.applOriginData = message.get(Field.APPL_ORIGIN_DATA, "");
        Place.of(message).describeIn(md);
        md.msgFlags = Place.flagsOf(message);
        md.originalLength = message.get(Field.ORIGINAL_LENGTH, MQOL_UNDEFINED);
    }

    static long putTime(Message message) {
        return message.get(Field.PUT_TIME, message.putTimeMillis());
    }

    /** The queue manager's character set is UTF-8, and so is the application's. */
    static int ccsid(int given) {
        return given == MQCCSI_Q_MGR || given == MQCCSI_INHERIT || given == MQCCSI_APPL ? Ccsid.UTF_8 : given;
    }

    private static void check(MQMD md) throws MqException {
        DescriptorLayout.check(md);
        if (md.persistence < MQPER_NOT_PERSISTENT || md.persistence > MQPER_PERSISTENCE_AS_Q_DEF)
            throw new MqException(
                    Reason.PERSISTENCE_ERROR.because("Persistence " + md.persistence + "; give 0, 1 or 2"));
        if (md.msgType < MQMT_REQUEST || md.msgType > MQMT_APPL_LAST)
            throw new MqException(
                    Reason.MSG_TYPE_ERROR.because("MsgType " + md.msgType + "; give 1 to " + MQMT_APPL_LAST));
        if (md.expiry <= 0 && md.expiry != MQEI_UNLIMITED)
            throw new MqException(
                    Reason.EXPIRY_ERROR.because("Expiry " + md.expiry + "; give tenths of a second above 0, or -1"));
    }

    private static void text(MessageBuilder builder, Field<String> field, String padded) {
        String value = Struct.trimmed(padded);
        if (!value.isEmpty()) builder.set(field, value);
    }
}
