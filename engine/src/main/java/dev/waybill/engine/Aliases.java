package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.Inquire;
import dev.waybill.protocol.Operation.SetAttributes;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Objects;

/** A conversation's handles to alias queues. The engine has each open to its target, unless that is a topic. */
final class Aliases {
    private static final int INPUT = Openers.INPUT | MQOO_BROWSE;

    private static final class Use {
        final Definition asOpened;
        final int options;
        Outcome failure = Outcome.OK;
        int lastGet;
        boolean borrowed;

        Use(Definition asOpened, int options) {
            this.asOpened = asOpened;
            this.options = options;
        }
    }

    private final Agent agent;
    private final Agents agents;
    private final Int2ObjectOpenHashMap<Use> uses = new Int2ObjectOpenHashMap<>(0);

    Aliases(Agent agent, Agents agents) {
        this.agent = agent;
        this.agents = agents;
    }

    boolean has(int handle) {
        return !uses.isEmpty() && uses.containsKey(handle);
    }

    void open(int call, int handle, Definition alias, int given, String selector) {
        int options = given & ~(Verbs.WAS_SHARED | Verbs.WAS_PRIVATE);
        Use use = new Use(alias, options);
        boolean reachesTarget = (options & (INPUT | MQOO_OUTPUT)) != 0;
        use.failure = !Openers.isValid(options)
                ? Openers.invalid(options, alias.name())
                : reachesTarget ? checkTarget(alias, options) : Outcome.OK;
        if (uses.size() >= agents.own.quota().maxHandles()) {
            agent.answer(
                    call,
                    Reason.HANDLE_NOT_AVAILABLE.because("the conversation has reached MAXHANDS; close some queues"));
            return;
        }
        if (use.failure.failed() && call != Verbs.NO_ANSWER) {
            agent.answer(call, use.failure);
            return;
        }
        uses.put(handle, use);
        agents.aliasUsers.add(this);
        if (use.failure.failed() || !reachesTarget || isTopic(alias)) {
            if (call != Verbs.NO_ANSWER) agent.client.opened(call, new Opened(false, agents.inGroup));
            return;
        }
        agent.replies.amend(
                call,
                why -> {
                    close(handle);
                    return explained(alias, why);
                },
                opened -> new Opened(false, opened.shared()));
        agent.inner().open(call, handle, alias.get(Attribute.TARGET), given, selector);
    }

    void close(int handle) {
        if (!uses.isEmpty() && uses.remove(handle) != null && uses.isEmpty()) agents.aliasUsers.remove(this);
    }

    void put(int call, int handle, int options, Message message) {
        Use use = uses.get(handle);
        Outcome refusal = check(use);
        if (!refusal.failed()) refusal = PutRules.checkHandle(use.options, options, use.asOpened.name());
        if (refusal.failed()) agent.refusePut(call, options, refusal);
        else put(call, current(use), options, message, () -> agent.inner().put(call, handle, options, message));
    }

    void put1(int call, Definition alias, int options, Message message) {
        Outcome refusal = checkTarget(alias, MQOO_OUTPUT);
        if (refusal.failed()) {
            agent.refusePut(call, options, refusal);
            return;
        }
        agent.replies.amend(call, outcome -> explained(alias, outcome));
        put(
                call,
                alias,
                options,
                message,
                () -> agent.inner().put1(call, alias.get(Attribute.TARGET), options, message));
    }

    /** Answers the call if the handle is to an alias that does not allow it. */
    boolean allowsGet(int call, int handle, boolean borrowing) {
        if (!has(handle)) return true;
        Use use = uses.get(handle);
        Outcome refusal = checkGet(use);
        if (refusal.failed()) {
            agent.client.done(call, refusal);
            return false;
        }
        use.lastGet = call;
        use.borrowed = borrowing;
        if (!borrowing)
            agent.replies.amend(
                    call,
                    outcome -> outcome.reason() == Reason.NO_MSG_AVAILABLE
                                    && checkGet(use).failed()
                            ? checkGet(use)
                            : outcome);
        return true;
    }

