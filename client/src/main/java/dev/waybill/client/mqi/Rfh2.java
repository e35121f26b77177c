package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQENC_NATIVE;
import static dev.waybill.protocol.Mqi.MQFMT_RF_HEADER_2;
import static dev.waybill.protocol.Mqi.MQFMT_STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An MQRFH2 header, as the text of its folders, and the data that follows it. */
record Rfh2(List<String> folders, Content next) {
    private static final String STRUC_ID = "RFH";
    private static final int VERSION = 2;
    private static final int FIXED_LENGTH = 36;
    private static final Set<Integer> NAME_VALUE_CCSIDS = Set.of(Ccsid.UTF_8, 1200, 13488, 17584);

    static Rfh2 read(Content content, Reason ifWrong) throws MqException {
        Struct in = content.struct(ifWrong);
        if (!in.text(4).equals(STRUC_ID) || in.number() != VERSION)
            throw in.wrong("the data does not start with an MQRFH2 in the descriptor's Encoding and CodedCharSetId");
        int length = in.number();
        if (length < FIXED_LENGTH || length > content.data().length)
            throw in.wrong(
                    "the MQRFH2's StrucLength is " + length + ", and the data has " + content.data().length + " bytes");
        in.bytes.limit(length);
        int encoding = in.number();
        int ccsid = in.number();
        String format = in.text(8);
        var _ = in.number();
        int nameValueCcsid = in.number();
        if (!NAME_VALUE_CCSIDS.contains(nameValueCcsid))
            throw in.wrong("the MQRFH2's NameValueCCSID is " + nameValueCcsid + "; give 1208 or 1200");
        List<String> folders = new ArrayList<>();
        while (in.bytes.hasRemaining()) {
            Content folder = new Content(MQFMT_STRING, content.encoding(), nameValueCcsid, in.raw(in.number()));
            String text = Struct.trimmed(folder.text(ifWrong, ifWrong));
            if (!text.isEmpty()) folders.add(text);
        }
        return new Rfh2(folders, content.after(length, format, encoding, ccsid));
    }

    /** The data, after a header if there are folders for one. */
    static Content before(List<String> folders, Content next) throws MqException {
        return folders.isEmpty() ? next : new Rfh2(folders, next).write(MQENC_NATIVE, Ccsid.UTF_8, Reason.RFH_ERROR);
    }

    /** The folders are UTF-8 whatever the fixed part is. */
    Content write(int encoding, int ccsid, Reason ifWrong) throws MqException {
        List<byte[]> padded = folders.stream().map(Rfh2::padded).toList();
        int length = FIXED_LENGTH
                + padded.stream()
                        .mapToInt(folder -> Integer.BYTES + folder.length)
                        .sum();
        Content whole = new Content(MQFMT_RF_HEADER_2, encoding, ccsid, new byte[length + next.data().length]);
        Struct out = whole.struct(ifWrong).text(STRUC_ID, 4).number(VERSION).number(length);
        out.number(next.encoding())
                .number(next.ccsid())
                .text(next.format(), 8)
                .number(0)
                .number(Ccsid.UTF_8);
        for (byte[] folder : padded) out.number(folder.length).raw(folder, folder.length);
        out.bytes.put(next.data());
        return whole;
    }

    private static byte[] padded(String folder) {
        return (folder + " ".repeat(-folder.getBytes(UTF_8).length & 3)).getBytes(UTF_8);
    }
}
