package dev.waybill.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.SystemObjects;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The channel and the transmission queue that are made for each other member of a cluster. */
public final class ClusterSenders {
    public static final String PREFIX = "SYSTEM.CLUSTER.TRANSMIT.";

    private static final List<String> OF_MANUAL = List.of("USERID", "PASSWORD", "CLUSTER", "CLUSNL");

    final Workload workload;

    private final MessageChannels channels;
    private final Node node;

    /** By the member's name. */
    private final Map<String, Outbound> automatic = new TreeMap<>();

    /** The defined CLUSSDRs, which only fetch the first records, until one of those describes the same channel. */
    private final Map<String, Outbound> introductions = new TreeMap<>();

    private final Set<String> defining = new HashSet<>();
    private final Set<String> halted = new HashSet<>();
    private final Set<String> rerouting = new HashSet<>();
    private final Set<String> heard = new TreeSet<>();

    /** What each queue and the cluster were like at its last pass, which would find no more until one of them changes. */
    private final Map<String, List<Object>> passes = new HashMap<>();

    ClusterSenders(MessageChannels channels, Node node) {
        this.channels = channels;
        this.node = node;
        this.workload = new Workload(node, this);
        node.repository().listener = this::heardOf;
    }

    /** The channel of this name that was made for a member, if there is one. */
    public @Nullable Definition find(String channel) {
        Outbound sender = byChannel(channel);
        return sender == null ? null : sender.channel;
    }

    /** As DISPLAY CLUSQMGR shows it. */
    public String statusOf(String member) {
        Outbound sender = automatic.get(member);
        Map<String, Object> status = sender == null ? null : sender.status();
        return status != null
                ? String.valueOf(status.get("STATUS"))
                : sender != null && isHalted(sender.channel) ? "STOPPED" : "INACTIVE";
    }

    public static String queueFor(String member) {
        if (PREFIX.length() + member.length() <= Names.MAX_LENGTH && !member.equals("QUEUE")) return PREFIX + member;
        String digest =
                UUID.nameUUIDFromBytes(member.getBytes(UTF_8)).toString().substring(0, 8);
        return PREFIX + member.substring(0, Math.min(member.length(), 15)) + "." + digest;
    }

    Stream<Outbound> all() {
        return Stream.concat(automatic.values().stream(), introductions.values().stream());
    }

    @Nullable
    Outbound byChannel(String channel) {
        return automatic.values().stream()
                .filter(sender -> sender.channel.name().equals(channel))
                .findFirst()
                .orElse(null);
    }

    boolean isReachable(String member) {
        Outbound sender = automatic.get(member);
        return sender == null || !(sender.isFailing() || isHalted(sender.channel));
    }

    /** A message is about to be queued for it. */
    void wake(String member) {
        Outbound sender = automatic.get(member);
        if (sender != null && mayStart(sender)) sender.start();
    }

    void start(String channel) {
        halted.remove(channel);
        if (channels.isOpen())
            all().filter(sender -> sender.channel.name().equals(channel))
                    .toList()
                    .forEach(Outbound::start);
    }

    void stop(String channel, boolean gently, Outcome why) {
        for (Outbound sender :
                all().filter(each -> each.channel.name().equals(channel)).toList()) {
            if (node.objects().find(ObjectType.CHANNEL, channel) == null) halted.add(channel);
            sender.stop(gently, why);
        }
    }

    /** Starts, stops and alters senders to suit the records. Returns whether there is any cluster to watch. */
    boolean review() {
        List<Definition> manual = node.objects().list(ObjectType.CHANNEL).stream()
                .filter(channel -> channel.variant().equals("CLUSSDR")
                        && !channel.is("CONNAME", "")
                        && clustersOf(channel).stream().anyMatch(node.repository()::needsChannelsIn))
                .toList();
        Map<String, Advert> live = new TreeMap<>();
        for (Advert advert : node.repository().partners())
            live.merge(advert.queueManager(), advert, (first, other) -> other.full() ? other : first);
        Set<String> known = live.values().stream()
                .map(advert -> Objects.requireNonNull(advert.receiver()).name())
                .collect(Collectors.toSet());
        boolean any = live.remove(node.name()) != null || !live.isEmpty();

        live.values().forEach(member -> keep(member, manual));
        automatic.forEach((member, sender) -> {
            if (!live.containsKey(member) && (sender.isActive() || sender.isFailing()))
                sender.stop(true, Reason.NONE.because(node.name() + " has no cluster in common with " + member));
        });
        for (Advert advert : node.repository().records()) {
            String member = advert.queueManager();
            if (!member.equals(node.name()) && (!live.containsKey(member) || !isReachable(member))) reroute(member);
        }

        Map<String, Definition> needed = manual.stream()
                .filter(channel -> !known.contains(channel.name()))
                .collect(Collectors.toMap(Definition::name, channel -> channel));
        needed.forEach((name, channel) -> {
            Outbound introduction = introductions.computeIfAbsent(name, first -> new Outbound(channels, node, channel));
            introduction.channel = channel;
            if (mayStart(introduction)) introduction.start();
        });
        introductions.values().removeIf(introduction -> {
            if (needed.containsKey(introduction.channel.name())) return false;
            introduction.stop(false, Reason.NONE.because("the introduction is over"));
            return !introduction.isActive();
        });
        return any;
    }

