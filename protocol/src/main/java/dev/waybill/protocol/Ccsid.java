package dev.waybill.protocol;

import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MQ's coded character set ids, and the JDK's character sets for them. */
public final class Ccsid {
    public static final int UTF_8 = 1208;

    /** The Encoding of a message that gives none. */
    public static final int BIG_ENDIAN = 273;

    private static final int UTF_16 = 1200;
    private static final int INTEGERS_REVERSED = 2;

    /** The rest are known to the JDK by their numbers. */
    private static final Map<Integer, String> NAMES = Map.ofEntries(
            Map.entry(UTF_8, "UTF-8"),
            Map.entry(367, "US-ASCII"),
            Map.entry(819, "ISO-8859-1"),
            Map.entry(1089, "ISO-8859-6"),
            Map.entry(954, "EUC-JP"),
            Map.entry(1386, "GBK"),
            Map.entry(5488, "GB18030"),
            Map.entry(5346, "windows-1250"),
            Map.entry(5347, "windows-1251"),
            Map.entry(5348, "windows-1252"),
            Map.entry(1201, "UTF-16BE"),
            Map.entry(1202, "UTF-16LE"),
            Map.entry(1232, "UTF-32BE"),
            Map.entry(1234, "UTF-32LE"));

    private Ccsid() {}

    public static ByteOrder orderOf(int encoding) {
        return (encoding & 15) == INTEGERS_REVERSED ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    }

    /** Null if this JDK has none for it. UTF-16 takes its byte order from the encoding, and 0 is the queue manager's own. */
    public static @Nullable Charset charsetOf(int ccsid, int encoding) {
        if (ccsid == UTF_8 || ccsid == 0) return StandardCharsets.UTF_8;
        if (ccsid == UTF_16 || ccsid == 13488 || ccsid == 17584)
            return orderOf(encoding).equals(ByteOrder.BIG_ENDIAN)
                    ? StandardCharsets.UTF_16BE
                    : StandardCharsets.UTF_16LE;
        String name = NAMES.getOrDefault(ccsid, String.format(Locale.ROOT, "cp%03d", ccsid));
        return Charset.isSupported(name) ? Charset.forName(name) : null;
    }

    /** That of a message's body. */
    public static @Nullable Charset charsetOf(Message message) {
        return charsetOf(message.get(Field.CODED_CHAR_SET_ID, UTF_8), message.get(Field.ENCODING, BIG_ENDIAN));
    }

    /** Null if it has no CCSID. */
    public static @Nullable Integer of(Charset charset) {
        Stream<Integer> numbered = charset.aliases().stream()
                .filter(alias -> alias.matches("(?i)cp\\d{1,5}"))
                .map(alias -> Integer.valueOf(alias.substring(2)));
        return Stream.concat(numbered.sorted(), NAMES.keySet().stream().sorted())
                .filter(ccsid -> charset.equals(charsetOf(ccsid, BIG_ENDIAN)))
                .findFirst()
                .orElse(null);
    }
}
