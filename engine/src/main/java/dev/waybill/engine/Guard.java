package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SAVE_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET;
import static dev.waybill.protocol.Mqi.MQOO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_PASS_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SET_ALL_CONTEXT;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds one conversation to its caller's authority, and knows what it has open. A handle keeps the authority of its open. */
final class Guard {
    private static final int CONTEXT =
            MQOO_PASS_IDENTITY_CONTEXT | MQOO_PASS_ALL_CONTEXT | MQOO_SET_IDENTITY_CONTEXT | MQOO_SET_ALL_CONTEXT;
    private static final int MOST_REMEMBERED = 256;

    private static final Map<Right, Integer> OPEN_OPTIONS = new EnumMap<>(Map.of(
            Right.GET,
            Openers.INPUT,
            Right.BROWSE,
            MQOO_BROWSE,
            Right.PUT,
            MQOO_OUTPUT,
            Right.INQ,
            MQOO_INQUIRE,
            Right.SET,
            MQOO_SET,
            Right.PASSID,
            MQOO_PASS_IDENTITY_CONTEXT,
            Right.PASSALL,
            MQOO_PASS_ALL_CONTEXT,
            Right.SETID,
            MQOO_SET_IDENTITY_CONTEXT,
            Right.SETALL,
            MQOO_SET_ALL_CONTEXT));

    static final class Use {
        final String name;
        final int options;
        final Outcome refusal;
        final int bytes;
        boolean madeTemporary;

        /** The last message that was got, if its context may be passed on. */
        @Nullable
        Message saved;

        Use(String name, int options, Outcome refusal, int bytes) {
            this.bytes = bytes;
            this.name = name;
            this.options = options;
            this.refusal = refusal;
        }
    }

    final Caller caller;
    final Int2ObjectOpenHashMap<Use> uses = new Int2ObjectOpenHashMap<>(2);

    /** Set while the queue manager itself uses the conversation. */
    boolean trusted;

    private final Agents agents;
    private final Authority authority;
    private final boolean administrator;

    /** What has been allowed, so that a put by name costs no search. */
    private final Set<String> allowed = new HashSet<>(0);

    private int version;
    private int openCall;
    private int openHandle;

    Guard(Agents agents, Caller caller) {
        this.agents = agents;
        this.authority = agents.authority;
        this.caller = caller;
        this.administrator = caller.isAdministrator();
    }

    Stream<String> inputs() {
        return uses.values().stream()
                .filter(use -> (use.options & Openers.INPUT) != 0 && !use.refusal.failed())
                .map(use -> use.name);
    }

    /** Notes the handle, which {@link #answered} takes back if the open fails. Returns the refusal, if there is now one. */
    Outcome opening(int call, int handle, String name, int options, int bytes, Outcome given) {
        if (uses.size() > 2L * agents.own.quota().maxHandles() + MOST_REMEMBERED)
            throw new MalformedException("far more unanswered opens than MAXHANDS");
        if (uses.containsKey(handle)) throw new MalformedException("handle " + handle + " is open already");
        Outcome room = agents.handleBudget.take(caller, bytes, call != Verbs.NO_ANSWER);
        Outcome refusal = given.failed() ? given : room;
        uses.put(handle, new Use(name, options, refusal, bytes));
        if (call != Verbs.NO_ANSWER) {
            openCall = call;
            openHandle = handle;
        }
        if ((options & Openers.INPUT) != 0) agents.monitors.inputChanged(name);
        return refusal;
    }

    /** Call this only once the queue has been made, so that nobody can claim another's by asking for its name. */
    void madeTemporary(int handle) {
        Use use = uses.get(handle);
        if (use == null) return;
        use.madeTemporary = !administrator && authority.temporaryOwners.putIfAbsent(use.name, caller.user()) == null;
    }

    void answered(int call, Outcome outcome) {
        if (call == openCall && call != Verbs.NO_ANSWER && outcome.failed()) closed(openHandle);
    }

    /** A client may open the queue again unanswered only if no usual open could be refused. */
    Opened opened(Opened opened) {
        Use use = administrator || !opened.repeatable() ? null : uses.get(openHandle);
        return use == null
                        || authority
                                .rightsOf(caller, ObjectType.QLOCAL, use.name)
                                .containsAll(List.of(Right.GET, Right.PUT, Right.BROWSE))
                ? opened
                : new Opened(false, opened.shared());
    }

    void delivered(int handle, Message message) {
        Use use = administrator ? null : uses.get(handle);
        if (use != null && (use.options & MQOO_SAVE_ALL_CONTEXT) != 0)
            use.saved = Message.wrap(Arrays.copyOf(message.encoded(), message.headerLength()));
    }

    void closed(int handle) {
        Use use = uses.remove(handle);
        if (use == null) return;
        agents.handleBudget.release(caller, use.bytes);
        if (use.madeTemporary) authority.temporaryOwners.remove(use.name);
        if ((use.options & Openers.INPUT) != 0) agents.monitors.inputChanged(use.name);
    }

