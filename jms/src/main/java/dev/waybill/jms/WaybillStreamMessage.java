package dev.waybill.jms;

import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.MessageBuilder;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Its body is a run of typed values. */
final class WaybillStreamMessage extends WaybillMessage implements StreamMessage {
    @FunctionalInterface
    private interface Conversion<T> {
        @Nullable
        T of(@Nullable Object value) throws JMSException;
    }

    private static final int BETWEEN_FIELDS = -1;

    private final List<@Nullable Object> fields = new ArrayList<>();
    private dev.waybill.protocol.@Nullable Message undecoded;
    private int next;

    /** How much of the next field {@link #readBytes} has given out. */
    private int bytesRead = BETWEEN_FIELDS;

    WaybillStreamMessage() {}

    WaybillStreamMessage(dev.waybill.protocol.Message received) {
        undecoded = received;
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return read(Conversions::toBoolean);
    }

    @Override
    public byte readByte() throws JMSException {
        return read(Conversions::toByte);
    }

    @Override
    public short readShort() throws JMSException {
        return read(Conversions::toShort);
    }

    @Override
    public char readChar() throws JMSException {
        return read(Conversions::toChar);
    }

    @Override
    public int readInt() throws JMSException {
        return read(Conversions::toInt);
    }

    @Override
    public long readLong() throws JMSException {
        return read(Conversions::toLong);
    }

    @Override
    public float readFloat() throws JMSException {
        return read(Conversions::toFloat);
    }

    @Override
    public double readDouble() throws JMSException {
        return read(Conversions::toDouble);
    }

    @Override
    public @Nullable String readString() throws JMSException {
        return readOrNull(Conversions::toText);
    }

    @Override
    public @Nullable Object readObject() throws JMSException {
        return readOrNull(Conversions::bodyValue);
    }

    @Override
    public int readBytes(byte[] target) throws JMSException {
        byte[] field = Conversions.toBytes(peek());
        int count = -1;
        if (field != null && bytesRead < field.length) {
            int from = Math.max(0, bytesRead);
            count = Math.min(target.length, field.length - from);
            System.arraycopy(field, from, target, 0, count);
            bytesRead = from + count;
        }
        // A call that fills the array leaves the field open, even at its end: only a short count says that it is over.
        if (count < target.length) {
            bytesRead = BETWEEN_FIELDS;
            next++;
        }
        return count;
    }

    @Override
    public void writeObject(@Nullable Object value) throws JMSException {
        checkWritable();
        fields.add(Conversions.bodyValue(value));
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeString(@Nullable String value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte[] value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        writeObject(Conversions.slice(value, offset, length));
    }

    @Override
    public void reset() {
        makeReadOnly();
        next = 0;
        bytesRead = BETWEEN_FIELDS;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        undecoded = null;
        fields.clear();
    }

    @Override
    Object body() throws JMSException {
        throw new MessageFormatException("a StreamMessage's body can only be read field by field");
    }

    @Override
    void writeBody(MessageBuilder builder, Descriptor descriptor) throws JMSException {
        Encoder body = new Encoder(128);
        fields().forEach(body::putValue);
        descriptor.markBody(builder, JmsBody.STREAM);
        builder.body(body.view().array(), 0, body.size());
    }

    private <T> T read(Conversion<T> toPrimitive) throws JMSException {
        return Objects.requireNonNull(readOrNull(toPrimitive));
    }

    /** A conversion that fails leaves the field to be read again. */
    private <T> @Nullable T readOrNull(Conversion<T> conversion) throws JMSException {
        Object field = peek();
        if (bytesRead != BETWEEN_FIELDS) throw new MessageFormatException("readBytes has not finished its field");
        T value = conversion.of(field);
        next++;
        return value;
    }

    private @Nullable Object peek() throws JMSException {
        checkReadable();
        if (next == fields().size()) throw new MessageEOFException("all " + next + " fields have been read");
        return fields.get(next);
    }

    private List<@Nullable Object> fields() throws JMSException {
        if (undecoded == null) return fields;
        try {
            fields.clear();
            for (Decoder body = new Decoder(undecoded.bodyView()); body.hasMore(); ) fields.add(body.getValue());
        } catch (MalformedException e) {
            throw Failures.badFormat("the body is not a stream", e);
        }
        undecoded = null;
        return fields;
    }
}
