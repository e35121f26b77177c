package dev.waybill.jms;

import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MessageBuilder;
import jakarta.jms.JMSException;
import jakarta.jms.ObjectMessage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Its body is the object in Java's serialized form, or nothing for null. */
final class WaybillObjectMessage extends WaybillMessage implements ObjectMessage {
    private static final byte[] EMPTY = {};

    private byte[] serialized = EMPTY;

    /** Null for an object that this application set itself. */
    private @Nullable ObjectFilter filter;

    WaybillObjectMessage() {}

    WaybillObjectMessage(dev.waybill.protocol.Message received, ObjectFilter filter) {
        this.serialized = received.body();
        this.filter = filter;
    }

    @Override
    public void setObject(@Nullable Serializable object) throws JMSException {
        checkWritable();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException e) {
            throw Failures.badFormat("the object cannot be serialized", e);
        }
        serialized = object == null ? EMPTY : bytes.toByteArray();
    }

    @Override
    public @Nullable Serializable getObject() throws JMSException {
        if (serialized.length == 0) return null;
        List<String> refusals = new ArrayList<>();
        try (ObjectInputStream in = new ApplicationObjects(serialized)) {
            if (filter != null) {
                in.setObjectInputFilter(ObjectInputFilter.merge(
                        filter.forBody(serialized.length, refusals::add), in.getObjectInputFilter()));
            }
            return (Serializable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            throw Failures.badFormat(refusals.isEmpty() ? "the object cannot be deserialized" : refusals.get(0), e);
        }
    }

    @Override
    public void clearBody() {
        super.clearBody();
        serialized = EMPTY;
        filter = null;
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        return getObject();
    }

    @Override
    void writeBody(MessageBuilder builder, Descriptor descriptor) {
        descriptor.markBody(builder, JmsBody.OBJECT);
        builder.body(serialized);
    }

    /** In a container, the application's classes are seen only by the thread's context class loader. */
    private static final class ApplicationObjects extends ObjectInputStream {
        ApplicationObjects(byte[] serialized) throws IOException {
            super(new ByteArrayInputStream(serialized));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(
                        type.getName(), false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException e) {
                return super.resolveClass(type);
            }
        }
    }
}
