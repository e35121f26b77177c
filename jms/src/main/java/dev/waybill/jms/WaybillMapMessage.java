package dev.waybill.jms;

import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.MessageBuilder;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Its body is each entry's name and then its typed value. */
final class WaybillMapMessage extends WaybillMessage implements MapMessage {
    private final Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    private dev.waybill.protocol.@Nullable Message undecoded;

    WaybillMapMessage() {}

    WaybillMapMessage(dev.waybill.protocol.Message received) {
        undecoded = received;
    }

    @Override
    public @Nullable Object getObject(String name) throws JMSException {
        return Conversions.bodyValue(entries().get(name));
    }

    @Override
    public void setObject(String name, @Nullable Object value) throws JMSException {
        checkWritable();
        entries.put(Conversions.checkName(name), Conversions.bodyValue(value));
    }

    @Override
    public boolean itemExists(String name) throws JMSException {
        return entries().containsKey(name);
    }

    @Override
    public Enumeration<String> getMapNames() throws JMSException {
        return Collections.enumeration(List.copyOf(entries().keySet()));
    }

    @Override
    public boolean getBoolean(String name) throws JMSException {
        return Conversions.toBoolean(getObject(name));
    }

    @Override
    public byte getByte(String name) throws JMSException {
        return Conversions.toByte(getObject(name));
    }

    @Override
    public short getShort(String name) throws JMSException {
        return Conversions.toShort(getObject(name));
    }

    @Override
    public char getChar(String name) throws JMSException {
        return Conversions.toChar(getObject(name));
    }

    @Override
    public int getInt(String name) throws JMSException {
        return Conversions.toInt(getObject(name));
    }

    @Override
    public long getLong(String name) throws JMSException {
        return Conversions.toLong(getObject(name));
    }

    @Override
    public float getFloat(String name) throws JMSException {
        return Conversions.toFloat(getObject(name));
    }

    @Override
    public double getDouble(String name) throws JMSException {
        return Conversions.toDouble(getObject(name));
    }

    @Override
    public @Nullable String getString(String name) throws JMSException {
        return Conversions.toText(getObject(name));
    }

    @Override
    public byte @Nullable [] getBytes(String name) throws JMSException {
        return Conversions.toBytes(getObject(name));
    }

    @Override
    public void setBoolean(String name, boolean value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setByte(String name, byte value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setShort(String name, short value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setChar(String name, char value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setInt(String name, int value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setLong(String name, long value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setFloat(String name, float value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setDouble(String name, double value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setString(String name, @Nullable String value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte @Nullable [] value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte[] value, int offset, int length) throws JMSException {
        setObject(name, Conversions.slice(value, offset, length));
    }

    @Override
    public void clearBody() {
        super.clearBody();
        undecoded = null;
        entries.clear();
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        for (String name : entries().keySet()) copy.put(name, getObject(name));
        return copy.isEmpty() ? null : copy;
    }

    @Override
    void writeBody(MessageBuilder builder, Descriptor descriptor) throws JMSException {
        Encoder body = new Encoder(128);
        entries().forEach((name, value) -> body.putString(name).putValue(value));
        descriptor.markBody(builder, JmsBody.MAP);
        builder.body(body.view().array(), 0, body.size());
    }

    private Map<String, @Nullable Object> entries() throws JMSException {
        if (undecoded == null) return entries;
        try {
            for (Decoder body = new Decoder(undecoded.bodyView()); body.hasMore(); )
                entries.put(body.getString(), body.getValue());
        } catch (MalformedException e) {
            throw Failures.badFormat("the body is not a map", e);
        }
        undecoded = null;
        return entries;
    }
}
