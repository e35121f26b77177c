package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQRO_EXCEPTION;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a queue manager's front doors start their conversations, and what those share. Call it on the engine's thread. */
public final class Agents {
    /** Starts a conversation with the engine or, in a group, with whichever engines its verbs need. */
    public interface Conversations {
        /** Returns null if a later epoch of it has started. */
        @Nullable
        Party begin(long id, int epoch, Answers answers);
    }

    public interface Commands {
        void run(Caller caller, String mqsc, Consumer<CommandResult> answer);
    }

    /** A conversation, as a display shows it. */
    public record Connection(long serial, Caller caller, boolean inUnitOfWork, List<OpenObject> handles) {}

    public record OpenObject(String name, int options) {}

    public final Administration objects;
    public final Authority authority = new Authority(this);
    public final NameResolution names = new NameResolution(this);
    public final Events events;
    public final TopicObjects topics;

    /** Messages that clients have put and got. */
    public long puts;

    public long gets;

    final Engine own;
    final boolean inGroup;
    final XaManager xa;
    final HandleBudget handleBudget;
    final Monitors monitors = new Monitors(this);
    final Set<Agent> all = new LinkedHashSet<>();

    /** Those that have an alias open, and so must hear when one changes. */
    final Set<Aliases> aliasUsers = new LinkedHashSet<>();

    Commands commands = (caller, mqsc, answer) -> {
        throw new IllegalStateException("nothing runs MQSC here");
    };

    private final Conversations conversations;
    private final Map<String, Courier> couriers = new HashMap<>();
    private final List<Consumer<ObjectType>> listeners = new ArrayList<>();
    private BiConsumer<String, Map<String, String>> auditor = (what, details) -> {};
    /** One is drawn for each message, where a secure source would cost a tenth of the put. */
    final SplittableRandom transmissionIds;

    private long lastSerial;

    /** For a queue manager on its own. */
    public Agents(Engine own) {
        this(own, own.administration(), own::converse, () -> own);
    }

    /**
     * For a member of a group.
     *
     * @param objects the queue manager's own and the group's
     * @param coordinator gives the engine that knows which XA branches are prepared
     */
    public Agents(Engine own, Administration objects, Conversations conversations, Supplier<Engine> coordinator) {
        this.own = own;
        this.transmissionIds = new SplittableRandom(own.host.uniqueNumber());
        this.objects = objects;
        this.conversations = conversations;
        this.inGroup = !objects.equals(own.administration());
        this.topics = new TopicObjects(own.catalog);
        this.events = new Events(own);
        this.handleBudget = new HandleBudget(own.capacity.handleBytes());
        this.xa = new XaManager(own, coordinator);
        own.catalog.listener = this::changed;
    }

    public void runCommandsWith(Commands server) {
        commands = server;
    }

    /** The auditor is told what happened, in a word, and the details. It must not block. */
    public void auditWith(BiConsumer<String, Map<String, String>> auditor) {
        this.auditor = auditor;
    }

    public void audit(String what, Map<String, String> details) {
        auditor.accept(what, details);
    }

    /** The listener hears of each change to the queue manager's own objects, local queues aside. */
    public void onChange(Consumer<ObjectType> listener) {
        listeners.add(listener);
    }

    public long nowMillis() {
        return own.context.schedule().wallMillis();
    }

    public void after(long delayMillis, Runnable task) {
        own.context.schedule().after(delayMillis, task);
    }

    public boolean isQuiescing() {
        return own.isQuiescing();
    }

    /** Gives a message of the queue manager's own its id and origin. */
    public MessageBuilder newMessage() {
        return own.forwarding.ownMessage(Message.builder());
    }

    /** A number that no queue manager has used. */
    public long uniqueNumber() {
        return own.host.uniqueNumber();
    }

    /** Puts, under syncpoint and with no answer, the exception report that an undeliverable message asks for, if it does. */
    public void reportException(Verbs verbs, Message original, Reason why) {
        if ((original.report() & MQRO_EXCEPTION) == 0) return;
        Message report = Reports.of(original, MQRO_EXCEPTION, why.code(), newMessage(), nowMillis());
        verbs.put1(
                Verbs.NO_ANSWER,
                own.catalog.pending.name(),
                Mover.PUT,
                Forwarding.pending(report, original.get(Field.REPLY_TO_Q, ""), original.get(Field.REPLY_TO_Q_MGR, "")));
    }

    /** Starts a conversation, and interrupts any earlier epoch of it. Returns null if a later epoch has started. */
    public @Nullable Party begin(Caller caller, long id, int epoch, Answers answers) {
        Agent agent = new Agent(this, caller, ++lastSerial, answers);
        if (!agent.begin(conversations, id, epoch)) return null;
        all.add(agent);
        return agent;
    }

    public List<Connection> connections() {
        return all.stream()
                .map(agent -> new Connection(
                        agent.serial,
                        agent.guard.caller,
                        agent.isInUnitOfWork(),
                        agent.guard.uses.values().stream()
                                .filter(use -> !use.refusal.failed())
                                .map(use -> new OpenObject(use.name, use.options))
                                .toList()))
                .toList();
    }

    /** Ends a conversation as though its connection were lost. Returns whether there was one. */
    public boolean stop(long serial) {
        for (Agent agent : all) {
            if (agent.serial != serial) continue;
            agent.lost();
            agent.client.interrupted();
            return true;
        }
        return false;
    }

    /** Has the messages on a pending queue taken to their destinations. */
    void deliverPending(String queue) {
        if (couriers.containsKey(queue) || own.isQuiescing()) return;
        Courier courier = new Courier(this, queue, () -> couriers.remove(queue));
        couriers.put(queue, courier);
        courier.next();
    }

    /** The alias, model or remote definition with this name. */
    @Nullable
    Definition indirect(String name) {
        Definition found = own.catalog.find(ObjectType.QALIAS, name);
        if (found == null) found = own.catalog.find(ObjectType.QMODEL, name);
        return found != null ? found : own.catalog.find(ObjectType.QREMOTE, name);
    }

    private void changed(ObjectType type) {
        switch (type) {
            case TOPIC -> {
                topics.changed();
                authority.changed();
            }
            case AUTHREC -> authority.changed();
            case QALIAS ->
                own.context.schedule().nextTurn(() -> List.copyOf(aliasUsers).forEach(Aliases::endInhibitedGets));
            case QMODEL -> monitors.definitionsChanged();
            case PROCESS -> monitors.fireAgain();
            default -> {}
        }
        listeners.forEach(listener -> listener.accept(type));
    }
}
