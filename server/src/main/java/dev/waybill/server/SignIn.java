package dev.waybill.server;

import dev.waybill.admin.Admissions;
import dev.waybill.admin.Applicant;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Welcome;
import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Finds out who a client is, asks whether it may connect, and says on what terms. */
record SignIn(Collection<String> tokens, Agents agents, Admissions admissions, Passwords passwords, Welcome welcome) {
    /** Whether a user of this name would be an administrator for that alone. */
    static boolean isReserved(String user) {
        return new Caller(user, Set.of(), "", "", "").isAdministrator();
    }

    /** Answers at once or in a later turn, and not at all if the client has gone by then. */
    void check(Hello hello, Channel socket, Applicant.Link link, Consumer<Admissions.Verdict> answer) {
        InetAddress address = socket.remoteAddress() instanceof InetSocketAddress remote ? remote.getAddress() : null;
        boolean near = address == null || address.isLoopbackAddress();
        Applicant unproved = new Applicant(
                hello.channel(),
                address == null ? "" : address.getHostAddress(),
                hello.application(),
                null,
                TlsDetector.sessionOf(socket),
                false);
        if (!hello.password().isEmpty() && !mayCarrySecrets(socket)) {
            answer.accept(
                    refuse(
                            unproved,
                            hello,
                            "PLAINPWD(LOOPBACK)",
                            Reason.NOT_AUTHORIZED.because(
                                    "a password from another machine needs TLS; connect with waybills:// or https://, or have an administrator ALTER QMGR PLAINPWD(ANYWHERE)")));
        } else if (socket instanceof InProcessChannel || hasToken(hello)) {
            // Code in this JVM could read the data folder anyway, so it needs no password.
            answer.accept(admissions.admit(proved(unproved, LocalToken.USER, Set.of(), near), link));
        } else if ((hello.user().isEmpty() && hello.password().isEmpty()) || admissions.blocks(unproved.address())) {
            answer.accept(admissions.admit(unproved, link));
        } else if (admissions.checkAuthentication().failed()) {
            answer.accept(judge(
                    unproved,
                    hello,
                    new Proof.Unchecked(admissions.checkAuthentication().detail()),
                    link));
        } else {
            Definition authentication = admissions.authentication();
            long refuseAtMillis = agents.nowMillis() + TimeUnit.SECONDS.toMillis(authentication.number("FAILDLAY"));
            passwords.check(hello, unproved.address(), authentication, proof -> {
                if (proof instanceof Proof.Right && !socket.isActive()) return;
                Admissions.Verdict verdict = judge(unproved, hello, proof, link);
                if (proof instanceof Proof.Wrong)
                    agents.after(Math.max(0, refuseAtMillis - agents.nowMillis()), () -> answer.accept(verdict));
                else answer.accept(verdict);
            });
        }
    }

    boolean mayCarrySecrets(Channel socket) {
        return !(socket.remoteAddress() instanceof InetSocketAddress remote)
                || remote.getAddress().isLoopbackAddress()
                || TlsDetector.sessionOf(socket) != null
                || agents.objects.queueManager().is("PLAINPWD", "ANYWHERE");
    }

    Welcome welcome(Definition channel) {
        int maxLength = channel.number(Attribute.CHANNEL_MAXMSGL);
        return welcome.onChannel(
                maxLength == 0 ? Limits.MAX_BODY_BYTES : maxLength,
                Math.max(1, Math.min(channel.number("SHARECNV"), ServerChannel.MAX_CONVERSATIONS)));
    }

    private Admissions.Verdict judge(Applicant unproved, Hello hello, Proof proof, Applicant.Link link) {
        if (proof instanceof Proof.Wrong wrong)
            return refuse(
                    unproved,
                    hello,
                    wrong.why(),
                    Reason.NOT_AUTHORIZED.because(
                            "wrong user or password; an administrator sets them with waybill user add, and admin's is what waybill token prints"));
        if (proof instanceof Proof.Unchecked unchecked)
            return refuse(
                    unproved,
                    hello,
                    unchecked.why(),
                    Reason.CHANNEL_NOT_AVAILABLE.because(
                            "the password cannot be checked just now; try again, or have an administrator see why in the audit log"));
        Proof.Right right = (Proof.Right) proof;
        Set<String> groups = right.groups() != null ? right.groups() : agents.authority.groupsOf(right.user());
        if (isReserved(right.user()) && !groups.contains(Caller.ADMINISTRATORS))
            return refuse(
                    unproved,
                    hello,
                    "a USER with an administrator's name must be in the group mqm",
                    Reason.NOT_AUTHORIZED.because(right.user()
                            + " is an administrator's name; use another, or add the user with --group mqm"));
        return admissions.admit(proved(unproved, right.user(), groups, false), link);
    }

    private boolean hasToken(Hello hello) {
        byte[] password = hello.password().getBytes(StandardCharsets.UTF_8);
        return hello.user().equals(LocalToken.USER)
                && tokens.stream()
                        .anyMatch(token -> MessageDigest.isEqual(password, token.getBytes(StandardCharsets.UTF_8)));
    }

    private Admissions.Verdict refuse(Applicant applicant, Hello hello, String rule, Outcome told) {
        admissions.refused(applicant, hello.user(), rule);
        return new Admissions.Verdict(told, null, null);
    }

    private static Applicant proved(Applicant unproved, String user, Set<String> groups, boolean local) {
        return new Applicant(
                unproved.channel(),
                unproved.address(),
                unproved.application(),
                new Applicant.Identity(user, groups),
                unproved.tls(),
                local);
    }
}
