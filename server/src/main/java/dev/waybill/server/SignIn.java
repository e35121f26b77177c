package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.MessageContext;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Welcome;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides whether a client may connect, and on what terms. */
record SignIn(List<String> tokens, Administration objects, Welcome welcome) {

    /** Code in this JVM could read the data folder anyway, so it needs no password. */
    Outcome check(Hello hello, boolean inProcess) {
        byte[] password = hello.password().getBytes(UTF_8);
        if (!inProcess
                && (!hello.user().equals(LocalToken.USER)
                        || tokens.stream()
                                .noneMatch(token -> MessageDigest.isEqual(password, token.getBytes(UTF_8))))) {
            return Reason.NOT_AUTHORIZED.because((hello.user().isEmpty() ? "no credentials" : "wrong user or password")
                    + "; connect from the queue manager's own account and machine, or sign in as admin with the token"
                    + " that waybill token prints there");
        }
        if (channelOf(hello) != null) return Outcome.OK;
        List<String> known =
                objects.list(ObjectType.CHANNEL).stream().map(Definition::name).toList();
        return Reason.UNKNOWN_CHANNEL_NAME.because("no channel " + hello.channel() + " on " + welcome.queueManager()
                + Names.suggest(hello.channel(), known));
    }

    /** For a client that has passed the check. */
    Welcome welcome(Hello hello) {
        Definition channel = Objects.requireNonNull(channelOf(hello));
        int maxLength = channel.number(Attribute.CHANNEL_MAXMSGL);
        return welcome.onChannel(
                maxLength == 0 ? Limits.MAX_BODY_BYTES : maxLength,
                Math.max(1, Math.min(channel.number(Attribute.SHARECNV), ServerChannel.MAX_CONVERSATIONS)));
    }

    static MessageContext contextOf(Hello hello) {
        return new MessageContext(
                hello.user().isEmpty() ? LocalToken.USER : hello.user(), hello.application(), Mqi.MQAT_JAVA);
    }

    /** The default channel serves even if it has been deleted, so that an administrator cannot be locked out. */
    private @Nullable Definition channelOf(Hello hello) {
        Definition channel = objects.find(ObjectType.CHANNEL, hello.channel());
        return channel == null && hello.channel().equals(Hello.DEFAULT_CHANNEL)
                ? Definition.of(ObjectType.CHANNEL, hello.channel())
                : channel;
    }
}
