package dev.waybill.network;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.network.Transmission.News;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What this queue manager knows of its clusters. Each end of a cluster's channel tells the other of itself, and a full
 * repository tells all that it knows, so every member has every record and no open waits for an inquiry.
 */
public final class Repository {
    /** What a member and a shared queue each take of the heap, roughly. */
    private static final int MEMBER_BYTES = 8192;

    private static final int OBJECT_BYTES = 512;

    /** A version is a time. One that is further ahead than any clock's error could leave no room for a later one. */
    private static final long MOST_AHEAD_MILLIS = TimeUnit.DAYS.toMillis(36_500);

    /** An application's MQSET changes a queue with no command. */
    private static final long REVIEW_MILLIS = 2000;

    /** Rises with each change. */
    long changes;

    /** Told of each record that is newer than the one that was here. */
    Consumer<Advert> listener = advert -> {};

    private final Agents agents;
    private final Administration objects;
    private final String self;
    private final Map<String, Advert> records = new TreeMap<>();
    private final Map<Session, List<String>> peers = new LinkedHashMap<>();

    /** The clusters that this one has left, until a full repository has repeated that. */
    private final Set<String> leaving = new HashSet<>();

    private boolean due;
    private long bytes;

    Repository(Agents agents) {
        this.agents = agents;
        this.objects = agents.objects;
        this.self = objects.queueManager().name();
        for (Definition stored : objects.list(ObjectType.CLUSQMGR)) keep(Advert.of(stored.values()));
    }

    /** The members of the clusters that this queue manager is in, itself included. */
    public List<Advert> members() {
        return records.values().stream()
                .filter(advert -> advert.receiver() != null && isMemberOf(advert.cluster()))
                .toList();
    }

    /** The clusters that an object names, by the attribute or by the namelist in the other. */
    public List<String> clustersOf(Definition object, String one, String several) {
        if (!object.is(one, "")) return List.of(object.get(one));
        Definition list = object.is(several, "") ? null : objects.find(ObjectType.NAMELIST, object.get(several));
        return list == null
                ? List.of()
                : list.list("NAMES").stream()
                        .filter(name -> !Names.check(name).failed())
                        .toList();
    }

    public Outcome suspend(String cluster, boolean suspended) {
        return amend(cluster, self, advert -> advert.suspended(suspended));
    }

    /** Tells the cluster of this queue manager again. */
    public Outcome refresh(String cluster) {
        return amend(cluster, self, advert -> advert);
    }

    /** A member that is still alive will join again. */
    public Outcome remove(String cluster, String member) {
        if (!isFull(cluster))
            return Reason.FUNCTION_NOT_SUPPORTED.because(
                    self + " is not a full repository of " + cluster + "; give the command on one");
        return member.equals(self)
                ? Reason.OBJECT_IN_USE.because(self + " leaves a cluster by altering its CLUSRCVR")
                : amend(cluster, member, Advert::left);
    }

    Collection<Advert> records() {
        return records.values();
    }

    boolean isMemberOf(String cluster) {
        Advert own = own(cluster);
        return own != null && own.receiver() != null;
    }

    boolean needsChannelsIn(String cluster) {
        return isMemberOf(cluster) || leaving.contains(cluster);
    }

    /** The members, and the full repositories that may not have heard that this one has left. */
    List<Advert> partners() {
        return records.values().stream()
                .filter(advert -> advert.receiver() != null
                        && (advert.full() ? needsChannelsIn(advert.cluster()) : isMemberOf(advert.cluster())))
                .toList();
    }

    /** A new version tells the others that this one is back. */
    void open() {
        review();
        for (Advert advert : members()) {
            if (advert.queueManager().equals(self)) publish(advert);
        }
    }

    /** Brings this queue manager's own records up to date with its definitions. */
    public void review() {
        Map<String, Definition> receivers = new TreeMap<>();
        for (Definition channel : objects.list(ObjectType.CHANNEL)) {
            if (channel.variant().equals("CLUSRCVR") && !channel.name().startsWith("SYSTEM.DEF."))
                clustersOf(channel, "CLUSTER", "CLUSNL").forEach(cluster -> receivers.putIfAbsent(cluster, channel));
        }
        for (Advert advert : members()) {
            if (!advert.queueManager().equals(self) || receivers.containsKey(advert.cluster())) continue;
            leaving.add(advert.cluster());
            publish(advert.left());
        }
        leaving.removeAll(receivers.keySet());
        receivers.forEach((cluster, receiver) -> {
            Advert before = own(cluster);
            Advert now = new Advert(
                    cluster,
                    self,
                    before == null ? 0 : before.version(),
                    Advert.shared(receiver),
                    clustersOf(objects.queueManager(), "REPOS", "REPOSNL").contains(cluster),
                    before != null && before.suspended(),
                    sharedWith(cluster));
            if (now.equals(before)) return;
            publish(now);
            if (now.full() && (before == null || !before.full())) peers.keySet().forEach(this::tellAll);
        });
        if (receivers.isEmpty() || due) return;
        due = true;
        agents.after(REVIEW_MILLIS, () -> {
            due = false;
            if (!agents.isQuiescing()) review();
        });
    }

