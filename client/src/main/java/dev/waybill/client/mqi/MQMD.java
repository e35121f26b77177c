package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQAT_NO_CONTEXT;
import static dev.waybill.protocol.Mqi.MQCCSI_Q_MGR;
import static dev.waybill.protocol.Mqi.MQEI_UNLIMITED;
import static dev.waybill.protocol.Mqi.MQENC_NATIVE;
import static dev.waybill.protocol.Mqi.MQFB_NONE;
import static dev.waybill.protocol.Mqi.MQFMT_NONE;
import static dev.waybill.protocol.Mqi.MQMD_LENGTH_1;
import static dev.waybill.protocol.Mqi.MQMD_LENGTH_2;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_2;
import static dev.waybill.protocol.Mqi.MQMF_NONE;
import static dev.waybill.protocol.Mqi.MQMT_DATAGRAM;
import static dev.waybill.protocol.Mqi.MQOL_UNDEFINED;
import static dev.waybill.protocol.Mqi.MQPER_PERSISTENCE_AS_Q_DEF;
import static dev.waybill.protocol.Mqi.MQPRI_PRIORITY_AS_Q_DEF;
import static dev.waybill.protocol.Mqi.MQRO_NONE;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;

/** The message descriptor. Text fields need no padding and come with none, and a short id is padded with zeros. */
public final class MQMD {
    /** At version 1 the fields from {@link #groupId} on travel in an MQMDE before the data. */
    public int version = MQMD_VERSION_2;

    public int report = MQRO_NONE;
    public int msgType = MQMT_DATAGRAM;

    /** In tenths of a second. A get gives what is left. */
    public int expiry = MQEI_UNLIMITED;

    public int feedback = MQFB_NONE;
    public int encoding = MQENC_NATIVE;
    public int codedCharSetId = MQCCSI_Q_MGR;
    public String format = MQFMT_NONE;
    public int priority = MQPRI_PRIORITY_AS_Q_DEF;
    public int persistence = MQPER_PERSISTENCE_AS_Q_DEF;
    public byte[] msgId = new byte[Ids.LENGTH];
    public byte[] correlId = new byte[Ids.LENGTH];
    public int backoutCount;
    public String replyToQ = "";
    public String replyToQMgr = "";
    public String userIdentifier = "";
    public byte[] accountingToken = new byte[DescriptorLayout.TOKEN_LENGTH];
    public String applIdentityData = "";
    public int putApplType = MQAT_NO_CONTEXT;
    public String putApplName = "";

    /** YYYYMMDD, in UTC. */
    public String putDate = "";

    /** HHMMSSTH, in UTC. */
    public String putTime = "";

    public String applOriginData = "";
    public byte[] groupId = new byte[Ids.LENGTH];
    public int msgSeqNumber = 1;
    public int offset;
    public int msgFlags = MQMF_NONE;
    public int originalLength = MQOL_UNDEFINED;

    /** Reads the structure of either version, whose integers and text are as the two arguments say. */
    public static MQMD fromBytes(byte[] bytes, int encoding, int ccsid) throws MqException {
        return DescriptorLayout.read(Struct.over(bytes, encoding, ccsid, Reason.MD_ERROR));
    }

    /** The structure: 324 bytes at version 1, and 364 at version 2. */
    public byte[] toBytes(int encoding, int ccsid) throws MqException {
        DescriptorLayout.check(this);
        byte[] bytes = new byte[version == MQMD_VERSION_1 ? MQMD_LENGTH_1 : MQMD_LENGTH_2];
        DescriptorLayout.write(this, Struct.over(bytes, encoding, ccsid, Reason.MD_ERROR));
        return bytes;
    }

    /** A message for the rest of the client, with this descriptor and with the properties of any MQRFH2. */
    public Message toMessage(byte[] body) throws MqException {
        return Composer.compose(Descriptors.builder(this).build(), Content.of(this, body), new MQPMO());
    }

    /** The descriptor of a message that came through the rest of the client, from this queue manager. */
    public static MQMD of(Delivery delivery, String queueManager) {
        MQMD md = new MQMD();
        Descriptors.fill(md, delivery, queueManager);
        return md;
    }

    MQMD copy() throws MqException {
        MQMD copy = fromBytes(toBytes(MQENC_NATIVE, Ccsid.UTF_8), MQENC_NATIVE, Ccsid.UTF_8);
        copy.userIdentifier = userIdentifier;
        return copy;
    }
}
