package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_2;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Reason;

/** The MQMD's fields, in their order and at their lengths. */
final class DescriptorLayout {
    static final int TOKEN_LENGTH = 32;

    private static final String STRUC_ID = "MD";

    private DescriptorLayout() {}

    static MQMD read(Struct in) throws MqException {
        if (!in.text(4).equals(STRUC_ID)) throw in.wrong("the bytes do not start with 'MD  ' in this CCSID");
        MQMD md = new MQMD();
        md.version = in.number();
        checkVersion(md);
        md.report = in.number();
        md.msgType = in.number();
        md.expiry = in.number();
        md.feedback = in.number();
        md.encoding = in.number();
        md.codedCharSetId = in.number();
        md.format = in.text(8);
        md.priority = in.number();
        md.persistence = in.number();
        md.msgId = in.raw(Ids.LENGTH);
        md.correlId = in.raw(Ids.LENGTH);
        md.backoutCount = in.number();
        md.replyToQ = in.text(48);
        md.replyToQMgr = in.text(48);
        md.userIdentifier = in.text(12);
        md.accountingToken = in.raw(TOKEN_LENGTH);
        md.applIdentityData = in.text(32);
        md.putApplType = in.number();
        md.putApplName = in.text(28);
        md.putDate = in.text(8);
        md.putTime = in.text(8);
        md.applOriginData = in.text(4);
        if (md.version == MQMD_VERSION_1) return md;
        md.groupId = in.raw(Ids.LENGTH);
        md.msgSeqNumber = in.number();
        md.offset = in.number();
        md.msgFlags = in.number();
        md.originalLength = in.number();
        return md;
    }

    static void write(MQMD md, Struct out) {
        out.text(STRUC_ID, 4).number(md.version);
        out.number(md.report);
        out.number(md.msgType);
        out.number(md.expiry);
        out.number(md.feedback);
        out.number(md.encoding);
        out.number(md.codedCharSetId);
        out.text(md.format, 8);
        out.number(md.priority);
        out.number(md.persistence);
        out.raw(md.msgId, Ids.LENGTH);
        out.raw(md.correlId, Ids.LENGTH);
        out.number(md.backoutCount);
        out.text(md.replyToQ, 48);
        out.text(md.replyToQMgr, 48);
        out.text(md.userIdentifier, 12);
        out.raw(md.accountingToken, TOKEN_LENGTH);
        out.text(md.applIdentityData, 32);
        out.number(md.putApplType);
        out.text(md.putApplName, 28);
        out.text(md.putDate, 8);
        out.text(md.putTime, 8);
        out.text(md.applOriginData, 4);
        if (md.version == MQMD_VERSION_1) return;
        out.raw(md.groupId, Ids.LENGTH);
        out.number(md.msgSeqNumber);
        out.number(md.offset);
        out.number(md.msgFlags);
        out.number(md.originalLength);
    }

    /** UserIdentifier may be as long as a user's name is; only the bytes cut it short. */
    static void check(MQMD md) throws MqException {
        checkVersion(md);
        fits("Format", Struct.trimmed(md.format).length(), 8);
        fits("MsgId", md.msgId.length, Ids.LENGTH);
        fits("CorrelId", md.correlId.length, Ids.LENGTH);
        fits("ReplyToQ", Struct.trimmed(md.replyToQ).length(), 48);
        fits("ReplyToQMgr", Struct.trimmed(md.replyToQMgr).length(), 48);
        fits("AccountingToken", md.accountingToken.length, TOKEN_LENGTH);
        fits("ApplIdentityData", Struct.trimmed(md.applIdentityData).length(), 32);
        fits("PutApplName", Struct.trimmed(md.putApplName).length(), 28);
        fits("PutDate", Struct.trimmed(md.putDate).length(), 8);
        fits("PutTime", Struct.trimmed(md.putTime).length(), 8);
        fits("ApplOriginData", Struct.trimmed(md.applOriginData).length(), 4);
        fits("GroupId", md.groupId.length, Ids.LENGTH);
    }

    private static void checkVersion(MQMD md) throws MqException {
        if (md.version != MQMD_VERSION_1 && md.version != MQMD_VERSION_2)
            throw new MqException(
                    Reason.MD_ERROR.because("Version " + md.version + "; give 1 or 2, and check the encoding"));
    }

    private static void fits(String field, int length, int most) throws MqException {
        if (length > most)
            throw new MqException(
                    Reason.MD_ERROR.because(field + " has a length of " + length + ", and the limit is " + most));
    }
}
