package dev.waybill.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.ProtonBufferAllocator;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBufferAllocator;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.DecoderState;
import org.apache.qpid.protonj2.codec.EncoderState;
import org.apache.qpid.protonj2.codec.EncodingCodes;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.AmqpSequence;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.jspecify.annotations.Nullable;

/** Makes an AMQP message from a queue's: as it was sent if that was through AMQP, and otherwise by the JMS mapping. */
final class MessageWriter {
    /** A longer body is not copied, and leaves in pieces that each fit a frame. */
    private static final int PIECE_BYTES = 60 << 10;

    private static final int HEADER_ROOM_BYTES = 64;
    private static final long MAX_TTL_MILLIS = 0xFFFF_FFFFL;
    private static final byte[] DATA = {
        0, EncodingCodes.SMALLULONG, Data.DESCRIPTOR_CODE.byteValue(), EncodingCodes.VBIN32
    };
    private static final byte[] STRING = {
        0, EncodingCodes.SMALLULONG, AmqpValue.DESCRIPTOR_CODE.byteValue(), EncodingCodes.STR32
    };
    private static final byte[] BINARY = {
        0, EncodingCodes.SMALLULONG, AmqpValue.DESCRIPTOR_CODE.byteValue(), EncodingCodes.VBIN32
    };
    private static final Shape[] SHAPES = Shape.values();

    private final EncoderState state = CodecFactory.getEncoder().newEncoderState();
    private final DecoderState decoding = CodecFactory.getDecoder().newDecoderState();
    private final String queueManager;

    MessageWriter(String queueManager) {
        this.queueManager = queueManager;
    }

    List<ProtonBuffer> write(Delivery delivery, Address from) {
        Message message = delivery.message();
        int room = message.headerLength() + (message.bodyLength() <= PIECE_BYTES ? message.bodyLength() : 0);
        ProtonBuffer head = ProtonBufferAllocator.defaultAllocator().allocate(HEADER_ROOM_BYTES + room);
        List<ProtonBuffer> parts = new ArrayList<>(1);
        parts.add(head);
        add(head, headerOf(delivery));
        byte[] kept = message.get(Field.AMQP_SECTIONS);
        String format = message.get(Field.FORMAT, Mqi.MQFMT_NONE);
        // Any other format is a header, such as a dead letter's, before the body that the sections describe.
        boolean plain = format.isEmpty() || format.equals(Mqi.MQFMT_STRING);
        if (!plain || kept == null || !replay(message, kept, parts))
            translate(message, from, plain ? typeOf(message, format) : JmsMapping.BYTES, parts);
        return parts;
    }

    private static Header headerOf(Delivery delivery) {
        Header header = new Header();
        if (delivery.message().isPersistent()) header.setDurable(true);
        int priority = Math.min(delivery.message().priority(), 0xFF);
        if (priority != Header.DEFAULT_PRIORITY) header.setPriority((byte) priority);
        if (delivery.remainingMillis() != Mqi.MQEI_UNLIMITED)
            header.setTimeToLive(Math.max(1, Math.min(delivery.remainingMillis(), MAX_TTL_MILLIS)));
        if (delivery.redelivered()) header.setDeliveryCount(Math.max(1, delivery.backoutCount()));
        return header;
    }

