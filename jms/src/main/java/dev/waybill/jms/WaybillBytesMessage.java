package dev.waybill.jms;

import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class WaybillBytesMessage extends WaybillMessage implements BytesMessage {
    private static final byte[] EMPTY = {};
    private static final int LITTLE_ENDIAN = 546;

    /** The body runs from {@link #start} to the position while it is written, and to the limit while it is read. */
    private ByteBuffer buffer;

    private int start;

    /** A received message whose Encoding has yet to be looked at, as only numbers need it. */
    private dev.waybill.protocol.@Nullable Message unordered;

    private boolean wroteNumbers;

    WaybillBytesMessage() {
        buffer = ByteBuffer.wrap(EMPTY);
    }

    WaybillBytesMessage(dev.waybill.protocol.Message received) {
        unordered = received;
        start = received.headerLength();
        buffer = ByteBuffer.wrap(received.encoded(), start, received.bodyLength());
    }

    @Override
    public long getBodyLength() throws JMSException {
        checkReadable();
        return length();
    }

    @Override
    public void reset() {
        buffer.limit(start + length()).position(start);
        makeReadOnly();
    }

    @Override
    public void clearBody() {
        super.clearBody();
        buffer = ByteBuffer.wrap(EMPTY);
        start = 0;
        unordered = null;
        wroteNumbers = false;
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return readByte() != 0;
    }

    @Override
    public byte readByte() throws JMSException {
        return reading(1).get();
    }

    @Override
    public int readUnsignedByte() throws JMSException {
        return Byte.toUnsignedInt(readByte());
    }

    @Override
    public short readShort() throws JMSException {
        return reading(Short.BYTES).getShort();
    }

    @Override
    public int readUnsignedShort() throws JMSException {
        return readChar();
    }

    @Override
    public char readChar() throws JMSException {
        return reading(Character.BYTES).getChar();
    }

    @Override
    public int readInt() throws JMSException {
        return reading(Integer.BYTES).getInt();
    }

    @Override
    public long readLong() throws JMSException {
        return reading(Long.BYTES).getLong();
    }

    @Override
    public float readFloat() throws JMSException {
        return reading(Float.BYTES).getFloat();
    }

    @Override
    public double readDouble() throws JMSException {
        return reading(Double.BYTES).getDouble();
    }

    @Override
    public String readUTF() throws JMSException {
        int at = reading(Short.BYTES).position();
        int length = Short.BYTES + (Byte.toUnsignedInt(buffer.get(at)) << 8 | Byte.toUnsignedInt(buffer.get(at + 1)));
        try {
            String text =
                    new DataInputStream(new ByteArrayInputStream(reading(length).array(), at, length)).readUTF();
            buffer.position(at + length);
            return text;
        } catch (IOException e) {
            throw Failures.badFormat("the bytes are not a string", e);
        }
    }

    @Override
    public int readBytes(byte[] target) throws JMSException {
        return readBytes(target, target.length);
    }

    @Override
    public int readBytes(byte[] target, int length) throws JMSException {
        checkReadable();
        Objects.checkFromIndexSize(0, length, target.length);
        if (!buffer.hasRemaining()) return -1;
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, 0, count);
        return count;
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writeByte((byte) (value ? 1 : 0));
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writing(1).put(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writingNumber(Short.BYTES).putShort(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writingNumber(Character.BYTES).putChar(value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writingNumber(Integer.BYTES).putInt(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writingNumber(Long.BYTES).putLong(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writingNumber(Float.BYTES).putFloat(value);
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writingNumber(Double.BYTES).putDouble(value);
    }

    @Override
    public void writeUTF(String value) throws JMSException {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            new DataOutputStream(encoded).writeUTF(value);
        } catch (IOException e) {
            throw Failures.badFormat("the string is too long for writeUTF", e);
        }
        writeBytes(encoded.toByteArray());
    }

    @Override
    public void writeBytes(byte[] value) throws JMSException {
        writeBytes(value, 0, value.length);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        checkWritable();
        Objects.checkFromIndexSize(offset, length, value.length);
        // A whole body in one call is usual, and a copy is quicker than a new buffer that is first filled with zeros.
        if (buffer.position() == 0 && length > buffer.capacity())
            buffer = ByteBuffer.wrap(Arrays.copyOfRange(value, offset, offset + length))
                    .order(buffer.order())
                    .position(length);
        else writing(length).put(value, offset, length);
    }

    @Override
    public void writeObject(Object value) throws JMSException {
        Objects.requireNonNull(value, "a BytesMessage cannot hold null");
        switch (value) {
            case byte[] v -> writeBytes(v);
            case String v -> writeUTF(v);
            case Boolean v -> writeBoolean(v);
            case Byte v -> writeByte(v);
            case Short v -> writeShort(v);
            case Character v -> writeChar(v);
            case Integer v -> writeInt(v);
            case Long v -> writeLong(v);
            case Float v -> writeFloat(v);
            case Double v -> writeDouble(v);
            default -> throw Conversions.notABodyValue(value);
        }
    }

    @Override
    @Nullable
    Object body() {
        reset();
        return length() == 0 ? null : Arrays.copyOfRange(buffer.array(), start, buffer.limit());
    }

    @Override
    void writeBody(MessageBuilder builder, Descriptor descriptor) throws JMSException {
        builder.body(buffer.array(), start, length());
        if (descriptor == Descriptor.USUAL && !wroteNumbers) return;
        int encoding = descriptor.encoding();
        // Numbers that are already written keep their order, and the descriptor must tell the truth about it.
        if (wroteNumbers && !Ccsid.orderOf(encoding).equals(buffer.order()))
            encoding = buffer.order().equals(ByteOrder.BIG_ENDIAN) ? Ccsid.BIG_ENDIAN : LITTLE_ENDIAN;
        String format = descriptor.format(Mqi.MQFMT_NONE);
        if (format.equals(Mqi.MQFMT_STRING)) descriptor.markBody(builder, JmsBody.BYTES);
        descriptor.describeBody(builder, format, encoding);
    }

    private int length() {
        return (isReadOnly() ? buffer.limit() : buffer.position()) - start;
    }

    private ByteBuffer reading(int length) throws JMSException {
        checkReadable();
        if (unordered != null && length > 1) {
            buffer.order(Ccsid.orderOf(unordered.get(Field.ENCODING, Ccsid.BIG_ENDIAN)));
            unordered = null;
        }
        if (buffer.remaining() >= length) return buffer;
        throw new MessageEOFException(length + " bytes are needed, and " + buffer.remaining() + " remain");
    }

    /** The first number settles the byte order, from JMS_IBM_Encoding as it then is. */
    private ByteBuffer writingNumber(int length) throws JMSException {
        ByteBuffer target = writing(length);
        if (!wroteNumbers && reserved(DescriptorProperties.ENCODING) instanceof Integer encoding)
            target.order(Ccsid.orderOf(encoding));
        wroteNumbers = true;
        return target;
    }

    private ByteBuffer writing(int length) throws JMSException {
        checkWritable();
        if (buffer.remaining() < length) {
            int needed = Math.addExact(buffer.position(), length);
            buffer = ByteBuffer.allocate(Math.max(needed, Math.max(32, 2 * buffer.capacity())))
                    .order(buffer.order())
                    .put(buffer.flip());
        }
        return buffer;
    }
}