    void endInhibitedGets() {
        for (int handle : uses.keySet().toIntArray()) {
            Use use = uses.get(handle);
            if (use == null || use.lastGet == Verbs.NO_ANSWER || !checkGet(use).failed()) continue;
            if (use.borrowed) agent.client.recalled(use.lastGet, handle);
            else agent.inner().giveBack(handle);
        }
    }

    void operate(int call, int handle, Operation operation) {
        Use use = uses.get(handle);
        Outcome refusal = check(use);
        if (!refusal.failed()) refusal = Operations.check(operation, use.options, use.asOpened);
        if (refusal.failed()) agent.answer(call, refusal);
        else if (operation instanceof SetAttributes set)
            agents.own.catalog.define(current(use).with(set.values()), outcome -> agent.answer(call, outcome));
        else if (operation instanceof Inquire)
            agent.client.inquired(call, current(use).shown(null));
        else agent.answer(call, Operations.notDynamic(use.asOpened.name()));
    }

    private void put(int call, Definition alias, int options, Message message, Runnable toQueue) {
        if (alias.is(Attribute.PUT, "DISABLED")) {
            agent.refusePut(call, options, PutRules.inhibited(alias.name()));
            return;
        }

        PutRules.accept(message, 0, alias.number(Attribute.DEFPRTY), alias.is(Attribute.DEFPSIST, "YES"));
        if (isTopic(alias)) agent.publish(call, new Topic(alias.get(Attribute.TARGET), ""), "", options, message);
        else toQueue.run();
    }

    private Outcome checkTarget(Definition alias, int options) {
        String target = alias.get(Attribute.TARGET);
        if (isTopic(alias)) {
            if ((options & INPUT) != 0)
                return Reason.OPTION_NOT_VALID_FOR_TYPE.because(
                        alias.name() + " is an alias to a topic; subscribe to get its publications");
            return agents.own.catalog.find(ObjectType.TOPIC, target) != null ? Outcome.OK : noTarget(alias);
        }
        Definition base = agents.own.catalog.findQueue(target);
        if (base == null || base.type() == ObjectType.QLOCAL) return target.isEmpty() ? noTarget(alias) : Outcome.OK;
        return Reason.ALIAS_BASE_Q_TYPE_ERROR.because(
                "the TARGET of " + alias.name() + " is a " + base.type() + ", and must be a local queue");
    }

    private Outcome checkGet(Use use) {
        Outcome refusal = check(use);
        if (refusal.failed()) return refusal;
        if ((use.options & INPUT) == 0)
            return Reason.NOT_OPEN_FOR_INPUT.because(
                    "open " + use.asOpened.name() + " with one of the MQOO_INPUT options");
        return current(use).is(Attribute.GET, "DISABLED") ? Handle.inhibited(use.asOpened.name()) : Outcome.OK;
    }

    private Outcome check(Use use) {
        Definition now = agents.own.catalog.find(ObjectType.QALIAS, use.asOpened.name());
        if (now != null
                && now.is(Attribute.TARGET, use.asOpened.get(Attribute.TARGET))
                && isTopic(now) == isTopic(use.asOpened)) return use.failure;
        return Reason.OBJECT_CHANGED.because(
                "alias " + use.asOpened.name() + " has been deleted or has another TARGET; open it again");
    }

    private Definition current(Use use) {
        return Objects.requireNonNull(agents.own.catalog.find(ObjectType.QALIAS, use.asOpened.name()));
    }

    private static boolean isTopic(Definition alias) {
        return alias.is(Attribute.TARGTYPE, "TOPIC");
    }

    private static Outcome explained(Definition alias, Outcome outcome) {
        return outcome.reason() == Reason.UNKNOWN_OBJECT_NAME ? noTarget(alias) : outcome;
    }

    private static Outcome noTarget(Definition alias) {
        return Reason.UNKNOWN_ALIAS_BASE_Q.because(
                "the TARGET of " + alias.name() + ", '" + alias.get(Attribute.TARGET) + "', is not defined");
    }
}