    void join(Session session) {
        if (!session.channel.variant().startsWith("CLUS")) return;
        peers.put(
                session,
                session.channel.variant().equals("CLUSRCVR")
                        ? clustersOf(session.channel, "CLUSTER", "CLUSNL")
                        : records.values().stream()
                                .map(Advert::cluster)
                                .distinct()
                                .filter(this::needsChannelsIn)
                                .filter(cluster -> sharesWith(cluster, session))
                                .toList());
        tellAll(session);
    }

    void leave(Session session) {
        peers.remove(session);
    }

    void hear(Map<String, String> values, Session from) {
        Advert advert = Advert.of(values);
        if (!peers.getOrDefault(from, List.of()).contains(advert.cluster())) return;
        Advert known = records.get(advert.key());
        boolean echoed = known != null
                && known.version() == advert.version()
                && advert.queueManager().equals(self);
        if (echoed && leaving.remove(advert.cluster())) listener.accept(advert);
        if (known != null && known.version() >= advert.version()) return;
        long growth = bytesOf(advert) - bytesOf(known);
        if (advert.version() > agents.nowMillis() + MOST_AHEAD_MILLIS)
            ignore(advert, from, "its time is far in the future");
        else if (advert.queueManager().equals(self)) {
            if (known != null) publish(known.at(advert.version()));
        } else if (growth > 0 && bytes + growth > from.node.maxMessageBytes())
            ignore(advert, from, "the heap has no room for more");
        else store(advert, from);
    }

    private static void ignore(Advert advert, Session from, String why) {
        from.node
                .log()
                .accept("The record of " + advert.queueManager() + " in cluster " + advert.cluster() + " from "
                        + from.partner + " is ignored: " + why);
    }

    private static long bytesOf(@Nullable Advert advert) {
        return advert == null
                ? 0
                : MEMBER_BYTES + (long) OBJECT_BYTES * advert.objects().size();
    }

    private void keep(Advert advert) {
        bytes += bytesOf(advert) - bytesOf(records.put(advert.key(), advert));
    }

    /** A sender serves the clusters that its definition names or, if it was made here, those that its partner is in. */
    private boolean sharesWith(String cluster, Session session) {
        return clustersOf(session.channel, "CLUSTER", "CLUSNL").contains(cluster)
                || records.containsKey(cluster + " " + session.partner);
    }

    private Outcome amend(String cluster, String member, UnaryOperator<Advert> change) {
        Advert advert = records.get(cluster + " " + member);
        if (advert == null || advert.receiver() == null)
            return Reason.UNKNOWN_OBJECT_NAME.because(member + " is not in cluster " + cluster);
        publish(change.apply(advert));
        return Outcome.OK;
    }

    private Map<String, Definition> sharedWith(String cluster) {
        Map<String, Definition> shared = new TreeMap<>();
        for (ObjectType type : List.of(ObjectType.QLOCAL, ObjectType.QALIAS, ObjectType.QREMOTE)) {
            for (Definition object : objects.list(type)) {
                if (clustersOf(object, "CLUSTER", "CLUSNL").contains(cluster)
                        && !object.name().startsWith("SYSTEM.DEFAULT."))
                    shared.put(object.name(), Advert.sharedObject(object));
            }
        }
        return shared;
    }

    private @Nullable Advert own(String cluster) {
        return records.get(cluster + " " + self);
    }

    private boolean isFull(String cluster) {
        Advert own = own(cluster);
        return own != null && own.full();
    }

    /** By the clock where that is ahead, so that a queue manager that has lost its data still outbids its old record. */
    private void publish(Advert advert) {
        boolean own = advert.queueManager().equals(self);
        store(advert.at(Math.max(advert.version() + 1, own ? agents.nowMillis() : 0)), null);
    }

    private void store(Advert advert, @Nullable Session from) {
        keep(advert);
        changes++;
        objects.define(new Definition(ObjectType.CLUSQMGR, advert.key(), advert.values()), outcome -> {});
        for (Session peer : peers.keySet()) {
            if (!peer.equals(from) || advert.receiver() == null) tell(peer, advert);
        }
        listener.accept(advert);
    }

    private void tellAll(Session peer) {
        records.values().forEach(advert -> tell(peer, advert));
    }

    private void tell(Session peer, Advert advert) {
        boolean toTell = advert.queueManager().equals(self) || isFull(advert.cluster());
        if (toTell && peers.getOrDefault(peer, List.of()).contains(advert.cluster()))
            peer.send(new News(advert.values()));
    }
}
