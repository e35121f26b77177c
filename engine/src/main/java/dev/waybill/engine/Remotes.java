package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQOO_BIND_NOT_FIXED;
import static dev.waybill.protocol.Mqi.MQOO_BIND_ON_GROUP;
import static dev.waybill.protocol.Mqi.MQOO_BIND_ON_OPEN;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_SET;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.Inquire;
import dev.waybill.protocol.Operation.SetAttributes;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A conversation's handles to queues that are elsewhere. The engine has nothing open for them: each put is a put1 to where the name then leads. */
final class Remotes {
    static final int BINDING = MQOO_BIND_ON_OPEN | MQOO_BIND_NOT_FIXED | MQOO_BIND_ON_GROUP;

    private static final class Use {
        final String address;
        final int options;

        /** The queue over which authority was checked. */
        final String guarded;

        /** The instance of a cluster queue that the next message goes to, if that is settled. */
        Clusters.@Nullable Instance instance;

        byte @Nullable [] group;

        Use(String address, int options, String guarded) {
            this.guarded = guarded;
            this.address = address;
            this.options = options;
        }
    }

    private final Agent agent;
    private final Agents agents;
    private final Int2ObjectOpenHashMap<Use> uses = new Int2ObjectOpenHashMap<>(0);

    Remotes(Agent agent, Agents agents) {
        this.agent = agent;
        this.agents = agents;
    }

    /** Only puts go to a cluster's other instances, so any other open is for the local one. */
    static boolean handles(Route route, int options) {
        boolean needsLocal = (options & (Openers.INPUT | MQOO_BROWSE | MQOO_SET)) != 0 || (options & MQOO_OUTPUT) == 0;
        return !route.isPlain()
                && !(needsLocal
                        && route.queueManager().isEmpty()
                        && !route.clustered().isEmpty()
                        && route.path().stream().allMatch(step -> step.type() == ObjectType.QALIAS));
    }

    boolean has(int handle) {
        return !uses.isEmpty() && uses.containsKey(handle);
    }

    void open(int call, int handle, String address, Route route, int given) {
        int options = given & ~(Verbs.WAS_SHARED | Verbs.WAS_PRIVATE);
        Outcome refusal = agent.guard.checkOpen(route.guarded(), options);
        if (!refusal.failed()) refusal = checkOpen(address, route, options);
        if (!agent.opening(call, handle, address, options, HandleBudget.bytesFor(address, ""), refusal)) return;
        uses.put(handle, new Use(address, options, route.guarded()));
        if (call != Verbs.NO_ANSWER) agent.client.opened(call, new Opened(false, agents.inGroup));
    }

    void close(int handle) {
        if (!uses.isEmpty()) uses.remove(handle);
    }

    void put(int call, int handle, int options, Message message) {
        Use use = uses.get(handle);
        Route route = agents.names.resolve(use.address);
        Outcome refusal = PutRules.checkHandle(use.options, options, use.address);
        // The name may since have come to mean a queue over which the open had no authority.
        if (!refusal.failed() && !route.outcome().failed() && !route.guarded().equals(use.guarded))
            refusal = agent.guard.checkOpen(route.guarded(), use.options);
        if (refusal.failed()) agent.refusePut(call, options, refusal);
        else put(call, use, route, options, message);
    }

    void put1(int call, String address, Route route, int options, Message message) {
        put(
                call,
                new Use(
                        address,
                        (options & Verbs.UNBOUND) == 0 ? MQOO_OUTPUT : MQOO_OUTPUT | MQOO_BIND_NOT_FIXED,
                        route.guarded()),
                route,
                options,
                message);
    }

    Outcome refusalOfGet(int handle) {
        return Reason.NOT_OPEN_FOR_INPUT.because(uses.get(handle).address + " is elsewhere, and can only be put to");
    }

    void operate(int call, int handle, Operation operation) {
        Use use = uses.get(handle);
        Route route = agents.names.resolve(use.address);
        Definition named = route.path().isEmpty() ? null : route.path().get(0);
        Outcome refusal = named == null
                ? Reason.OPTION_NOT_VALID_FOR_TYPE.because(use.address + " has no definition here")
                : Operations.check(operation, use.options, named);
        if (named == null || refusal.failed()) agent.answer(call, refusal);
        else if (operation instanceof SetAttributes set)
            agents.own.catalog.define(named.with(set.values()), outcome -> agent.answer(call, outcome));
        else if (operation instanceof Inquire) agent.client.inquired(call, named.shown(null));
        else agent.answer(call, Operations.notDynamic(use.address));
    }

