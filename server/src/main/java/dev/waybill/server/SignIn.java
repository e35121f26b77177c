package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Admissions;
import dev.waybill.admin.Applicant;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Welcome;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.security.MessageDigest;
import java.util.List;
import java.util.Set;

/** Checks a client's password, asks whether it may connect, and says on what terms. */
record SignIn(List<String> tokens, Admissions admissions, Welcome welcome) {
    /** Code in this JVM could read the data folder anyway, so it needs no password. */
    Admissions.Verdict check(Hello hello, SocketAddress from, boolean inProcess, Applicant.Link link) {
        byte[] password = hello.password().getBytes(UTF_8);
        InetAddress address = from instanceof InetSocketAddress remote ? remote.getAddress() : null;
        boolean known = inProcess
                || (hello.user().equals(LocalToken.USER)
                        && tokens.stream().anyMatch(token -> MessageDigest.isEqual(password, token.getBytes(UTF_8))));
        Applicant applicant = new Applicant(
                hello.channel(),
                address == null ? "" : address.getHostAddress(),
                hello.application(),
                known ? new Applicant.Identity(LocalToken.USER, Set.of()) : null,
                null,
                inProcess || (known && address != null && address.isLoopbackAddress()));
        if (known) return admissions.admit(applicant, link);
        admissions.refused(applicant, hello.user(), "wrong user or password");
        return new Admissions.Verdict(
                Reason.NOT_AUTHORIZED.because(
                        (hello.user().isEmpty() ? "no credentials" : "wrong user or password")
                                + "; connect from the queue manager's own account and machine, or sign in as admin with the token that waybill token prints there"),
                null,
                null);
    }

    Welcome welcome(Definition channel) {
        int maxLength = channel.number(Attribute.CHANNEL_MAXMSGL);
        return welcome.onChannel(
                maxLength == 0 ? Limits.MAX_BODY_BYTES : maxLength,
                Math.max(1, Math.min(channel.number(Attribute.SHARECNV), ServerChannel.MAX_CONVERSATIONS)));
    }
}