    /** Returns false if the field is not as {@link Shape} says, since a native client can set it to anything. */
    private boolean replay(Message message, byte[] kept, List<ProtonBuffer> parts) {
        if (kept.length < Shape.PREFIX_BYTES || kept[0] < 0 || kept[0] >= SHAPES.length) return false;
        int before = ByteBuffer.wrap(kept).getInt(1);
        int after = kept.length - Shape.PREFIX_BYTES - before;
        if (before < 0 || after < 0) return false;
        if (message.get(Field.REPLY_TO_Q_MGR) == null) parts.getFirst().writeBytes(kept, Shape.PREFIX_BYTES, before);
        else {
            try {
                byte[] leading = Arrays.copyOfRange(kept, Shape.PREFIX_BYTES, Shape.PREFIX_BYTES + before);
                parts.getFirst().writeBytes(readdressed(leading, message));
            } catch (Refusal malformed) {
                return false;
            }
        }
        switch (SHAPES[kept[0]]) {
            case KEPT -> {}
            case DATA -> addBody(DATA, message, parts);
            case STRING -> addBody(STRING, message, parts);
            case BINARY -> addBody(BINARY, message, parts);
            case ENCODED -> addBytes(message.encoded(), message.headerLength(), message.bodyLength(), parts);
            case TRANSLATED -> addValues(message, valuesOf(message, typeOf(message, "")), parts);
        }
        if (after > 0) addBytes(kept, kept.length - after, after, parts);
        return true;
    }

    /** A channel has named the reply's queue manager, without which the sender's address means nothing here. */
    private byte[] readdressed(byte[] leading, Message message) throws Refusal {
        Sections sections = new Sections(leading, decoding);
        String given = sections.properties.getReplyTo();
        Address real = replyToOf(message);
        if (given == null || real == null || Address.parse(given, false).equals(real)) return leading;
        sections.properties.setReplyTo(real.at(queueManager));
        return sections.amended();
    }

    private void translate(Message message, Address from, byte claimedType, List<ProtonBuffer> parts) {
        Object values = valuesOf(message, claimedType);
        byte type = values == null && (claimedType == JmsMapping.MAP || claimedType == JmsMapping.STREAM)
                ? JmsMapping.BYTES
                : claimedType;
        String topic = from.isTopic() ? message.get(Field.TOPIC) : null;
        Address to = topic == null ? from : Address.topic(topic);
        Address replyTo = replyToOf(message);
        Map<Symbol, Object> annotations = new LinkedHashMap<>();
        annotations.put(JmsMapping.MESSAGE_TYPE, type);
        annotations.put(JmsMapping.DESTINATION_TYPE, to.jmsType());
        if (replyTo != null) annotations.put(JmsMapping.REPLY_TO_TYPE, replyTo.jmsType());
        if (message.delayMillis() > 0) annotations.put(JmsMapping.DELIVERY_TIME, message.dueAtMillis());
        Map<String, @Nullable Object> own = message.properties();
        own.remove(JmsMapping.USER_ID);
        own.replaceAll((name, value) -> JmsMapping.toAmqp(value));
        Properties properties = propertiesOf(message, own).setTo(to.at(queueManager));
        if (replyTo != null) properties.setReplyTo(replyTo.at(queueManager));
        if (type == JmsMapping.BYTES || type == JmsMapping.OBJECT)
            properties.setContentType(type == JmsMapping.OBJECT ? JmsMapping.SERIALIZED : JmsMapping.OCTETS);
        ProtonBuffer head = parts.getFirst();
        add(head, new MessageAnnotations(annotations));
        add(head, properties);
        if (!own.isEmpty()) add(head, new ApplicationProperties(own));
        boolean empty = message.bodyLength() == 0
                && (type == JmsMapping.OBJECT || message.get(Field.JMS_BODY, JmsBody.NONE) == JmsBody.NULL_TEXT);
        if (empty || type == JmsMapping.MESSAGE) add(head, new AmqpValue<>(null));
        else if (type == JmsMapping.TEXT) {
            // Through a String, since a string must be well-formed UTF-8.
            byte[] text = message.text().getBytes(UTF_8);
            head.writeBytes(STRING).writeInt(text.length);
            addBytes(text, 0, text.length, parts);
        } else addValues(message, values, parts);
    }

