package dev.waybill.group;

import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.slf4j.LoggerFactory;

/** A blocking TLS connection between two members, which carries whole arrays of bytes. */
final class Line implements AutoCloseable {
    static final int HANDSHAKE_MILLIS = 5000;

    private static final int TLS_RECORD_BYTES = 16 << 10;

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;

    /** Shakes hands, so that both ends are known to hold the group key. */
    Line(Socket socket, SSLContext key, boolean client) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(HANDSHAKE_MILLIS);
        SSLSocket tls = (SSLSocket) key.getSocketFactory().createSocket(socket, null, socket.getPort(), true);
        tls.setUseClientMode(client);
        tls.setEnabledProtocols(new String[] {"TLSv1.3"});
        tls.setEnabledCipherSuites(new String[] {"TLS_AES_128_GCM_SHA256"});
        if (!client) tls.setNeedClientAuth(true);
        tls.startHandshake();
        in = new DataInputStream(tls.getInputStream());
        out = new DataOutputStream(new BufferedOutputStream(tls.getOutputStream(), TLS_RECORD_BYTES));
    }

    void send(Encoder message) throws IOException {
        write(message.view().array(), message.size());
        flush();
    }

    void write(byte[] bytes, int length) throws IOException {
        out.writeInt(length);
        out.write(bytes, 0, length);
    }

    void flush() throws IOException {
        out.flush();
    }

    /** A timeout of 0 never ends. */
    ByteBuffer read(int timeoutMillis) throws IOException {
        socket.setSoTimeout(timeoutMillis);
        byte[] length = new byte[Integer.BYTES];
        in.readFully(length);
        byte[] bytes = new byte[ByteBuffer.wrap(length).getInt()];
        in.readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }

    Decoder receive(int timeoutMillis) throws IOException {
        return new Decoder(read(timeoutMillis));
    }

    /** Closes the socket under the TLS, whose own close could wait for a peer that is not reading. */
    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(Line.class).debug("Could not close {}", socket, e);
        }
    }
}