    private void keep(Advert member, List<Definition> manual) {
        String name = member.queueManager();
        String queue = queueFor(name);
        if (node.objects().find(ObjectType.QLOCAL, queue) == null) {
            // Old scripts define a SYSTEM.CLUSTER.TRANSMIT.MODEL.QUEUE, and a member may have any name.
            if (node.objects().findQueue(queue) == null && defining.add(queue))
                node.objects()
                        .define(
                                SystemObjects.queue(queue).with(Map.of("USAGE", "XMITQ", "DESCR", "To " + name)),
                                outcome -> defining.remove(queue));
            return;
        }
        Definition channel = senderTo(member, manual).with("XMITQ", queue);
        Outbound sender = automatic.computeIfAbsent(name, first -> new Outbound(channels, node, channel));
        sender.channel = channel;
        sender.expected = name;
        if (mayStart(sender) && (member.full() || node.objects().status(queue).depth() > 0)) sender.start();
    }

    /** It signs in as the cluster's defined sender does, and never with less TLS than that. */
    private Definition senderTo(Advert member, List<Definition> manual) {
        Definition channel = Objects.requireNonNull(member.receiver());
        Definition model = manual.stream()
                .filter(each -> clustersOf(each).contains(member.cluster()))
                .min(Comparator.comparing(each -> !each.name().equals(channel.name())))
                .orElseGet(() -> Objects.requireNonNullElse(
                        node.objects().find(ObjectType.CHANNEL, "SYSTEM.DEF.CLUSSDR"), channel));
        Map<String, String> own = new HashMap<>();
        for (String keyword : OF_MANUAL) own.put(keyword, model.get(keyword));
        if (channel.is("SSLCIPH", "")) own.put("SSLCIPH", model.get("SSLCIPH"));
        if (!model.is("SSLPEER", "") && model.name().equals(channel.name())) own.put("SSLPEER", model.get("SSLPEER"));
        if (model.name().equals(channel.name()) && channel.is("CONNAME", "")) own.put("CONNAME", model.get("CONNAME"));
        // The records come by this channel, so it must stay.
        if (member.full()) own.put("DISCINT", "0");
        return channel.with(own);
    }

    private void reroute(String member) {
        String queue = queueFor(member);
        if (node.objects().find(ObjectType.QLOCAL, queue) == null
                || rerouting.contains(queue)
                || node.objects().status(queue).depth() == 0) return;
        List<Object> scene = List.of(
                node.objects().status(queue).arrived(),
                node.objects().status(queue).uncommitted(),
                node.repository().changes,
                automatic.keySet().stream().filter(this::isReachable).toList());
        if (node.objects().status(queue).inputHandles() > 0 || scene.equals(passes.put(queue, scene))) return;
        rerouting.add(queue);
        new Rerouter(node, queue, member, workload, () -> rerouting.remove(queue)).next();
    }

    /** Records that come together share a review. A member that has spoken is worth trying again at once. */
    private void heardOf(Advert advert) {
        if (!channels.isOpen()) return;
        if (heard.isEmpty()) node.agents().after(0, this::heed);
        heard.add(advert.queueManager());
    }

    private void heed() {
        List<String> members = List.copyOf(heard);
        heard.clear();
        if (!channels.isOpen()) return;
        var _ = review();
        for (String member : members) {
            Outbound sender = automatic.get(member);
            // The review has stopped the channel to one that has left.
            if (sender != null && sender.isFailing() && !isHalted(sender.channel)) sender.start();
        }
    }

    private boolean mayStart(Outbound sender) {
        return channels.isOpen() && !sender.isActive() && !sender.hasGivenUp() && !isHalted(sender.channel);
    }

    private boolean isHalted(Definition channel) {
        Definition defined = node.objects().find(ObjectType.CHANNEL, channel.name());
        return (defined != null && defined.variant().equals("CLUSSDR"))
                ? MessageChannels.isStopped(defined)
                : halted.contains(channel.name());
    }

    private List<String> clustersOf(Definition channel) {
        return node.repository().clustersOf(channel, "CLUSTER", "CLUSNL");
    }
}
