package dev.waybill.server;

import dev.waybill.admin.Applicant;
import dev.waybill.protocol.KeyRepository;
import dev.waybill.protocol.Reason;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslClientHelloHandler;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.AttributeKey;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Tells TLS from plain frames by a connection's first byte, so that one port serves both, and then steps aside. */
final class TlsDetector extends ChannelInboundHandlerAdapter {
    /** A sign-in is short, so its frame starts with 0. */
    private static final byte HANDSHAKE = 22;

    private static final int MOST_HELLO_BYTES = 64 << 10;
    private static final AttributeKey<SSLEngine> ENGINE = AttributeKey.valueOf(TlsDetector.class, "engine");

    /** Null during the start. */
    private final @Nullable Keys keys;

    TlsDetector(@Nullable Keys keys) {
        this.keys = keys;
    }

    /** Null without TLS. */
    static Applicant.@Nullable Tls sessionOf(Channel socket) {
        return socket.hasAttr(ENGINE) ? describe(socket.attr(ENGINE).get()) : null;
    }

    static Applicant.Tls describe(SSLEngine engine) {
        SSLSession session = engine.getSession();
        try {
            X509Certificate shown = (X509Certificate) session.getPeerCertificates()[0];
            if (!KeyRepository.isCurrent(shown)) throw new SSLPeerUnverifiedException("it is out of date");
            return new Applicant.Tls(
                    session.getProtocol(),
                    session.getCipherSuite(),
                    shown.getSubjectX500Principal().toString(),
                    shown.getIssuerX500Principal().toString());
        } catch (SSLPeerUnverifiedException none) {
            return new Applicant.Tls(session.getProtocol(), session.getCipherSuite(), "", "");
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf first = (ByteBuf) message;
        if (first.getByte(first.readerIndex()) == HANDSHAKE) {
            if (keys == null) {
                first.release();
                var _ = context.close();
                return;
            }
            context.pipeline().addAfter(context.name(), null, new Starter(keys));
        }
        context.fireChannelRead(first).pipeline().remove(this);
    }

    /** Holds the handshake back while keys are being read. */
    private static final class Starter extends SslClientHelloHandler<Optional<SSLContext>> {
        private final Keys keys;

        Starter(Keys keys) {
            super(MOST_HELLO_BYTES);
            this.keys = keys;
        }

        @Override
        protected Future<Optional<SSLContext>> lookup(ChannelHandlerContext context, @Nullable ByteBuf hello) {
            Promise<Optional<SSLContext>> found = context.executor().newPromise();
            keys.whenRead(own -> found.trySuccess(Optional.ofNullable(own)));
            return found;
        }

        @Override
        protected void onLookupComplete(ChannelHandlerContext context, Future<Optional<SSLContext>> found) {
            if (context.isRemoved()) return;
            if (found.getNow().isEmpty()) {
                ServerChannel channel = context.pipeline().get(ServerChannel.class);
                if (channel != null) channel.dismiss(Reason.SSL_INITIALIZATION_ERROR.because("SSLKEYR gives no key"));
                var _ = context.close();
                return;
            }
            SSLEngine engine = found.getNow().get().createSSLEngine();
            engine.setUseClientMode(false);
            engine.setEnabledProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
            // Only the channel says whether one is needed, and the client names that later.
            engine.setWantClientAuth(true);
            context.channel().attr(ENGINE).set(engine);
            context.pipeline().replace(this, null, new SslHandler(engine, keys.handshakers));
        }
    }
}
