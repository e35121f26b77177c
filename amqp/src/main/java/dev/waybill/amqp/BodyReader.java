package dev.waybill.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.qpid.protonj2.codec.EncodingCodes;
import org.apache.qpid.protonj2.types.messaging.AmqpSequence;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.jspecify.annotations.Nullable;

/** Makes the body that Jakarta Messaging and the MQI see, from an AMQP message's body sections. */
final class BodyReader {
    /** A body that is stored twice must leave room in the header. */
    private static final int MOST_KEPT_BYTES = 1 << 20;

    private final byte[] payload;
    private final List<ByteBuffer> data = new ArrayList<>(1);
    private @Nullable Class<?> kind;
    private @Nullable ByteBuffer bytes;
    private boolean string;
    private @Nullable Object value;
    private boolean opaque;
    int start;
    int end;

    BodyReader(byte[] payload) {
        this.payload = payload;
    }

    /** Notes a section, and returns whether its value is wanted by {@link #decoded}. */
    boolean add(Class<?> section, int from, int valueAt, int to, boolean decodable) throws Refusal {
        if (kind != null && (kind != section || section == AmqpValue.class))
            throw new Refusal(AmqpError.DECODE_ERROR, "received a message with two bodies");
        boolean first = kind == null;
        if (first) start = from;
        end = to;
        kind = section;
        byte code = payload[valueAt];
        boolean binary = code == EncodingCodes.VBIN8 || code == EncodingCodes.VBIN32;
        string = code == EncodingCodes.STR8 || code == EncodingCodes.STR32;
        int at = valueAt + (code == EncodingCodes.VBIN8 || code == EncodingCodes.STR8 ? 2 : 1 + Integer.BYTES);
        if (section == Data.class) {
            if (!binary && code != EncodingCodes.NULL)
                throw new Refusal(AmqpError.DECODE_ERROR, "received a data section that is not binary");
            if (binary) data.add(ByteBuffer.wrap(payload, at, to - at));
        } else if (section == AmqpValue.class && (binary || string)) bytes = ByteBuffer.wrap(payload, at, to - at);
        else opaque = true;
        return opaque && first && decodable;
    }

    void decoded(@Nullable Object decoded) {
        value = decoded;
        opaque = false;
    }

    Shape writeTo(MessageBuilder builder, @Nullable Object jmsType, Properties properties) throws Refusal {
        String contentType = Objects.requireNonNullElse(properties.getContentType(), "");
        int type = jmsType instanceof Number number ? number.intValue() : -1;
        boolean object = type == JmsMapping.OBJECT || contentType.equals(JmsMapping.SERIALIZED);
        if (kind == Data.class || bytes != null) {
            ByteBuffer body = bytes != null ? bytes : joined();
            builder.body(body.array(), body.arrayOffset() + body.position(), body.remaining());
            if (string) {
                if (!Text.mark(builder, body, UTF_8))
                    throw new Refusal(AmqpError.DECODE_ERROR, "received a string that is not UTF-8; send it as data");
            } else if (object) builder.set(Field.JMS_BODY, JmsBody.OBJECT);
            else if (type == JmsMapping.TEXT || type == -1) {
                Charset charset = Text.charsetOf(
                        type == JmsMapping.TEXT && contentType.isEmpty() ? "text/plain" : contentType,
                        properties.getContentEncoding());
                if (charset != null) Text.mark(builder, body, charset);
            }
            return kind == Data.class ? Shape.DATA : string ? Shape.STRING : Shape.BINARY;
        }
        if (!opaque && value == null) {
            if (type == JmsMapping.TEXT) builder.set(Field.FORMAT, Mqi.MQFMT_STRING);
            if (type != JmsMapping.BYTES) builder.set(Field.JMS_BODY, object ? JmsBody.OBJECT : emptyBodyOf(type));
            return Shape.KEPT;
        }
        Shape shape = opaque ? null : translate(builder);
        if (shape != null) return shape;
        builder.body(payload, start, end - start);
        return Shape.ENCODED;
    }

    private static byte emptyBodyOf(int jmsType) {
        return switch (jmsType) {
            case JmsMapping.TEXT -> JmsBody.NULL_TEXT;
            case JmsMapping.MAP -> JmsBody.MAP;
            case JmsMapping.STREAM -> JmsBody.STREAM;
            default -> JmsBody.NONE;
        };
    }

    /** Null unless it is a map or a list of values that Jakarta Messaging has. */
    private @Nullable Shape translate(MessageBuilder builder) {
        Encoder body = new Encoder(128);
        boolean exact = value instanceof Map || kind == AmqpSequence.class;
        if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (!(JmsMapping.toJms(entry.getKey()) instanceof String name)
                        || !add(body.putString(name), entry.getValue())) return null;
                exact &= entry.getKey() instanceof String && JmsMapping.isExact(entry.getValue());
            }
        } else if (value instanceof List<?> list) {
            for (Object element : list) {
                if (!add(body, element)) return null;
                exact &= JmsMapping.isExact(element);
            }
        } else return null;
        // The decoder gives a timestamp as a long, so only the sender's own bytes are sure to be exact.
        boolean kept = end - start <= MOST_KEPT_BYTES;
        if (!kept && !exact) return null;
        builder.set(Field.JMS_BODY, value instanceof Map ? JmsBody.MAP : JmsBody.STREAM)
                .body(body.view().array(), 0, body.size());
        return kept ? Shape.KEPT : Shape.TRANSLATED;
    }

    private static boolean add(Encoder body, @Nullable Object element) {
        Object converted = JmsMapping.toJms(element);
        body.putValue(converted);
        return converted != null || element == null;
    }

    private ByteBuffer joined() {
        if (data.size() == 1) return data.getFirst();
        ByteBuffer all = ByteBuffer.allocate(
                data.stream().mapToInt(ByteBuffer::remaining).sum());
        data.forEach(all::put);
        return all.flip();
    }
}
