package dev.waybill.engine;

import dev.waybill.protocol.Answers;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a queue manager's front doors start their conversations. Call it on the engine's thread. */
public final class Agents {
    /** Starts a conversation with the engine or, in a group, with whichever engines its verbs need. */
    public interface Conversations {
        /** Returns null if a later epoch of it has started. */
        @Nullable
        Party begin(long id, int epoch, Answers answers);
    }

    final Engine own;
    final Administration objects;
    final boolean inGroup;
    final TopicObjects topics;
    final XaManager xa;

    /** Those that have an alias open, and so must hear when one changes. */
    final Set<Aliases> aliasUsers = new LinkedHashSet<>();

    private final Conversations conversations;
    private final Map<String, Courier> couriers = new HashMap<>();

    /** For a queue manager on its own. */
    public Agents(Engine own) {
        this(own, own.administration(), own::converse, () -> own);
    }

    /**
     * @param objects the queue manager's own and the group's
     * @param coordinator gives the engine that knows which XA branches are prepared
     */
    public Agents(Engine own, Administration objects, Conversations conversations, Supplier<Engine> coordinator) {
        this.own = own;
        this.objects = objects;
        this.conversations = conversations;
        this.inGroup = objects != own.administration();
        this.topics = new TopicObjects(own.catalog);
        this.xa = new XaManager(own, coordinator);
        own.catalog.listener = type -> {
            if (type == ObjectType.TOPIC) topics.changed();
            if (type == ObjectType.QALIAS)
                own.context.schedule().nextTurn(() -> List.copyOf(aliasUsers).forEach(Aliases::endInhibitedGets));
        };
    }

    /** Starts a conversation, and interrupts any earlier epoch of it. Returns null if a later epoch has started. */
    public @Nullable Party begin(long id, int epoch, Answers answers) {
        Agent agent = new Agent(this, answers);
        return agent.begin(conversations, id, epoch) ? agent : null;
    }

    /** Has the messages on a pending queue taken to their destinations. */
    public void deliverPending(String queue) {
        if (couriers.containsKey(queue) || own.isQuiescing()) return;
        Courier courier = new Courier(this, queue, () -> couriers.remove(queue));
        couriers.put(queue, courier);
        courier.start();
    }
}
