package dev.waybill.tests.limits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.VerbWriter;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;

/** A client with one conversation and no checks of its own, which reads only when asked. */
final class RawClient implements AutoCloseable {
    private static final int HEARTBEAT_MILLIS = 3_600_000;

    private final Encoder unsent = new Encoder(128);
    final VerbWriter verbs = new VerbWriter(() -> unsent, 1);
    private final Socket socket;

    /** The queue manager's first frame, once it has been read. */
    private String greeting;

    RawClient(SmallQueueManager manager) throws IOException {
        socket = new Socket(manager.address.getAddress(), manager.address.getPort());
        ChannelWriter channel = new ChannelWriter(() -> unsent);
        channel.hello(new Hello("admin", manager.token, "Raw", Hello.DEFAULT_CHANNEL, HEARTBEAT_MILLIS));
        channel.begin(1, Ids.uniqueNumber(), 0);
        send();
    }

    boolean isWelcome() throws IOException {
        return greeting().contains("QM1");
    }

    int maxMessageBytes() throws IOException {
        Decoder welcome =
                new Decoder(ByteBuffer.wrap(greeting().getBytes(ISO_8859_1)).position(1 + Integer.BYTES));
        welcome.getString();
        welcome.getLong();
        welcome.getLong();
        return welcome.getInt();
    }

    /** Sends what has been written, and reads the next frame after the greeting. */
    String next() throws IOException {
        greeting();
        send();
        return read();
    }

    void send() throws IOException {
        socket.getOutputStream().write(unsent.toArray());
        unsent.clear(128);
    }

    private String greeting() throws IOException {
        if (greeting == null) greeting = read();
        return greeting;
    }

    private String read() throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        return new String(in.readNBytes(in.readInt()), ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