    /** Takes the group out of the application's properties. */
    private static Properties propertiesOf(Message message, Map<String, @Nullable Object> own) {
        Properties properties = new Properties()
                .setMessageId(Ids.toText(message.msgId()))
                .setCorrelationId(message.correlationText())
                .setSubject(message.get(Field.JMS_TYPE))
                .setCreationTime(message.timestampMillis());
        String user = message.get(Field.USER_IDENTIFIER);
        if (user != null) properties.setUserId(user.getBytes(UTF_8));
        if (message.expiresAtMillis() != Long.MAX_VALUE) properties.setAbsoluteExpiryTime(message.expiresAtMillis());
        byte[] groupId = message.get(Field.GROUP_ID);
        if (groupId != null
                && (message.get(Field.MSG_FLAGS, 0) & (Mqi.MQMF_MSG_IN_GROUP | Mqi.MQMF_LAST_MSG_IN_GROUP)) != 0) {
            properties
                    .setGroupId(own.remove(JmsMapping.GROUP_ID) instanceof String text ? text : Ids.toText(groupId))
                    .setGroupSequence(message.get(Field.MSG_SEQ_NUMBER, 1));
            own.remove(JmsMapping.GROUP_SEQ);
        }
        return properties;
    }

    private static @Nullable Address replyToOf(Message message) {
        String uri = message.get(Field.JMS_REPLY_TO, "");
        if (uri.startsWith(Address.TOPIC_SCHEME)) return Address.ofUri(uri);
        String queue = message.get(Field.REPLY_TO_Q, "");
        return queue.isEmpty() ? null : new Address(false, queue, message.get(Field.REPLY_TO_Q_MGR, ""));
    }

    private static byte typeOf(Message message, String format) {
        Byte kind = message.get(Field.JMS_BODY);
        if (kind == null)
            return format.isEmpty() || Ccsid.charsetOf(message) == null ? JmsMapping.BYTES : JmsMapping.TEXT;
        return switch (kind) {
            case JmsBody.NONE -> JmsMapping.MESSAGE;
            case JmsBody.MAP -> JmsMapping.MAP;
            case JmsBody.STREAM -> JmsMapping.STREAM;
            case JmsBody.OBJECT -> JmsMapping.OBJECT;
            case JmsBody.NULL_TEXT -> JmsMapping.TEXT;
            default -> JmsMapping.BYTES;
        };
    }

    /** The section for a map or a stream. Null for any other body, or a malformed one. */
    private static @Nullable Object valuesOf(Message message, byte type) {
        if (type != JmsMapping.MAP && type != JmsMapping.STREAM) return null;
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        List<@Nullable Object> list = new ArrayList<>();
        try {
            for (Decoder body = new Decoder(message.bodyView()); body.hasMore(); ) {
                if (type == JmsMapping.MAP) map.put(body.getString(), JmsMapping.toAmqp(body.getValue()));
                else list.add(JmsMapping.toAmqp(body.getValue()));
            }
        } catch (MalformedException e) {
            return null;
        }
        return type == JmsMapping.MAP ? new AmqpValue<>(map) : new AmqpSequence<>(list);
    }

    private void addValues(Message message, @Nullable Object values, List<ProtonBuffer> parts) {
        if (values == null) addBody(DATA, message, parts);
        else add(parts.getFirst(), values);
    }

    private static void addBody(byte[] constructor, Message message, List<ProtonBuffer> parts) {
        parts.getFirst().writeBytes(constructor).writeInt(message.bodyLength());
        addBytes(message.encoded(), message.headerLength(), message.bodyLength(), parts);
    }

    private static void addBytes(byte[] source, int offset, int length, List<ProtonBuffer> parts) {
        if (length <= PIECE_BYTES && parts.size() == 1) {
            parts.getFirst().writeBytes(source, offset, length);
            return;
        }
        for (int done = 0; done < length; done += PIECE_BYTES)
            parts.add(ProtonByteArrayBufferAllocator.wrapped(
                    source, offset + done, Math.min(PIECE_BYTES, length - done)));
    }

    private void add(ProtonBuffer to, Object section) {
        state.getEncoder().writeObject(to, state, section);
        state.reset();
    }
}
