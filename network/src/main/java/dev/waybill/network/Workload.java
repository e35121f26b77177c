package dev.waybill.network;

import dev.waybill.engine.Clusters;
import dev.waybill.engine.ObjectType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Chooses among the instances of a cluster's queue, in MQ's order of rules, and then in turn by weight. */
final class Workload implements Clusters {
    private static final class Candidate {
        final Advert member;
        final Instance instance;
        long credit;

        Candidate(Advert member, Instance instance) {
            this.member = member;
            this.instance = instance;
        }
    }

    private final Node node;
    private final ClusterSenders senders;
    private final Map<String, List<Candidate>> byName = new HashMap<>();
    private final Set<String> members = new HashSet<>();
    private final List<ToIntFunction<Candidate>> rules;
    private long seenChanges = -1;

    Workload(Node node, ClusterSenders senders) {
        this.node = node;
        this.senders = senders;
        this.rules = List.of(
                each -> each.instance.object().is("PUT", "ENABLED") ? 1 : 0,
                each -> each.member.number("CLWLRANK"),
                each -> each.instance.object().number("CLWLRANK"),
                each -> each.member.suspended() ? 0 : 1,
                each -> senders.isReachable(each.member.queueManager()) ? 1 : 0,
                each -> each.member.number("CLWLPRTY"),
                each -> each.instance.object().number("CLWLPRTY"));
    }

    @Override
    public boolean shares(String name, boolean queueManagerAlias) {
        catchUp();
        if (byName.isEmpty()) return false;
        for (Candidate each : byName.getOrDefault(name, List.of())) {
            if (!each.instance.transmissionQueue().isEmpty()
                    && isReady(each)
                    && (each.instance.object().type() == ObjectType.QREMOTE) == queueManagerAlias) return true;
        }
        return false;
    }

    @Override
    public Instance choose(String name) {
        List<Candidate> best = best(name);
        Candidate chosen = best.get(0);
        long total = 0;
        for (Candidate each : best) {
            int weight = each.member.number("CLWLWGHT");
            each.credit += weight;
            total += weight;
        }
        for (Candidate each : best) {
            if (each.credit > chosen.credit) chosen = each;
        }
        chosen.credit -= total;
        senders.wake(chosen.member.queueManager());
        return chosen.instance;
    }

    @Override
    public @Nullable String transmissionQueueTo(String queueManager) {
        catchUp();
        String queue = members.contains(queueManager) ? ClusterSenders.queueFor(queueManager) : null;
        if (queue == null || node.objects().find(ObjectType.QLOCAL, queue) == null) return null;
        senders.wake(queueManager);
        return queue;
    }

    /** Whether the next message for the object would go to a member that can be reached, other than this one. */
    boolean avoids(String name, String member) {
        catchUp();
        List<Candidate> best = best(name);
        return !best.isEmpty()
                && best.stream()
                        .allMatch(each -> !each.member.queueManager().equals(member)
                                && senders.isReachable(each.member.queueManager())
                                && each.instance.object().is("PUT", "ENABLED"));
    }

    private List<Candidate> best(String name) {
        List<Candidate> left = new ArrayList<>(byName.getOrDefault(name, List.of()));
        left.removeIf(each -> !isReady(each));
        for (int i = 0; i < rules.size() && left.size() > 1; i++) {
            ToIntFunction<Candidate> rule = rules.get(i);
            int most = 0;
            for (Candidate each : left) most = Math.max(most, rule.applyAsInt(each));
            int needed = most;
            left.removeIf(each -> rule.applyAsInt(each) < needed);
        }
        return left;
    }

    private boolean isReady(Candidate each) {
        String queue = each.instance.transmissionQueue();
        return queue.isEmpty() || node.objects().find(ObjectType.QLOCAL, queue) != null;
    }

    private void catchUp() {
        if (seenChanges == node.repository().changes) return;
        seenChanges = node.repository().changes;
        byName.clear();
        members.clear();
        for (Advert member : node.repository().members()) {
            String name = member.queueManager();
            boolean own = name.equals(node.name());
            if (!own) members.add(name);
            member.objects().forEach((queue, object) -> {
                // Its own alias would lead back to this choice.
                if (own && object.type() != ObjectType.QLOCAL) return;
                List<Candidate> all = byName.computeIfAbsent(queue, first -> new ArrayList<>());
                if (all.stream().noneMatch(each -> each.member.queueManager().equals(name)))
                    all.add(new Candidate(
                            member, new Instance(name, own ? "" : ClusterSenders.queueFor(name), object)));
            });
        }
    }
}
