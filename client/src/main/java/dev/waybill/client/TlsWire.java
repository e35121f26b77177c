package dev.waybill.client;

import dev.waybill.protocol.KeyRepository;
import dev.waybill.protocol.Spin;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;

/**
 * TLS over a socket. It keeps back no whole record in either direction without its caller knowing, so the socket's
 * readiness still says all that there is to wait for.
 */
final class TlsWire extends Wire {
    private static final int RECORDS_A_TRANSFER = 2;

    private final Wire socket;
    private final SSLEngine engine;
    private final int recordBytes;
    private final ByteBuffer arrived;
    private final ByteBuffer leaving;

    /** How many bytes of the caller's are in {@link #leaving}. They count as sent only once all of that is. */
    private int wrappedBytes;

    private TlsWire(Wire socket, SSLEngine engine, Spin spin) {
        super(spin, RECORDS_A_TRANSFER * engine.getSession().getPacketBufferSize());
        this.socket = socket;
        this.engine = engine;
        this.recordBytes = engine.getSession().getPacketBufferSize();
        this.arrived = ByteBuffer.allocate(RECORDS_A_TRANSFER * recordBytes).flip();
        this.leaving = ByteBuffer.allocate(RECORDS_A_TRANSFER * recordBytes).flip();
    }

    /** Fails with an SSLException unless the peer's certificate is trusted and names the host. */
    static Wire connect(SSLContext context, InetSocketAddress address, int timeoutMillis, Spin spin)
            throws IOException {
        SSLEngine engine = context.createSSLEngine(address.getHostString(), address.getPort());
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        TlsWire wire = new TlsWire(SocketWire.connect(address, timeoutMillis, spin), engine, spin);
        // An interrupt would end every wait at once.
        boolean interrupted = Thread.interrupted();
        try {
            wire.shakeHands(timeoutMillis);
            return wire;
        } catch (IOException | RuntimeException e) {
            wire.close();
            throw e;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    @Override
    int receive(ByteBuffer target) throws IOException {
        int start = target.position();
        boolean ended = fill() < 0;
        while (arrived.hasRemaining()) {
            SSLEngineResult result = engine.unwrap(arrived, target);
            ended |= result.getStatus() == Status.CLOSED;
            if (result.getHandshakeStatus() == HandshakeStatus.NEED_TASK) runTasks();
            else if (result.bytesConsumed() == 0) break;
        }
        return ended && target.position() == start ? -1 : target.position() - start;
    }

    @Override
    void send(ByteBuffer source) throws IOException {
        while (true) {
            if (leaving.hasRemaining()) socket.send(leaving);
            if (leaving.hasRemaining()) return;
            int start = source.position() + wrappedBytes;
            source.position(start);
            wrappedBytes = 0;
            if (!source.hasRemaining()) return;
            leaving.clear();
            while (source.hasRemaining() && leaving.remaining() >= recordBytes) {
                if (engine.wrap(source, leaving).bytesProduced() == 0) throw new EOFException("TLS has ended");
            }
            leaving.flip();
            wrappedBytes = source.position() - start;
            source.position(start);
        }
    }

    @Override
    boolean awaitReadable(long timeoutNanos) throws IOException {
        return socket.awaitReadable(timeoutNanos);
    }

    @Override
    void awaitWritable() throws IOException {
        socket.awaitWritable();
    }

    @Override
    void wake() {
        socket.wake();
    }

    @Override
    void watch(Attendant attendant, Link link, boolean on) throws IOException {
        socket.watch(attendant, link, on);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void shakeHands(int timeoutMillis) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        ByteBuffer none = ByteBuffer.allocate(recordBytes);
        engine.beginHandshake();
        for (HandshakeStatus status; (status = engine.getHandshakeStatus()) != HandshakeStatus.NOT_HANDSHAKING; ) {
            long leftNanos = deadline - System.nanoTime();
            if (leftNanos <= 0) throw new SocketTimeoutException("no TLS handshake in " + timeoutMillis + " ms");
            if (status == HandshakeStatus.NEED_TASK) runTasks();
            else if (status == HandshakeStatus.NEED_WRAP) {
                engine.wrap(none.limit(0), leaving.clear());
                socket.write(leaving.flip(), true);
            } else if (arrived.hasRemaining() && arrived.get(arrived.position()) == 0) {
                // That is how a frame starts, and no record.
                throw new SSLException("it has no key for TLS; an administrator must set SSLKEYR");
            } else if (engine.unwrap(arrived, none.clear()).bytesConsumed() == 0
                    && socket.awaitReadable(leftNanos)
                    && fill() < 0) {
                throw new EOFException("the queue manager closed the connection during the TLS handshake");
            }
        }
        if (!KeyRepository.isCurrent(engine.getSession().getPeerCertificates()[0]))
            throw new SSLException("its certificate is out of date");
    }

    private int fill() throws IOException {
        try {
            return socket.receive(arrived.compact());
        } finally {
            arrived.flip();
        }
    }

    private void runTasks() {
        for (Runnable task; (task = engine.getDelegatedTask()) != null; ) task.run();
    }
}
