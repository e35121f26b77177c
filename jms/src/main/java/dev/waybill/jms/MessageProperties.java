package dev.waybill.jms;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.MessageBuilder;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The property half of a message. Those of a received message are read in place, and a map is made only to set one. */
abstract class MessageProperties implements Message {
    /** Set while the properties are a delivery's, and so read-only. */
    private @Nullable Delivery delivered;

    private @Nullable Map<String, @Nullable Object> properties;

    /** Spares most messages a search for properties that belong in the descriptor. */
    private boolean anyReserved;

    final void readPropertiesFrom(Delivery delivery) {
        delivered = delivery;
    }

    /** Writes the application's own properties, and returns what the rest ask for. */
    final Descriptor writeProperties(MessageBuilder builder, DestinationOptions to) {
        Map<String, @Nullable Object> all = properties;
        boolean reserved = anyReserved;
        if (delivered != null) {
            all = delivered.message().properties();
            reserved = DescriptorProperties.addUnusual(delivered.message(), all);
        }
        if (all != null && !to.plain()) {
            for (var property : all.entrySet()) {
                if (!reserved || !DescriptorProperties.isOnlyInDescriptor(property.getKey()))
                    builder.property(property.getKey(), property.getValue());
            }
        }
        return !reserved && to.isNone() ? Descriptor.USUAL : new Descriptor(all == null ? Map.of() : all, to);
    }

    /** A property that the application has set for the descriptor. */
    final @Nullable Object reserved(String name) {
        return anyReserved && properties != null ? properties.get(name) : null;
    }

    private static boolean isReserved(String name) {
        return name.startsWith("JMS");
    }

    final boolean asksToBeRetained() {
        Object retain = reserved(DescriptorProperties.RETAIN);
        return retain != null && ("1".equals(retain.toString()) || Boolean.parseBoolean(retain.toString()));
    }

    final Set<String> propertyNames() {
        if (delivered == null) return properties == null ? Set.of() : new LinkedHashSet<>(properties.keySet());
        Set<String> names = new LinkedHashSet<>(delivered.message().properties().keySet());
        DescriptorProperties.addNames(delivered.message(), names);
        return names;
    }

    @Override
    public final void clearProperties() {
        delivered = null;
        properties = null;
        anyReserved = false;
    }

    @Override
    public final boolean propertyExists(String name) {
        return getObjectProperty(name) != null
                || (name != null && propertyNames().contains(name));
    }

    @Override
    public final Enumeration<String> getPropertyNames() {
        return Collections.enumeration(propertyNames());
    }

    @Override
    public final @Nullable Object getObjectProperty(@Nullable String name) {
        if (delivered == null || name == null) return properties == null ? null : properties.get(name);
        return isReserved(name)
                ? DescriptorProperties.read(delivered, name)
                : delivered.message().property(name);
    }

    @Override
    public final void setObjectProperty(String name, @Nullable Object value) throws JMSException {
        Conversions.checkName(name);
        if (delivered != null) {
            throw new MessageNotWriteableException(
                    "a received message's properties are read-only until clearProperties");
        }
        if (value != null && !Conversions.isPropertyValue(value)) {
            throw new MessageFormatException(
                    "property " + name + " must be a boolean, a primitive number or a String, not a "
                            + value.getClass().getName());
        }
        if (properties == null) properties = new LinkedHashMap<>();
        properties.put(name, value);
        anyReserved |= isReserved(name);
    }

    @Override
    public final boolean getBooleanProperty(String name) throws JMSException {
        return Conversions.toBoolean(getObjectProperty(name));
    }

    @Override
    public final byte getByteProperty(String name) throws JMSException {
        return Conversions.toByte(getObjectProperty(name));
    }

    @Override
    public final short getShortProperty(String name) throws JMSException {
        return Conversions.toShort(getObjectProperty(name));
    }

    @Override
    public final int getIntProperty(String name) throws JMSException {
        return Conversions.toInt(getObjectProperty(name));
    }

    @Override
    public final long getLongProperty(String name) throws JMSException {
        return Conversions.toLong(getObjectProperty(name));
    }

    @Override
    public final float getFloatProperty(String name) throws JMSException {
        return Conversions.toFloat(getObjectProperty(name));
    }

    @Override
    public final double getDoubleProperty(String name) throws JMSException {
        return Conversions.toDouble(getObjectProperty(name));
    }

    @Override
    public final @Nullable String getStringProperty(String name) throws JMSException {
        return Conversions.toText(getObjectProperty(name));
    }

    @Override
    public final void setBooleanProperty(String name, boolean value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public final void setByteProperty(String name, byte value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public final void setShortProperty(String name, short value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public final void setIntProperty(String name, int value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public final void setLongProperty(String name, long value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public final void setFloatProperty(String name, float value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public final void setDoubleProperty(String name, double value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public final void setStringProperty(String name, @Nullable String value) throws JMSException {
        setObjectProperty(name, value);
    }
}