    private Outcome checkOpen(String address, Route route, int options) {
        if (!Openers.isValid(options & ~BINDING)) return Openers.invalid(options, address);
        if (uses.size() >= agents.own.quota().maxHandles())
            return Reason.HANDLE_NOT_AVAILABLE.because("the conversation has reached MAXHANDS; close some queues");
        // A definition can be inquired on or set wherever it leads.
        if (route.outcome().failed()
                && ((options & MQOO_OUTPUT) != 0 || route.path().isEmpty())) return route.outcome();
        return (options & (Openers.INPUT | MQOO_BROWSE)) == 0
                ? Outcome.OK
                : Reason.OPTION_NOT_VALID_FOR_TYPE.because(
                        address + " leads to another queue manager; connect to that one to get from it");
    }

    private void put(int call, Use use, Route resolved, int options, Message message) {
        Route route = resolved;
        boolean unbound = false;
        if (!route.clustered().isEmpty()) {
            Clusters.Instance instance = instanceFor(use, route.clustered(), message);
            unbound = use.instance == null;
            route = route.to(instance);
        }
        Outcome refusal = route.outcome();
        for (Definition step : route.path()) {
            if (!refusal.failed() && step.is(Attribute.PUT, "DISABLED")) refusal = PutRules.inhibited(step.name());
        }
        if (refusal.failed()) {
            agent.refusePut(call, options, refusal);
            return;
        }
        if (!route.path().isEmpty()) {
            Definition first = route.path().get(0);
            PutRules.accept(message, 0, first.number(Attribute.DEFPRTY), first.is(Attribute.DEFPSIST, "YES"));
        }
        if (route.isLocal()) {
            String here = Names.at(route.queue(), agents.objects.queueManager().name());
            Message arrived = message.get(Field.XMIT_HOPS) == null
                    ? message
                    : message.toBuilder().without(Field.XMIT_HOPS).build();
            agent.asQueueManager(verbs -> verbs.put1(call, here, options, arrived));
        } else {
            agent.inner()
                    .put1(
                            call,
                            route.transmissionQueue(),
                            options | Verbs.FORWARDED,
                            addressed(message, route, unbound ? resolved : null));
        }
    }

    /** Leaves the instance with the handle if the message is bound to it. */
    private Clusters.Instance instanceFor(Use use, String clustered, Message message) {
        byte[] group = message.get(Field.GROUP_ID);
        Clusters.Instance kept = use.instance;
        boolean holds = kept != null
                && kept.object().name().equals(clustered)
                && (use.group == null || Arrays.equals(use.group, group));
        Clusters.Instance instance = kept != null && holds ? kept : agents.names.clusters.choose(clustered);
        String binding = switch (use.options & BINDING) {
            case MQOO_BIND_ON_OPEN -> "OPEN";
            case MQOO_BIND_NOT_FIXED -> "NOTFIXED";
            case MQOO_BIND_ON_GROUP -> "GROUP";
            default -> instance.object().get("DEFBIND");
        };
        use.group = binding.equals("GROUP") ? group : null;
        use.instance = binding.equals("OPEN") || use.group != null ? instance : null;
        return instance;
    }

    private Message addressed(Message message, Route route, @Nullable Route unbound) {
        MessageBuilder builder = message.toBuilder()
                .set(Field.XMIT_Q, route.queue())
                .set(Field.XMIT_Q_MGR, route.queueManager())
                .set(Field.XMIT_ID, agents.transmissionIds.nextLong())
                .set(Field.XMIT_HOPS, Math.max(0, Math.min(Short.MAX_VALUE, message.get(Field.XMIT_HOPS, 0))) + 1);
        if (unbound == null) builder.without(Field.XMIT_UNBOUND);
        else builder.set(Field.XMIT_UNBOUND, unbound.queueManager().isEmpty());
        String replyTo = message.get(Field.REPLY_TO_Q, "");
        if (replyTo.isEmpty() || !message.get(Field.REPLY_TO_Q_MGR, "").isEmpty()) return builder.build();
        Definition alias = agents.objects.find(ObjectType.QREMOTE, replyTo);
        boolean aliased = alias != null && !alias.is("RNAME", "");
        if (alias != null && aliased) builder.set(Field.REPLY_TO_Q, alias.get("RNAME"));
        return builder.set(
                        Field.REPLY_TO_Q_MGR,
                        alias != null && aliased && !alias.is("RQMNAME", "")
                                ? alias.get("RQMNAME")
                                : agents.objects.queueManager().name())
                .build();
    }
}
