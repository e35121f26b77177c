package dev.waybill.jms;

import static dev.waybill.jms.Failures.call;
import static dev.waybill.jms.Failures.callOrNull;
import static dev.waybill.jms.Failures.run;

import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import java.io.Serializable;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class SimplifiedProducer implements JMSProducer {
    private final WaybillContext context;

    /** Holds the headers and properties that each message is given. */
    private final WaybillMessage template = new WaybillMessage();

    private SendOptions options = SendOptions.DEFAULT;
    private @Nullable CompletionListener async;
    private boolean disableMessageId;
    private boolean disableTimestamp;

    SimplifiedProducer(WaybillContext context) {
        this.context = context;
    }

    @Override
    public JMSProducer send(Destination to, @Nullable Message message) {
        if (message == null) throw new MessageFormatRuntimeException("the message is null");
        return after(() -> {
            for (String name : template.propertyNames())
                message.setObjectProperty(name, template.getObjectProperty(name));
            if (getJMSCorrelationID() != null) message.setJMSCorrelationID(getJMSCorrelationID());
            if (getJMSType() != null) message.setJMSType(getJMSType());
            if (getJMSReplyTo() != null) message.setJMSReplyTo(getJMSReplyTo());
            context.producer().put(to, message, options, async);
        });
    }

    @Override
    public JMSProducer send(Destination to, @Nullable String body) {
        return send(to, context.createTextMessage(body));
    }

    @Override
    public JMSProducer send(Destination to, @Nullable Serializable body) {
        return send(to, context.createObjectMessage(body));
    }

    @Override
    public JMSProducer send(Destination to, @Nullable Map<String, Object> body) {
        MapMessage message = context.createMapMessage();
        if (body != null) body.forEach((name, value) -> run(() -> message.setObject(name, value)));
        return send(to, message);
    }

    @Override
    public JMSProducer send(Destination to, byte @Nullable [] body) {
        BytesMessage message = context.createBytesMessage();
        if (body != null) run(() -> message.writeBytes(body));
        return send(to, message);
    }

    @Override
    public JMSProducer setDisableMessageID(boolean hint) {
        disableMessageId = hint;
        return this;
    }

    @Override
    public boolean getDisableMessageID() {
        return disableMessageId;
    }

    @Override
    public JMSProducer setDisableMessageTimestamp(boolean hint) {
        disableTimestamp = hint;
        return this;
    }

    @Override
    public boolean getDisableMessageTimestamp() {
        return disableTimestamp;
    }

    @Override
    public JMSProducer setDeliveryMode(int deliveryMode) {
        return after(() -> options = options.withDeliveryMode(deliveryMode));
    }

    @Override
    public int getDeliveryMode() {
        return options.deliveryMode();
    }

    @Override
    public JMSProducer setPriority(int priority) {
        return after(() -> options = options.withPriority(priority));
    }

    @Override
    public int getPriority() {
        return options.priority();
    }

    @Override
    public JMSProducer setTimeToLive(long timeToLive) {
        return after(() -> options = options.withTimeToLive(timeToLive));
    }

    @Override
    public long getTimeToLive() {
        return options.timeToLive();
    }

    @Override
    public JMSProducer setDeliveryDelay(long deliveryDelay) {
        return after(() -> options = options.withDelay(deliveryDelay));
    }

    @Override
    public long getDeliveryDelay() {
        return options.delay();
    }

    @Override
    public JMSProducer setAsync(@Nullable CompletionListener listener) {
        async = listener;
        return this;
    }

    @Override
    public @Nullable CompletionListener getAsync() {
        return async;
    }

    @Override
    public JMSProducer setProperty(String name, boolean value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, byte value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, short value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, int value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, long value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, float value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, double value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable String value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable Object value) {
        return after(() -> template.setObjectProperty(name, value));
    }

    @Override
    public JMSProducer clearProperties() {
        return after(template::clearProperties);
    }

    @Override
    public boolean propertyExists(String name) {
        return template.propertyExists(name);
    }

    @Override
    public boolean getBooleanProperty(String name) {
        return call(() -> template.getBooleanProperty(name));
    }

    @Override
    public byte getByteProperty(String name) {
        return call(() -> template.getByteProperty(name));
    }

    @Override
    public short getShortProperty(String name) {
        return call(() -> template.getShortProperty(name));
    }

    @Override
    public int getIntProperty(String name) {
        return call(() -> template.getIntProperty(name));
    }

    @Override
    public long getLongProperty(String name) {
        return call(() -> template.getLongProperty(name));
    }

    @Override
    public float getFloatProperty(String name) {
        return call(() -> template.getFloatProperty(name));
    }

    @Override
    public double getDoubleProperty(String name) {
        return call(() -> template.getDoubleProperty(name));
    }

    @Override
    public @Nullable String getStringProperty(String name) {
        return callOrNull(() -> template.getStringProperty(name));
    }

    @Override
    public @Nullable Object getObjectProperty(String name) {
        return template.getObjectProperty(name);
    }

    @Override
    public Set<String> getPropertyNames() {
        return Collections.unmodifiableSet(new AbstractSet<>() {
            @Override
            public Iterator<String> iterator() {
                return template.propertyNames().iterator();
            }

            @Override
            public int size() {
                return template.propertyNames().size();
            }
        });
    }

    @Override
    public JMSProducer setJMSCorrelationIDAsBytes(byte @Nullable [] id) {
        return after(() -> template.setJMSCorrelationIDAsBytes(id));
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() {
        return template.getJMSCorrelationIDAsBytes();
    }

    @Override
    public JMSProducer setJMSCorrelationID(@Nullable String id) {
        return after(() -> template.setJMSCorrelationID(id));
    }

    @Override
    public @Nullable String getJMSCorrelationID() {
        return template.getJMSCorrelationID();
    }

    @Override
    public JMSProducer setJMSType(@Nullable String type) {
        return after(() -> template.setJMSType(type));
    }

    @Override
    public @Nullable String getJMSType() {
        return template.getJMSType();
    }

    @Override
    public JMSProducer setJMSReplyTo(@Nullable Destination replyTo) {
        return after(() -> template.setJMSReplyTo(replyTo));
    }

    @Override
    public @Nullable Destination getJMSReplyTo() {
        return template.getJMSReplyTo();
    }

    private JMSProducer after(Failures.Action action) {
        run(action);
        return this;
    }
}
