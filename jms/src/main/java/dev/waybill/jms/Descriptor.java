package dev.waybill.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a message's JMSX and JMS_IBM properties, and its destination's options, ask of the message descriptor. */
final class Descriptor {
    /** Asks for nothing. */
    static final Descriptor USUAL = new Descriptor(Map.of(), DestinationOptions.NONE);

    private static final int FORMAT_LENGTH = 8;

    private final Map<String, @Nullable Object> properties;
    private final DestinationOptions to;

    Descriptor(Map<String, @Nullable Object> properties, DestinationOptions to) {
        this.properties = properties;
        this.to = to;
    }

    int encoding() throws JMSException {
        return number(DescriptorProperties.ENCODING, to.encoding() > 0 ? to.encoding() : Ccsid.BIG_ENDIAN);
    }

    /** The property may be a CCSID, or the name of a Java character set. */
    int ccsid() throws JMSException {
        Object value = properties.get(DescriptorProperties.CHARACTER_SET);
        if (!(value instanceof String name) || name.matches("\\d+"))
            return number(DescriptorProperties.CHARACTER_SET, to.ccsid() > 0 ? to.ccsid() : Ccsid.UTF_8);
        try {
            Integer ccsid = name.equals(UTF_8.name()) ? Integer.valueOf(Ccsid.UTF_8) : Ccsid.of(Charset.forName(name));
            if (ccsid != null) return ccsid;
        } catch (IllegalArgumentException unknown) {
            throw Failures.badFormat(DescriptorProperties.CHARACTER_SET + " is no character set", unknown);
        }
        throw new MessageFormatException("the character set " + name + " has no CCSID");
    }

    String format(String usual) throws JMSException {
        String format = Objects.toString(properties.get(DescriptorProperties.FORMAT), "")
                .stripTrailing();
        if (format.length() > FORMAT_LENGTH)
            throw new MessageFormatException("a Format has at most 8 characters, and '" + format + "' has more");
        return format.isEmpty() ? usual : format;
    }

    /** Says which kind of body this is, where the Format cannot. */
    void markBody(MessageBuilder builder, byte kind) {
        if (!to.plain() || kind == JmsBody.MAP || kind == JmsBody.STREAM) builder.set(Field.JMS_BODY, kind);
    }

    /** Says how a body of text or bytes is to be read. */
    void describeBody(MessageBuilder builder, String format, int encoding) throws JMSException {
        if (!format.isEmpty()) builder.set(Field.FORMAT, format);
        int ccsid = ccsid();
        if (ccsid != Ccsid.UTF_8) builder.set(Field.CODED_CHAR_SET_ID, ccsid);
        if (encoding != Ccsid.BIG_ENDIAN) builder.set(Field.ENCODING, encoding);
    }

    /** Writes the fields that do not concern the body. */
    void writeTo(MessageBuilder builder, boolean hasReplyTo) throws JMSException {
        int usualType = hasReplyTo ? Mqi.MQMT_REQUEST : Mqi.MQMT_DATAGRAM;
        int type = properties.isEmpty() ? usualType : number(DescriptorProperties.MSG_TYPE, usualType);
        // Frameworks copy a request's properties to its reply.
        if (type == Mqi.MQMT_REQUEST) type = usualType;
        if (type != Mqi.MQMT_DATAGRAM) builder.set(Field.MSG_TYPE, type);
        if (properties.isEmpty()) return;
        int feedback = number(DescriptorProperties.FEEDBACK, Mqi.MQFB_NONE);
        if (feedback != Mqi.MQFB_NONE) builder.set(Field.FEEDBACK, feedback);
        builder.report(report());
        Object group = properties.get(DescriptorProperties.GROUP_ID);
        if (group != null) writeGroup(builder, group.toString());
    }

    private int report() throws JMSException {
        int report = Mqi.MQRO_NONE;
        for (var option : DescriptorProperties.REPORTS.entrySet()) {
            int bits = number(option.getKey(), 0);
            if ((bits & ~option.getValue()) != 0)
                throw new MessageFormatException(option.getKey() + " must be one of its MQRO_ values, not " + bits);
            report |= bits;
        }
        return report;
    }

    private void writeGroup(MessageBuilder builder, String group) throws JMSException {
        boolean last = Conversions.toBoolean(properties.get(DescriptorProperties.LAST_IN_GROUP));
        builder.set(Field.GROUP_ID, Headers.idOf(group))
                .set(Field.MSG_SEQ_NUMBER, number(DescriptorProperties.GROUP_SEQ, 1))
                .set(Field.MSG_FLAGS, DescriptorProperties.IN_GROUP | (last ? DescriptorProperties.ENDS_GROUP : 0));
    }

    private int number(String name, int ifAbsent) throws JMSException {
        Object value = properties.get(name);
        try {
            return value == null ? ifAbsent : Conversions.toInt(value);
        } catch (NumberFormatException | MessageFormatException e) {
            throw Failures.badFormat(name + " must be an int", e);
        }
    }
}
