package dev.waybill.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which bodies are text. Other front doors decode those, which would spoil any that only claim to be. */
final class Text {
    private static final Set<String> TYPES = Set.of("application/json", "application/xml", "application/javascript");
    private static final String CHARSET = "charset=";

    /** The content encodings that leave the bytes alone. Some clients give the character set there. */
    private static final Set<String> UNENCODED = Set.of("", "identity", "utf-8", "utf8");

    private Text() {}

    /** Null unless a message's content type and encoding say that it is text, in a character set that is known. */
    static @Nullable Charset charsetOf(String contentType, @Nullable String encoding) {
        if (contentType.isEmpty() || (encoding != null && !UNENCODED.contains(encoding.toLowerCase(Locale.ROOT))))
            return null;
        String[] parts = contentType.toLowerCase(Locale.ROOT).replace("\"", "").split(";", -1);
        String type = parts[0].strip();
        if (!type.startsWith("text/") && !TYPES.contains(type) && !type.endsWith("+json") && !type.endsWith("+xml"))
            return null;
        for (String part : parts) {
            if (part.strip().startsWith(CHARSET))
                return Charset.forName(part.strip().substring(CHARSET.length()).strip(), null);
        }
        return UTF_8;
    }

    /** Makes the message a text one if its body is well formed and the character set has a CCSID, and says whether. */
    static boolean mark(MessageBuilder builder, ByteBuffer body, Charset charset) {
        Integer ccsid = charset.equals(UTF_8) ? Integer.valueOf(Ccsid.UTF_8) : Ccsid.of(charset);
        if (ccsid == null || !ByteBufUtil.isText(Unpooled.wrappedBuffer(body), charset)) return false;
        builder.set(Field.FORMAT, Mqi.MQFMT_STRING);
        if (ccsid != Ccsid.UTF_8) builder.set(Field.CODED_CHAR_SET_ID, ccsid);
        return true;
    }
}
