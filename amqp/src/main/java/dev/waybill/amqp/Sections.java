package dev.waybill.amqp;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Limits;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.ProtonBufferAllocator;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBufferAllocator;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.DecoderState;
import org.apache.qpid.protonj2.codec.Encoder;
import org.apache.qpid.protonj2.codec.TypeDecoder;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.AmqpSequence;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.DeliveryAnnotations;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.jspecify.annotations.Nullable;

/** The sections of an AMQP message that has arrived, checked, and decoded as far as the mapping needs. */
final class Sections {
    private static final List<Class<?>> ORDER = List.of(
            Header.class,
            DeliveryAnnotations.class,
            MessageAnnotations.class,
            Properties.class,
            ApplicationProperties.class,
            Data.class,
            AmqpSequence.class,
            AmqpValue.class,
            Footer.class);
    private static final int FIRST_KEPT = ORDER.indexOf(MessageAnnotations.class);
    private static final int PROPERTIES = ORDER.indexOf(Properties.class);
    private static final int FIRST_BODY = ORDER.indexOf(Data.class);
    private static final int FOOTER = ORDER.indexOf(Footer.class);

    final BodyReader body;
    Header header = new Header();
    Properties properties = new Properties();
    Map<Symbol, Object> annotations = Map.of();
    Map<String, Object> applicationProperties = Map.of();

    @Nullable
    Object value;

    private final byte[] payload;
    private int keptAt;
    private int propertiesAt;
    private int propertiesEnd;
    private int bodyAt;
    private int footerAt;

    Sections(byte[] payload, DecoderState state) throws Refusal {
        this.payload = payload;
        body = new BodyReader(payload);
        try {
            read(state);
        } catch (RuntimeException e) {
            throw new Refusal(AmqpError.DECODE_ERROR, "received a malformed message: " + e.getMessage());
        } finally {
            state.reset();
        }
    }

    /** What {@link Field#AMQP_SECTIONS} holds. */
    byte[] kept(Shape shape) {
        int before = (shape == Shape.KEPT ? footerAt : bodyAt) - keptAt;
        return ByteBuffer.allocate(Shape.PREFIX_BYTES + before + payload.length - footerAt)
                .put(shape.code())
                .putInt(before)
                .put(payload, keptAt, before)
                .put(payload, footerAt, payload.length - footerAt)
                .array();
    }

    /** The message again, with {@link #properties} as they now are and all else as it came. */
    byte[] amended() {
        ProtonBuffer section = ProtonBufferAllocator.defaultAllocator().allocate();
        Encoder encoder = CodecFactory.getEncoder();
        encoder.writeObject(section, encoder.newEncoderState(), properties);
        int length = section.getReadableBytes();
        int after = payload.length - propertiesEnd;
        byte[] whole = Arrays.copyOf(payload, propertiesAt + length + after);
        section.readBytes(whole, propertiesAt, length);
        System.arraycopy(payload, propertiesEnd, whole, propertiesAt + length, after);
        return whole;
    }

    private void read(DecoderState state) throws Refusal {
        ProtonBuffer in = ProtonByteArrayBufferAllocator.wrapped(payload).convertToReadOnly();
        Extent extent = new Extent(payload);
        for (int at = 0, end, last = -1; at < payload.length; at = end) {
            end = extent.endOfValue(at);
            TypeDecoder<?> decoder = state.getDecoder().readNextTypeDecoder(in.setReadOffset(at), state);
            int rank = ORDER.indexOf(decoder.getTypeClass());
            boolean isBody = rank >= FIRST_BODY && rank < FOOTER;
            if (rank < 0 || rank < last || (rank == last && !isBody))
                throw new Refusal(
                        AmqpError.DECODE_ERROR, "received a message whose sections are unknown or out of order");
            last = rank;
            if (rank < FIRST_KEPT) keptAt = end;
            if (rank < PROPERTIES) propertiesAt = end;
            if (rank <= PROPERTIES) propertiesEnd = end;
            if (rank < FIRST_BODY) bodyAt = end;
            if (rank < FOOTER) footerAt = end;
            if (isBody) {
                if (body.add(decoder.getTypeClass(), at, in.getReadOffset(), end, extent.isDecodable()))
                    readValue(in, state);
            } else if (end - at > Limits.MAX_HEADER_BYTES || (rank != FOOTER && !extent.isDecodable())) {
                throw new Refusal(
                        LinkError.MESSAGE_SIZE_EXCEEDED,
                        "the properties or annotations are too long; move data into the body");
            } else if (rank != FOOTER) note(decoder.readValue(in, state));
        }
    }

    private void readValue(ProtonBuffer in, DecoderState state) {
        value = state.getDecoder().readObject(in, state);
        body.decoded(value);
    }

    private void note(Object section) {
        switch (section) {
            case Header given -> header = given;
            case Properties given -> properties = given;
            case MessageAnnotations given when given.getValue() != null -> annotations = given.getValue();
            case ApplicationProperties given when given.getValue() != null -> applicationProperties = given.getValue();
            default -> {}
        }
    }
}
