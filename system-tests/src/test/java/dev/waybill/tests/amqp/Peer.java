package dev.waybill.tests.amqp;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.Principal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.ProtonBufferAllocator;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBufferAllocator;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.DecoderState;
import org.apache.qpid.protonj2.engine.Connection;
import org.apache.qpid.protonj2.engine.Engine;
import org.apache.qpid.protonj2.engine.EngineFactory;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Link;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.engine.Session;
import org.apache.qpid.protonj2.engine.impl.ProtonDeliveryTagGenerator;
import org.apache.qpid.protonj2.engine.sasl.client.SaslAuthenticator;
import org.apache.qpid.protonj2.engine.sasl.client.SaslCredentialsProvider;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.transport.DeliveryState;

/** A client that says exactly what a test tells it to, and reads only when asked. */
final class Peer implements AutoCloseable {
    final Connection connection;
    final Session session;
    /** All that it has written. */
    final ByteArrayOutputStream said = new ByteArrayOutputStream();

    private final Socket socket;
    private final Engine engine = EngineFactory.PROTON.createEngine();
    private final ArrayDeque<IncomingDelivery> arrived = new ArrayDeque<>();
    private int links;

    Peer(InetSocketAddress address, String token) throws IOException {
        socket = new Socket(address.getAddress(), address.getPort());
        socket.setSoTimeout((int) AmqpFixture.PATIENCE);
        socket.setTcpNoDelay(true);
        engine.outputConsumer(frame -> write(bytesOf(frame)));
        engine.saslDriver().client().setListener(new SaslAuthenticator(new SaslCredentialsProvider() {
            @Override
            public String vhost() {
                return null;
            }

            @Override
            public String username() {
                return "admin";
            }

            @Override
            public String password() {
                return token;
            }

            @Override
            public Principal localPrincipal() {
                return null;
            }
        }));
        connection = engine.start().setContainerId("peer").open();
        until(connection::isRemotelyOpen);
        session = connection.session().open();
        until(session::isRemotelyOpen);
    }

    static byte[] bytesOf(ProtonBuffer buffer) {
        byte[] bytes = new byte[buffer.getReadableBytes()];
        buffer.readBytes(bytes, 0, bytes.length);
        return bytes;
    }

    static byte[] encode(Object... sections) {
        ProtonBuffer out = ProtonBufferAllocator.defaultAllocator().allocate();
        for (Object section : sections)
            CodecFactory.getEncoder().writeObject(out, CodecFactory.getEncoder().newEncoderState(), section);
        return bytesOf(out);
    }

    /** The message's text, and its delivery count. */
    static String read(IncomingDelivery delivery) {
        DecoderState state = CodecFactory.getDecoder().newDecoderState();
        ProtonBuffer in = delivery.readAll();
        Header header = (Header) state.getDecoder().readObject(in, state);
        while (true) {
            if (state.getDecoder().readObject(in, state) instanceof AmqpValue<?> body)
                return body.getValue() + "" + header.getDeliveryCount();
        }
    }

    void write(byte[] bytes) {
        said.writeBytes(bytes);
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void until(BooleanSupplier done) throws IOException {
        byte[] chunk = new byte[1 << 16];
        while (!done.getAsBoolean()) {
            int length = socket.getInputStream().read(chunk);
            if (length < 0) throw new EOFException();
            engine.ingest(ProtonBufferAllocator.defaultAllocator().copy(chunk, 0, length));
        }
    }

    Sender sender(String address) throws IOException {
        return sender(link -> link.setTarget(new Target().setAddress(address)));
    }

    Sender sender(UnaryOperator<Sender> targeting) throws IOException {
        Sender sender = targeting
                .apply(session.sender("link" + links++))
                .setSource(new Source())
                .setDeliveryTagGenerator(ProtonDeliveryTagGenerator.BUILTIN.SEQUENTIAL.createGenerator())
                .open();
        until(() -> sender.isSendable() || sender.isRemotelyClosed());
        return sender;
    }

    DeliveryState send(Sender on, byte[] payload) throws IOException {
        return send(on, null, payload);
    }

    DeliveryState send(Sender on, DeliveryState state, byte[] payload) throws IOException {
        OutgoingDelivery delivery =
                on.next().disposition(state).writeBytes(ProtonByteArrayBufferAllocator.wrapped(payload));
        until(() -> delivery.isRemotelySettled() || on.isRemotelyClosed());
        return delivery.getRemoteState();
    }

    Receiver receiver(String address, int credit) throws IOException {
        Receiver receiver = session.receiver("link" + links++)
                .setSource(new Source().setAddress(address))
                .setTarget(new Target())
                .deliveryReadHandler(delivery -> {
                    if (!delivery.isPartial()) arrived.add(delivery);
                })
                .open();
        until(receiver::isRemotelyOpen);
        return receiver.addCredit(credit);
    }

    IncomingDelivery next() throws IOException {
        until(() -> !arrived.isEmpty());
        return arrived.remove();
    }

    List<IncomingDelivery> next(int count) throws IOException {
        List<IncomingDelivery> all = new ArrayList<>();
        while (all.size() < count) all.add(next());
        return all;
    }

    void close(Link<?> link) throws IOException {
        link.close();
        until(link::isRemotelyClosed);
    }

    /** Why the queue manager closed the connection. */
    Symbol ending() throws IOException {
        until(connection::isRemotelyClosed);
        return connection.getRemoteCondition().getCondition();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
