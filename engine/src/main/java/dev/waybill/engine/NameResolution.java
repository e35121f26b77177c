package dev.waybill.engine;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a name through aliases, remote definitions and clusters, to a queue here or a transmission queue. */
public final class NameResolution {
    public static final String CLUSTER_QUEUE = "SYSTEM.CLUSTER.TRANSMIT.QUEUE";

    private static final int MOST_STEPS = 8;

    public Clusters clusters = Clusters.NONE;

    private final Agents agents;

    NameResolution(Agents agents) {
        this.agents = agents;
    }

    /** The address is a queue's name, or what {@link Names#at} makes. */
    public Route resolve(String address) {
        int at = address.indexOf(Names.AT);
        Route route = new Walk(queueOf(address), at < 0 ? "" : address.substring(at + 1)).finish();
        // An alias for this queue manager is no key to its queues.
        return at >= 0 && route.isPlain() ? route.guardedBy(queueOf(address)) : route;
    }

    /** Where a message's reports would go. Null if it asks for none. */
    public @Nullable Route ofReports(Message message) {
        String replyTo = Reports.wantsAny(message) ? message.get(Field.REPLY_TO_Q) : null;
        return replyTo == null ? null : resolve(Names.at(replyTo, message.get(Field.REPLY_TO_Q_MGR, "")));
    }

    static String queueOf(String address) {
        int at = address.indexOf(Names.AT);
        return at < 0 ? address : address.substring(0, at);
    }

    /** Null for a name that the engine, or an alias's handle, can be given as it stands. */
    @Nullable
    Route unusual(String address, @Nullable Definition indirect) {
        return indirect != null || address.indexOf(Names.AT) >= 0 || clusters.shares(address, false)
                ? resolve(address)
                : null;
    }

    /** A shared queue is on every member of its group, as a request's ReplyToQMgr may well assume. */
    private boolean isHere(String owner, String queue) {
        Administration objects = agents.objects;
        if (owner.isEmpty() || owner.equals(objects.queueManager().name()) || owner.equals(objects.groupName()))
            return true;
        if (objects.find(ObjectType.MEMBER, owner) == null) return false;
        Definition known = objects.findQueue(queue);
        return known != null
                ? known.isSharedQueue() || known.isPassing()
                : objects.findQueue(owner) == null && clusters.transmissionQueueTo(owner) == null;
    }

    private boolean isBalanced(String queue, @Nullable Definition local) {
        if (!clusters.shares(queue, false)) return false;
        if (local == null) return true;
        if (local.type() != ObjectType.QLOCAL || (local.is("CLUSTER", "") && local.is("CLUSNL", ""))) return false;
        Definition deciding = local.is("CLWLUSEQ", "QMGR") ? agents.objects.queueManager() : local;
        return deciding.is("CLWLUSEQ", "ANY") || local.is(Attribute.PUT, "DISABLED");
    }

    private final class Walk {
        private final List<Definition> path = new ArrayList<>(2);
        private String queue;
        private String owner;

        Walk(String queue, String owner) {
            this.queue = queue;
            this.owner = owner;
        }

        Route finish() {
            while (path.size() < MOST_STEPS) {
                Route end = isHere(owner, queue) ? stepHere() : stepAway();
                if (end != null) return end;
            }
            return failure(Reason.UNKNOWN_REMOTE_Q_MGR.because(
                    "the definitions from " + path.get(0).name() + " on lead in a circle"));
        }

        private @Nullable Route stepHere() {
            Definition found = agents.objects.findQueue(queue);
            if (owner.isEmpty() && isBalanced(queue, found)) return end("", queue, queue);
            boolean afterAlias = !path.isEmpty() && path.getLast().type() == ObjectType.QALIAS;
            owner = "";
            if (found != null && found.type() == ObjectType.QREMOTE) {
                if (found.is("RNAME", ""))
                    return failure(
                            Reason.REMOTE_Q_NAME_ERROR.because(
                                    queue
                                            + " has no RNAME, so it is an alias for a queue manager; give it as the queue manager's name"));
                queue = found.get("RNAME");
                return follow(found);
            }
            if (found == null || found.type() != ObjectType.QALIAS || found.is("TARGTYPE", "TOPIC") || afterAlias)
                return end("", "", queue);
            path.add(found);
            queue = found.get(Attribute.TARGET);
            return null;
        }

        private @Nullable Route stepAway() {
            Outcome named = Names.check(queue);
            if (named.failed()) return failure(named);
            Definition found = agents.objects.findQueue(owner);
            if (found != null && found.type() == ObjectType.QLOCAL) return by(owner);
            if (found != null && found.type() == ObjectType.QREMOTE && found.is("RNAME", "") && !path.contains(found))
                return follow(found);
            String clusters = NameResolution.this.clusters.transmissionQueueTo(owner);
            if (clusters != null) return end(clusters, "", CLUSTER_QUEUE);
            if (NameResolution.this.clusters.shares(owner, true)) return end("", owner, owner);
            String fallback = agents.objects.queueManager().get("DEFXMITQ");
            return !fallback.isEmpty()
                    ? by(fallback)
                    : failure(Reason.UNKNOWN_REMOTE_Q_MGR.because(
                            agents.objects.queueManager().name() + " has no route to " + owner
                                    + "; define a transmission queue or a queue manager alias of that name"));
        }

        private @Nullable Route follow(Definition remote) {
            path.add(remote);
            owner = remote.get("RQMNAME");
            return remote.is("XMITQ", "") || isHere(owner, queue) ? null : by(remote.get("XMITQ"));
        }

        private Route by(String transmissionQueue) {
            Outcome usable = checkTransmissionQueue(transmissionQueue);
            return usable.failed() ? failure(usable) : end(transmissionQueue, "", transmissionQueue);
        }

        private Route end(String transmissionQueue, String clustered, String guarded) {
            return new Route(
                    Outcome.OK,
                    queue,
                    owner,
                    transmissionQueue,
                    clustered,
                    path.isEmpty() ? guarded : path.get(0).name(),
                    path);
        }

        private Route failure(Outcome why) {
            return new Route(
                    why,
                    queue,
                    owner,
                    "",
                    "",
                    path.isEmpty() ? queue : path.get(0).name(),
                    path);
        }
    }

    public Outcome checkTransmissionQueue(String name) {
        Definition queue = agents.objects.findQueue(name);
        if (queue == null)
            return Reason.UNKNOWN_XMIT_Q.because("no transmission queue '" + name + "' on "
                    + agents.objects.queueManager().name() + "; define a local queue with USAGE(XMITQ)");
        if (queue.type() != ObjectType.QLOCAL)
            return Reason.XMIT_Q_TYPE_ERROR.because(
                    name + " is a " + queue.type() + ", and a transmission queue must be local");
        return queue.is("USAGE", "XMITQ")
                ? Outcome.OK
                : Reason.XMIT_Q_USAGE_ERROR.because(name + " is not a transmission queue; alter it to USAGE(XMITQ)");
    }
}
