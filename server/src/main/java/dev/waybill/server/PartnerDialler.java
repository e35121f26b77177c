package dev.waybill.server;

import dev.waybill.admin.Admissions;
import dev.waybill.admin.Applicant;
import dev.waybill.admin.PeerName;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Definition;
import dev.waybill.network.Conname;
import dev.waybill.network.Dialler;
import dev.waybill.network.Wire;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Connects a channel to another queue manager. Nothing is sent, the password least of all, until that has proved itself. */
@SuppressWarnings("FutureReturnValueIgnored") // Each failure reaches the wire.
final class PartnerDialler implements Dialler, AutoCloseable {
    private static final int CONNECT_MILLIS = 5000;

    /** Looking a name up, like reading keys, may block. */
    private final Pool preparers = new Pool("waybill-dial", 2, Integer.MAX_VALUE);

    private final Listener network;
    private final Keys keys;
    private final Agents agents;
    private final Executor engineThread;

    PartnerDialler(Listener network, Keys keys, Agents agents, Executor engineThread) {
        this.network = network;
        this.keys = keys;
        this.agents = agents;
        this.engineThread = engineThread;
    }

    @Override
    public Wire dial(Definition channel, Conname to, Wire.Listener listener) {
        PartnerWire wire = new PartnerWire(listener, PartnerWire.limitFor(Limits.MAX_MESSAGE_BYTES));
        boolean secret =
                !channel.is("PASSWORD", "") && !agents.objects.queueManager().is("PLAINPWD", "ANYWHERE");
        preparers.execute(() -> {
            Runnable next;
            try {
                InetSocketAddress address = new InetSocketAddress(InetAddress.getByName(to.host()), to.port());
                SSLEngine tls = channel.is("SSLCIPH", "") && channel.is("SSLPEER", "") ? null : engineFor(channel, to);
                next = tls == null && secret && !address.getAddress().isLoopbackAddress()
                        ? () -> wire.fail(
                                Reason.NOT_AUTHORIZED.because(
                                        "a password to another machine needs TLS; give the channel an SSLCIPH, or ALTER QMGR PLAINPWD(ANYWHERE)"))
                        : () -> connect(channel, to, address, tls, wire);
            } catch (IOException e) {
                next = () -> wire.fail(unreachable(to, e));
            }
            engineThread.execute(next);
        });
        return wire;
    }

    @Override
    public void close() {
        preparers.abandon();
    }

    /** SSLPEER says who the other end must be. Without it, the certificate must name the host. */
    private SSLEngine engineFor(Definition channel, Conname to) throws IOException {
        SSLEngine engine = keys.asClient(true).createSSLEngine(to.host(), to.port());
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setProtocols(
                Admissions.needsTls13(channel) ? new String[] {"TLSv1.3"} : new String[] {"TLSv1.3", "TLSv1.2"});
        if (channel.is("SSLPEER", "")) parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        return engine;
    }

    private void connect(
            Definition channel, Conname to, InetSocketAddress address, @Nullable SSLEngine tls, PartnerWire wire) {
        ChannelFuture connecting = network.connect(address, CONNECT_MILLIS, wire);
        Channel socket = connecting.channel();
        connecting.addListener(connected -> {
            if (!connected.isSuccess()) wire.fail(unreachable(to, connected.cause()));
            else if (tls == null) begin(socket, wire);
            else {
                SslHandler handler = new SslHandler(tls, keys.handshakers);
                socket.pipeline().addFirst(handler);
                handler.handshakeFuture().addListener(shaken -> {
                    Applicant.Tls session = shaken.isSuccess() ? TlsDetector.describe(tls) : null;
                    if (session != null
                            && !session.subject().isEmpty()
                            && PeerName.matches(channel.get("SSLPEER"), session.subject())) begin(socket, wire);
                    else {
                        wire.fail(Reason.SSL_INITIALIZATION_ERROR.because(to + ": "
                                + (session == null
                                        ? shaken.cause().getMessage()
                                        : "its certificate is out of date, or is not the one that SSLPEER names")));
                        socket.close();
                    }
                });
            }
        });
    }

    private static void begin(Channel socket, PartnerWire wire) {
        socket.write(Unpooled.wrappedBuffer(new byte[] {PartnerWire.FIRST_BYTE}));
        wire.open(socket);
    }

    private static Outcome unreachable(Conname to, Throwable cause) {
        return Reason.HOST_NOT_AVAILABLE.because("cannot connect to " + to + ": " + cause.getMessage());
    }
}
