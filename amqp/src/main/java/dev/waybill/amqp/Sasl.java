package dev.waybill.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.server.Entrance;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import java.util.function.Consumer;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.engine.sasl.SaslOutcome;
import org.apache.qpid.protonj2.engine.sasl.SaslServerContext;
import org.apache.qpid.protonj2.engine.sasl.SaslServerListener;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transport.AMQPHeader;
import org.jspecify.annotations.Nullable;

/** Turns SASL's PLAIN and EXTERNAL into a sign-in. */
final class Sasl implements SaslServerListener {
    private static final String APPLICATION = "AMQP";
    private static final String CHANNEL = "SYSTEM.DEF.AMQP";
    private static final Symbol PLAIN = Symbol.valueOf("PLAIN");
    private static final Symbol EXTERNAL = Symbol.valueOf("EXTERNAL");

    private final Channel socket;
    private final Entrance entrance;
    private final Consumer<@Nullable Hello> signIn;

    /** @param signIn is given null if the client has nothing that could sign it in */
    Sasl(Channel socket, Entrance entrance, Consumer<@Nullable Hello> signIn) {
        this.socket = socket;
        this.entrance = entrance;
        this.signIn = signIn;
    }

    static SaslOutcome outcomeOf(Outcome verdict) {
        return !verdict.failed()
                ? SaslOutcome.SASL_OK
                : verdict.reason() == Reason.NOT_AUTHORIZED ? SaslOutcome.SASL_AUTH : SaslOutcome.SASL_TEMP;
    }

    /** PLAIN is not offered where it would be refused, so that the password is never sent. The list cannot be empty. */
    @Override
    public void handleSaslHeader(SaslServerContext context, AMQPHeader header) {
        context.sendMechanisms(
                !entrance.mayCarrySecrets(socket)
                        ? new Symbol[] {EXTERNAL}
                        : hasCertificate() ? new Symbol[] {PLAIN, EXTERNAL} : new Symbol[] {PLAIN});
    }

    @Override
    public void handleSaslInit(SaslServerContext context, Symbol mechanism, @Nullable ProtonBuffer response) {
        // The identity to act as, the user and the password.
        String[] parts =
                response == null ? new String[0] : response.toString(UTF_8).split("\0", -1);
        if (EXTERNAL.equals(mechanism) && hasCertificate()) signIn.accept(hello("", ""));
        else if (PLAIN.equals(mechanism)
                && parts.length == 3
                && !parts[1].isEmpty()
                && (parts[0].isEmpty() || parts[0].equals(parts[1]))) signIn.accept(hello(parts[1], parts[2]));
        else signIn.accept(null);
    }

    @Override
    public void handleSaslResponse(SaslServerContext context, ProtonBuffer response) {
        signIn.accept(null);
    }

    private static Hello hello(String user, String password) {
        return new Hello(user, password, APPLICATION, CHANNEL, 0);
    }

    private boolean hasCertificate() {
        SslHandler tls = socket.pipeline().get(SslHandler.class);
        try {
            return tls != null && tls.engine().getSession().getPeerCertificates().length > 0;
        } catch (SSLPeerUnverifiedException none) {
            return false;
        }
    }
}
