package dev.waybill.benchmarks;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Writes and checks bodies: a sequence number, random bytes and a CRC32C. For one thread. */
final class Payload {
    private final byte[] bytes;
    private final ByteBuffer view;
    private final CRC32C crc = new CRC32C();
    private final int crcOffset;

    Payload(int size) {
        bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        view = ByteBuffer.wrap(bytes);
        crcOffset = size - Integer.BYTES;
    }

    /** Good until the next call. */
    byte[] body(int sequence) {
        view.putInt(0, sequence);
        view.putInt(crcOffset, checksum());
        return bytes;
    }

    BytesMessage write(Session session, int sequence) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body(sequence));
        return message;
    }

    /** Returns the sequence number of an intact message. */
    int read(@Nullable Message message) throws JMSException {
        if (message == null) throw new IllegalStateException("an expected message did not arrive");
        return sequence(message instanceof BytesMessage body
                && body.getBodyLength() == bytes.length
                && body.readBytes(bytes) == bytes.length);
    }

    int read(byte[] body) {
        view.put(0, body, 0, Math.min(body.length, bytes.length));
        return sequence(body.length == bytes.length);
    }

    private int sequence(boolean whole) {
        if (!whole || view.getInt(crcOffset) != checksum())
            throw new IllegalStateException("a message arrived damaged");
        return view.getInt(0);
    }

    /** Reads a message that was asked for by name. */
    void expect(@Nullable Message message, int sequence) throws JMSException {
        int found = read(message);
        if (found != sequence) throw new IllegalStateException("message " + found + " arrived in place of " + sequence);
    }

    private int checksum() {
        crc.reset();
        crc.update(bytes, 0, crcOffset);
        return (int) crc.getValue();
    }
}