    void closeAll() {
        for (int handle : uses.keySet().toIntArray()) closed(handle);
    }

    /** Why an unanswered open was refused, if it was. */
    Outcome refusalOf(int handle) {
        Use use = uses.get(handle);
        return use == null ? Outcome.OK : use.refusal;
    }

    /** Setting context needs the right on the queue manager too. */
    Outcome checkOpen(String queue, int options) {
        if (administrator || trusted) return Outcome.OK;
        for (Map.Entry<Right, Integer> option : OPEN_OPTIONS.entrySet()) {
            Outcome refusal =
                    (options & option.getValue()) == 0 ? Outcome.OK : check(ObjectType.QLOCAL, queue, option.getKey());
            if (refusal.failed()) return refusal;
        }
        return checkSetsContext(options);
    }

    Outcome checkPut1(String queue, int options, Message message) {
        Outcome refusal = checkOpen(queue, MQOO_OUTPUT | (options & CONTEXT));
        return refusal.failed() ? refusal : checkMessage(options, message);
    }

    Outcome checkPublish(String topic, int options, Message message) {
        if (administrator || trusted) return Outcome.OK;
        Outcome refusal = checkTopic(topic, Right.PUB);
        for (Map.Entry<Right, Integer> option : OPEN_OPTIONS.entrySet()) {
            if (!refusal.failed() && (options & CONTEXT & option.getValue()) != 0)
                refusal = checkTopic(topic, option.getKey());
        }
        if (!refusal.failed()) refusal = checkSetsContext(options);
        return refusal.failed() ? refusal : checkMessage(options, message);
    }

    /** The queue manager puts a report for the sender, and believes passed context only if it has handed that out. */
    Outcome checkMessage(int options, Message message) {
        if (administrator || trusted) return Outcome.OK;
        if ((options & (MQPMO_PASS_IDENTITY_CONTEXT | MQPMO_PASS_ALL_CONTEXT)) != 0) {
            Stream<Field<?>> fields = (options & MQPMO_PASS_ALL_CONTEXT) == 0
                    ? Field.IDENTITY_CONTEXT.stream()
                    : Stream.concat(
                            Field.IDENTITY_CONTEXT.stream(),
                            Field.ORIGIN_CONTEXT.stream().filter(field -> field != Field.PUT_TIME));
            // An AMQP sender's sections can name a user too.
            List<Field<?>> passed = (message.get(Field.AMQP_SECTIONS) == null
                            ? fields
                            : Stream.concat(fields, Stream.<Field<?>>of(Field.AMQP_SECTIONS)))
                    .toList();
            boolean known = uses.values().stream()
                    .map(use -> use.saved)
                    .anyMatch(saved -> saved != null
                            && passed.stream()
                                    .allMatch(field -> Objects.deepEquals(saved.get(field), message.get(field))));
            if (!known)
                return Reason.CONTEXT_HANDLE_ERROR.because(
                        "the context to pass is not that of the last message got with MQOO_SAVE_ALL_CONTEXT");
        }
        Route back = agents.names.ofReports(message);
        if (back == null) return Outcome.OK;
        // A channel passes on requests for reports that were judged where they were made.
        if (back.isNamedElsewhere() && (options & MQPMO_SET_ALL_CONTEXT) != 0) return Outcome.OK;
        return check(ObjectType.QLOCAL, back.guarded(), Right.PUT);
    }

    Outcome checkTopic(String filter, Right right) {
        if (administrator || isRemembered(right, "#" + filter)) return Outcome.OK;
        Outcome outcome = authority.checkTopic(caller, filter, right);
        if (!outcome.failed()) allowed.add(right + " #" + filter);
        return outcome;
    }

    Outcome check(ObjectType type, String name, Right right) {
        if (administrator || (type.isQueue() && isRemembered(right, name))) return Outcome.OK;
        Outcome outcome = authority.check(caller, type, name, right);
        // A dynamic queue's name may next be someone else's.
        Definition queue = type.isQueue() ? agents.objects.findQueue(name) : null;
        if (!outcome.failed() && queue != null && !queue.values().containsKey(Authority.OWNER))
            allowed.add(right + " " + name);
        return outcome;
    }

    private Outcome checkSetsContext(int options) {
        if ((options & MQOO_SET_ALL_CONTEXT) != 0) return check(ObjectType.QMGR, "", Right.SETALL);
        return (options & MQOO_SET_IDENTITY_CONTEXT) == 0 ? Outcome.OK : check(ObjectType.QMGR, "", Right.SETID);
    }

    private boolean isRemembered(Right right, String name) {
        if (version != authority.version || allowed.size() > MOST_REMEMBERED) allowed.clear();
        version = authority.version;
        return allowed.contains(right + " " + name);
    }
}
