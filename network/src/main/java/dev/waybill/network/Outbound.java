package dev.waybill.network;

import dev.waybill.engine.Definition;
import dev.waybill.network.Transmission.Purpose;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A channel that makes its own connection, from one attempt to the next. */
final class Outbound {
    /** SHORTTMR is a minute by default, which is long to wait for a queue manager that has only restarted. */
    private static final long FIRST_RETRY_MILLIS = 100;

    private static final int MOST_LOGGED = 100;

    Definition channel;

    /** For a cluster's channel, who must be at the other end. Otherwise blank. */
    String expected = "";

    private final MessageChannels channels;
    private final Node node;
    private @Nullable Session session;
    /** What has been logged since it last ran. Each address of a CONNAME may fail in its own way. */
    private final Set<Outcome> logged = new HashSet<>();

    private Outcome last = Outcome.OK;
    private List<Long> inDoubt = List.of();
    private boolean wanted;
    private boolean restarting;
    private boolean exhausted;
    private boolean failing;
    private long backoffMillis;
    private long retries;
    private long timer;

    Outbound(MessageChannels channels, Node node, Definition channel) {
        this.channels = channels;
        this.node = node;
        this.channel = channel;
    }

    /** Whether it is connected, or will try to be. */
    boolean isActive() {
        return wanted || session != null;
    }

    /** Whether its last attempt failed, and none has succeeded since. */
    boolean isFailing() {
        return failing && !(session != null && session.role().isRunning());
    }

    boolean hasGivenUp() {
        return exhausted;
    }

    /** What was unconfirmed when the last connection ended, if this run saw that. */
    List<Long> inDoubt() {
        return inDoubt;
    }

    /** Tries now, even if it was waiting to. */
    void start() {
        restarting |= !wanted && session != null;
        wanted = true;
        exhausted = false;
        retries = 0;
        backoffMillis = 0;
        if (session == null) attempt(0);
    }

    void stop(boolean gently, Outcome why) {
        wanted = false;
        failing = false;
        timer++;
        if (session != null) MessageChannels.stop(session, gently, why);
    }

    /** Null if it is inactive. */
    @Nullable
    Map<String, Object> status() {
        if (!isActive() && !exhausted) return null;
        Map<String, Object> status = session != null
                ? ChannelStatus.of(session)
                : ChannelStatus.of(node, channel, exhausted ? "STOPPED" : "RETRYING");
        if (session != null && failing && "BINDING".equals(status.get("STATUS"))) status.put("STATUS", "RETRYING");
        if (isFailing()) status.put("LASTERR", last.toString());
        status.put("SHORTRTS", Math.max(0, channel.number("SHORTRTY") - retries));
        status.put(
                "LONGRTS", Math.max(0, channel.number("LONGRTY") - Math.max(0, retries - channel.number("SHORTRTY"))));
        return status;
    }

    /** Tries one of the CONNAME's addresses. */
    private void attempt(int index) {
        timer++;
        List<Conname> addresses = Conname.parse(channel.get("CONNAME"));
        boolean requests = channel.variant().equals("RQSTR");

        session = channels.call(
                channel,
                index,
                requests ? Purpose.REQUEST : Purpose.SEND,
                admitted -> {
                    if (!expected.isEmpty() && !expected.equals(admitted.partner))
                        admitted.end(Reason.UNKNOWN_REMOTE_Q_MGR.because(
                                admitted.caller.address() + " is " + admitted.partner + ", and not " + expected));
                    else if (requests) channels.receive(admitted);
                    else if (channel.variant().equals("CLUSSDR") && channel.is("XMITQ", ""))
                        admitted.play(new Session.Idle(admitted, frame -> {
                            throw Session.unexpected();
                        }));
                    else new Sender(admitted).start();
                },
                why -> ended(why, index + 1 < addresses.size() ? index + 1 : 0));
    }

    private void ended(Outcome why, int nextAddress) {
        Session over = Objects.requireNonNull(session);
        session = null;
        List<Long> unconfirmed = over.role() instanceof Sender sender ? sender.inDoubt() : null;
        if (unconfirmed != null) inDoubt = unconfirmed;
        boolean again = restarting;
        restarting = false;
        if (wanted && again) attempt(0);
        if (!wanted || again) return;
        if (!why.failed()) {
            wanted = false;
            failing = false;
            return;
        }
        // One that fails again at once, as at a message that can go nowhere, must not be tried ever more often.
        boolean ran = over.role().isRunning();
        if (ran && node.agents().nowMillis() - over.startedMillis > Math.max(1000, backoffMillis)) {
            retries = 0;
            backoffMillis = 0;
            logged.clear();
        }
        if (!failing || logged.size() > MOST_LOGGED) logged.clear();
        if (logged.add(why)) node.log().accept("Channel " + channel.name() + " will be retried: " + why);
        failing = true;
        last = why;
        if (nextAddress > 0 && !ran) attempt(nextAddress);
        else retryLater();
    }

    private void retryLater() {
        long shortRetries = channel.number("SHORTRTY");
        long fullMillis = 1000L * channel.number(retries < shortRetries ? "SHORTTMR" : "LONGTMR");
        backoffMillis =
                Math.min(Math.max(FIRST_RETRY_MILLIS, fullMillis), Math.max(FIRST_RETRY_MILLIS, backoffMillis * 3 / 2));
        if (retries >= shortRetries + channel.number("LONGRTY")) {
            wanted = false;
            exhausted = true;
            node.log().accept("Channel " + channel.name() + " has used up its retries; START CHANNEL tries again");
            return;
        }
        if (backoffMillis >= fullMillis) retries++;
        long own = ++timer;
        node.agents().after(backoffMillis, () -> {
            if (own == timer) attempt(0);
        });
    }
}
