package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQENC_NATIVE;
import static dev.waybill.protocol.Mqi.MQENC_S390;
import static dev.waybill.protocol.Mqi.MQFMT_RF_HEADER_2;
import static dev.waybill.protocol.Mqi.MQFMT_STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.client.MqException;
import dev.waybill.fuzz.Fuzzer;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Message;
import java.util.List;

/** An MQRFH2 that is put, written out again for a get, and converted. */
class Rfh2FuzzTest extends Fuzzer {
    @Override
    protected List<byte[]> seeds() throws MqException {
        return List.of(
                header(
                        "tea",
                        "<jms><Cid>ID:01</Cid><Rto>queue://QM1/A</Rto><Tms>1</Tms><Seq>2</Seq></jms>",
                        "<usr><n dt='i4'>1</n><s>a&amp;&#x41;</s><b dt=\"bin.hex\">0A</b><z xsi:nil='true'/></usr>",
                        "<own><a_x0020_b>1</a_x0020_b></own>"),
                header(
                        "<map><elt name='a' dt='r8'>1.5</elt><elt name='c' dt='char'>c</elt></map>",
                        "<mcd><Msd>jms_map</Msd></mcd>"),
                header("<stream><elt dt='boolean'>1</elt></stream>", "<mcd><Msd>jms_stream</Msd></mcd>"));
    }

    @Override
    protected boolean parse(byte[] input) {
        Content given = new Content(MQFMT_RF_HEADER_2, MQENC_NATIVE, Ccsid.UTF_8, input);
        Message put;
        try {
            put = Composer.compose(Message.builder().build(), given, new MQPMO());
        } catch (MqException _) {
            return false;
        }
        try {
            Folders again = new Folders();
            for (String folder :
                    FoldersOut.of(Message.parse(put.encoded()), "A").texts()) again.add(folder);
        } catch (MqException e) {
            throw new AssertionError("what was put cannot be put again", e);
        }
        try {
            return new Conversion(MQENC_S390, 500).convert(given).data().length > 0;
        } catch (MqException _) {
            return false;
        }
    }

    private static byte[] header(String body, String... folders) throws MqException {
        return Rfh2.before(List.of(folders), new Content(MQFMT_STRING, MQENC_NATIVE, Ccsid.UTF_8, body.getBytes(UTF_8)))
                .data();
    }
}
