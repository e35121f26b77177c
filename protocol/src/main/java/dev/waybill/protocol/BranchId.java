package dev.waybill.protocol;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.transaction.xa.Xid;

/** An XA branch's id. Its text is the format's number and the two parts in hex, with colons between them. */
public record BranchId(int format, String globalHex, String qualifierHex) implements Xid {
    private static final Pattern TEXT =
            Pattern.compile("(-?\\d{1,10}):((?:[0-9a-f]{2}){0,64}):((?:[0-9a-f]{2}){0,64})");
    private static final HexFormat HEX = HexFormat.of();

    /** Throws an IllegalArgumentException at an id that XA does not allow. */
    public static BranchId of(Xid xid) {
        byte[] global = xid.getGlobalTransactionId();
        byte[] qualifier = xid.getBranchQualifier();
        if (global.length > MAXGTRIDSIZE || qualifier.length > MAXBQUALSIZE)
            throw new IllegalArgumentException("each part of an xid has at most " + MAXGTRIDSIZE + " bytes");
        return new BranchId(xid.getFormatId(), HEX.formatHex(global), HEX.formatHex(qualifier));
    }

    /** Throws an IllegalArgumentException at text of another form. */
    public static BranchId parse(String text) {
        Matcher parts = TEXT.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches())
            throw new IllegalArgumentException("an xid is a number, a colon, hex digits, a colon and hex digits");
        return new BranchId(Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3));
    }

    @Override
    public int getFormatId() {
        return format;
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return HEX.parseHex(globalHex);
    }

    @Override
    public byte[] getBranchQualifier() {
        return HEX.parseHex(qualifierHex);
    }

    @Override
    public String toString() {
        return format + ":" + globalHex + ":" + qualifierHex;
    }
}
