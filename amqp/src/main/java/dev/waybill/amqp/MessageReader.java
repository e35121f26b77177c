package dev.waybill.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.MessageContext;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Persistence;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.DecoderState;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.jspecify.annotations.Nullable;

/** Makes a queue's message from an AMQP one. */
final class MessageReader {
    /** @param to the message's own address, if it has one */
    record Arrival(Message message, @Nullable Address to) {}

    private final DecoderState state = CodecFactory.getDecoder().newDecoderState();
    private final Ids ids;

    /** Has only the sender's context. Building on it spares the copy that stamping each message would make. */
    private final Message blank;

    private final Binary user;

    MessageReader(String queueManager, MessageContext context) {
        ids = new Ids(queueManager);
        blank = context.stamp(Message.builder().build(), Mqi.MQPMO_DEFAULT_CONTEXT);
        user = new Binary(blank.get(Field.USER_IDENTIFIER, "").getBytes(UTF_8));
    }

    /** The body of a message to the coordinator. */
    @Nullable
    Object valueOf(byte[] payload) throws Refusal {
        return new Sections(payload, state).value;
    }

    Arrival read(byte[] payload, long nowMillis) throws Refusal {
        Sections sections = vouchedFor(new Sections(payload, state));
        Properties properties = sections.properties;
        MessageBuilder builder = blank.toBuilder()
                .persistence(sections.header.isDurable() ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT)
                .priority(Byte.toUnsignedInt(sections.header.getPriority()));
        readTimes(sections, builder, nowMillis);
        readIds(properties, builder);
        if (properties.getSubject() != null) builder.set(Field.JMS_TYPE, properties.getSubject());
        if (properties.getReplyTo() != null)
            readReplyTo(addressOf(properties.getReplyTo(), sections, JmsMapping.REPLY_TO_TYPE), builder);
        if (properties.getGroupId() != null) readGroup(properties, builder);
        for (Map.Entry<String, Object> property : sections.applicationProperties.entrySet()) {
            if (property.getKey() == null)
                throw new Refusal(AmqpError.DECODE_ERROR, "received an application property with no name");
            Object value = JmsMapping.toJms(property.getValue());
            if (value != null || property.getValue() == null) builder.property(property.getKey(), value);
        }
        Shape shape = sections.body.writeTo(builder, sections.annotations.get(JmsMapping.MESSAGE_TYPE), properties);
        return new Arrival(
                builder.set(Field.AMQP_SECTIONS, sections.kept(shape)).build(),
                properties.getTo() == null
                        ? null
                        : addressOf(properties.getTo(), sections, JmsMapping.DESTINATION_TYPE));
    }

    /** Receivers take either of these for the sender's name, so a claim gives way to the user who signed in. */
    private Sections vouchedFor(Sections given) throws Refusal {
        Binary claimed = given.properties.getUserId();
        boolean claims = (claimed != null && claimed.getLength() > 0)
                || given.applicationProperties.containsKey(JmsMapping.USER_ID);
        if (!claims || user.equals(claimed)) return given;
        given.properties.setUserId(user);
        return new Sections(given.amended(), state);
    }

    private static Address addressOf(String text, Sections sections, Symbol annotation) {
        return Address.parse(text, Address.isTopicType(sections.annotations.get(annotation)));
    }

    private static void readTimes(Sections sections, MessageBuilder builder, long nowMillis) {
        Properties properties = sections.properties;
        if (sections.header.hasTimeToLive() && sections.header.getTimeToLive() > 0)
            builder.lifetimeMillis(sections.header.getTimeToLive());
        else if (properties.getAbsoluteExpiryTime() > 0)
            builder.lifetimeMillis(Math.max(1, properties.getAbsoluteExpiryTime() - nowMillis));
        if (properties.hasCreationTime()) builder.set(Field.JMS_TIMESTAMP, properties.getCreationTime());
        if (sections.annotations.get(JmsMapping.DELIVERY_TIME) instanceof Number time)
            builder.delayMillis(Math.max(nowMillis, time.longValue()) - nowMillis);
        else if (sections.annotations.get(JmsMapping.DELIVERY_DELAY) instanceof Number delay)
            builder.delayMillis(Math.max(0, delay.longValue()));
    }

    private void readIds(Properties properties, MessageBuilder builder) {
        byte[] msgId = asMqId(properties.getMessageId());
        builder.msgId(msgId == null || Ids.isNone(Ids.padded(msgId)) ? ids.next() : msgId);
        Object correlation = properties.getCorrelationId();
        byte[] correlId = correlation instanceof Binary ? asMqId(correlation) : null;
        if (correlId != null) builder.correlId(correlId);
        else if (correlation != null) builder.correlationText(JmsMapping.textOf(correlation));
    }

    private static byte @Nullable [] asMqId(@Nullable Object id) {
        if (id instanceof String text) return Ids.fromText(text);
        return id instanceof Binary binary && binary.getLength() <= Ids.LENGTH ? binary.asByteArray() : null;
    }

    /** An address that is no queue's name means nothing to the other front doors, so only AMQP receivers get it. */
    private static void readReplyTo(Address to, MessageBuilder builder) {
        if (to.isTopic()) builder.set(Field.JMS_REPLY_TO, to.uri());
        else if (!Names.check(to.name()).failed()
                && (to.queueManager().isEmpty()
                        || !Names.check(to.queueManager()).failed())) {
            builder.set(Field.REPLY_TO_Q, to.name()).set(Field.MSG_TYPE, Mqi.MQMT_REQUEST);
            if (!to.queueManager().isEmpty()) builder.set(Field.REPLY_TO_Q_MGR, to.queueManager());
        }
    }

    private static void readGroup(Properties properties, MessageBuilder builder) {
        String group = properties.getGroupId();
        int sequence = (int) properties.getGroupSequence();
        builder.property(JmsMapping.GROUP_ID, group)
                .set(
                        Field.GROUP_ID,
                        Objects.requireNonNullElse(
                                Ids.fromText(group), Arrays.copyOf(group.getBytes(UTF_8), Ids.LENGTH)))
                .set(Field.MSG_SEQ_NUMBER, Math.max(1, sequence))
                .set(Field.MSG_FLAGS, Mqi.MQMF_MSG_IN_GROUP);
        if (properties.hasGroupSequence()) builder.property(JmsMapping.GROUP_SEQ, sequence);
    }
}
