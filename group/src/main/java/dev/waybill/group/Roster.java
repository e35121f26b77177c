package dev.waybill.group;

import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What each member last said of itself. A thread for each keeps asking. Any thread may call this. */
final class Roster {
    /**
     * A member on itself.
     *
     * @param founders none until it has joined a group
     * @param willing false once it is stopping, or before it is ready
     * @param slow whether its disk has lately held up a structure
     */
    record Status(
            String seat,
            List<String> founders,
            boolean willing,
            boolean slow,
            Refill.Health health,
            long puts,
            long gets,
            List<Share> shares) {
        @Nullable
        Share shareOf(String structure) {
            return shares.stream()
                    .filter(share -> share.structure.equals(structure))
                    .findAny()
                    .orElse(null);
        }

        long leads() {
            return shares.stream().filter(Share::leads).count();
        }

        Encoder writeTo(Encoder out) {
            out.putString(seat)
                    .putString(String.join(" ", founders))
                    .putBoolean(willing)
                    .putBoolean(slow)
                    .putString(health.name())
                    .putLong(puts)
                    .putLong(gets);
            for (Share share : shares) {
                out.putString(share.structure)
                        .putBoolean(share.leads)
                        .putBoolean(share.votes)
                        .putBoolean(share.room)
                        .putString(String.join(" ", share.settledVoters))
                        .putLong(share.applied)
                        .putLong(share.gets);
            }
            return out;
        }

        static Status read(Decoder in) {
            Status status = new Status(
                    in.getString(),
                    Identity.seats(in.getString()),
                    in.getBoolean(),
                    in.getBoolean(),
                    Refill.Health.valueOf(in.getString()),
                    in.getLong(),
                    in.getLong(),
                    new ArrayList<>());
            while (in.hasMore())
                status.shares.add(new Share(
                        in.getString(),
                        in.getBoolean(),
                        in.getBoolean(),
                        in.getBoolean(),
                        Identity.seats(in.getString()),
                        in.getLong(),
                        in.getLong()));
            return status;
        }
    }

    /**
     * A member's part in one structure.
     *
     * @param room whether its disk has room for puts
     * @param settledVoters as {@link RaftNode#settledVoters}
     */
    record Share(
            String structure,
            boolean leads,
            boolean votes,
            boolean room,
            List<String> settledVoters,
            long applied,
            long gets) {}

    private static final int POLL_MILLIS = 200;
    private static final int ANSWER_MILLIS = 2000;

    private final String self;
    private final Supplier<Status> own;
    private final Peers peers;
    private final Executor threads;
    private final Set<String> polled = ConcurrentHashMap.newKeySet();
    private final Map<String, Status> heard = new ConcurrentHashMap<>();
    private final Map<String, String> objections = new ConcurrentHashMap<>();

    Roster(String self, Supplier<Status> own, Peers peers, Executor threads) {
        this.self = self;
        this.own = own;
        this.peers = peers;
        this.threads = threads;
    }

    /** Starts asking any member that is new. */
    void update() {
        for (String name : peers.names()) {
            if (!name.equals(self) && polled.add(name)) threads.execute(() -> poll(name));
        }
    }

    /** Null if the member did not answer. */
    @Nullable
    Status of(String name) {
        return name.equals(self) ? own.get() : heard.get(name);
    }

    /** Why each member that answered cannot be talked to. */
    Map<String, String> objections() {
        return objections;
    }

    /** What each other member says now, of those that answer. */
    List<Status> askOthers() {
        List<Status> answers = new ArrayList<>();
        for (String name : peers.names()) {
            try {
                if (!name.equals(self)) answers.add(ask(name));
            } catch (IOException e) {
                LoggerFactory.getLogger(Roster.class).debug("{} did not answer", name, e);
            }
        }
        return answers;
    }

    private Status ask(String name) throws IOException {
        return Status.read(peers.call(name, Request.STATUS.about(""), ANSWER_MILLIS));
    }

    private void poll(String name) {
        do {
            try {
                peers.keepSpare(name);
                heard.put(name, ask(name));
                objections.remove(name);
            } catch (IOException e) {
                if (heard.remove(name) != null)
                    LoggerFactory.getLogger(Roster.class).warn("Lost touch with {}: {}", name, e.toString());
                String objection = objectionIn(e, name);
                if (objection == null) objections.remove(name);
                else if (objections.put(name, objection) == null)
                    LoggerFactory.getLogger(Roster.class).warn("{}", objection);
            }
        } while (Threads.pause(POLL_MILLIS) && peers.names().contains(name));
        heard.remove(name);
        polled.remove(name);
    }

    private static @Nullable String objectionIn(IOException failure, String name) {
        if (failure instanceof GroupException) return failure.getMessage();
        boolean untrusted =
                failure instanceof SSLHandshakeException && failure.getCause() instanceof CertificateException;
        return untrusted
                ? name + " has another group key, or is in a group of another name; check --group-key and --group"
                : null;
    }
}
