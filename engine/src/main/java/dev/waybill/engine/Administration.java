package dev.waybill.engine;

import dev.waybill.protocol.Outcome;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The engine's objects, for use on its thread. A change is answered once it is durable, and a refusal at once. Make one
 * change at a time: {@link #find} shows a change only when it has been answered.
 */
public interface Administration {
    /** A CHSTATE whose name starts so is kept by the queue sharing group. */
    String OF_GROUP = "SHARED ";

    /** The queue manager's own definition, which has its name. */
    Definition queueManager();

    @Nullable
    Definition find(ObjectType type, String name);

    /** In order of name. */
    List<Definition> list(ObjectType type);

    /** The status of a queue that exists. */
    QueueStatus status(String queue);

    /** Creates the object, or replaces its definition and keeps its messages. */
    void define(Definition definition, Consumer<Outcome> answer);

    /** Fails with 2085, 2042 if the queue is open or has uncommitted work, or 2055 if it has messages and no purge. */
    void deleteQueue(String name, boolean purge, Consumer<Outcome> answer);

    /** Deletes an object that is not a local queue. */
    void delete(ObjectType type, String name, Consumer<Outcome> answer);

    /**
     * Runs a task once what other members have changed can be found here.
     *
     * @param statusStem how the names start of the queues whose status the task will ask for, if any
     */
    default void refresh(@Nullable String statusStem, Runnable then) {
        then.run();
    }

    /** Blank if it is in no queue sharing group. */
    default String groupName() {
        return "";
    }

    /** A row for each member of the queue sharing group, if there is one. */
    default List<Map<String, Object>> groupStatus() {
        return List.of();
    }

    /** A row for each structure on each member. */
    default List<Map<String, Object>> structureStatus() {
        return List.of();
    }

    /** Discards the retained publication of a topic string. Fails with 2085 if it has none. */
    void clearRetained(String topic, Consumer<Outcome> answer);

    /** The name is that of the queue, if the inquiry is about one. With the owner out of reach there are no rows. */
    void inquire(Inquiry what, String name, Consumer<List<Map<String, String>>> answer);

    /** The queue of any type that has this name. */
    default @Nullable Definition findQueue(String name) {
        for (ObjectType type : ObjectType.values()) {
            Definition found = type.isQueue() ? find(type, name) : null;
            if (found != null) return found;
        }
        return null;
    }

    /** Fails with 2085 or 2042. */
    void clearQueue(String name, Consumer<Outcome> answer);
}
