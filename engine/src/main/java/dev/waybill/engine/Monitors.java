package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.TriggerMessage;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells the engines which initiation queues this queue manager's clients have open, and turns their triggers into
 * messages. An engine fires for all that wait whenever it is told, so neither a restart nor a failover strands a queue.
 */
final class Monitors {
    private static final long SETTLE_MILLIS = 20;
    private static final long RETRY_MILLIS = 200;
    private static final Map<String, Integer> APPLICATION_TYPES = Map.of(
            "UNIX", 6, "DEF", 6, "JAVA", 28, "CICS", 1, "MVS", 2, "IMS", 3, "OS2", 4, "DOS", 5, "OS400", 8, "WINDOWS",
            9);
    private static final int WINDOWS_NT = 11;

    private final Agents agents;
    private final Map<Operation.Monitor, OwnClient> watching = new HashMap<>();
    private Set<Operation.Monitor> named = Set.of();
    private Set<String> initiationQueues = Set.of();
    private boolean stale = true;
    private boolean due;
    private boolean again;

    Monitors(Agents agents) {
        this.agents = agents;
    }

    void definitionsChanged() {
        stale = true;
        // With nobody connected, the first open for input will see to it.
        if (!agents.all.isEmpty()) reviewIn(SETTLE_MILLIS);
    }

    /** Trigger messages may have been dropped, for want of a process or with a monitor's lost initiation queue. */
    void fireAgain() {
        if (watching.isEmpty()) return;
        again = true;
        reviewIn(SETTLE_MILLIS);
    }

    /** A handle for input was opened or closed. */
    void inputChanged(String queue) {
        if (stale || initiationQueues.contains(queue)) reviewIn(0);
    }

    void interrupted(Stream<String> inputs) {
        if (inputs.anyMatch(initiationQueues::contains)) fireAgain();
    }

    private void reviewIn(long millis) {
        if (!due) agents.own.context.schedule().after(millis, this::review);
        due = true;
    }

    private void review() {
        due = false;
        if (stale) readDefinitions();
        boolean restart = again;
        again = false;
        Set<String> open = agents.all.stream()
                .flatMap(agent -> agent.guard.inputs())
                .filter(initiationQueues::contains)
                .collect(Collectors.toSet());
        for (Map.Entry<Operation.Monitor, OwnClient> watch : List.copyOf(watching.entrySet())) {
            if (restart
                    || !named.contains(watch.getKey())
                    || !open.contains(watch.getKey().initiationQueue()))
                watch.getValue().end();
        }
        for (Operation.Monitor monitor : named) {
            if (open.contains(monitor.initiationQueue()) && !watching.containsKey(monitor) && !agents.own.isQuiescing())
                watch(monitor);
        }
    }

    /** A temporary queue lies in the default structure, if there is a group. */
    private void readDefinitions() {
        stale = false;
        Set<Operation.Monitor> found = new LinkedHashSet<>();
        for (ObjectType type : List.of(ObjectType.QLOCAL, ObjectType.QMODEL)) {
            for (Definition queue : agents.objects.list(type)) {
                String structure = queue.isSharedQueue()
                        ? queue.get(Attribute.CFSTRUCT)
                        : type == ObjectType.QMODEL && agents.inGroup ? "DEFAULT" : "";
                if (!queue.is("INITQ", "")) found.add(new Operation.Monitor(structure, queue.get("INITQ")));
            }
        }
        named = found;
        initiationQueues =
                found.stream().map(Operation.Monitor::initiationQueue).collect(Collectors.toSet());
    }

    private void watch(Operation.Monitor monitor) {
        OwnClient client = new OwnClient(agents, Caller.system("trigger"), () -> {
            watching.remove(monitor);
            reviewIn(RETRY_MILLIS);
        });
        watching.put(monitor, client);
        // Only a failure is answered, and a fresh start makes up for whatever it lost.
        client.listen(monitor, trigger -> send(monitor.initiationQueue(), trigger), failure -> client.end());
    }

    private void send(String initiationQueue, Map<String, String> trigger) {
        Definition process = agents.objects.find(ObjectType.PROCESS, trigger.getOrDefault("PROCESS", ""));
        if (process == null) return;
        String type = process.get("APPLTYPE");
        TriggerMessage content = new TriggerMessage(
                trigger.getOrDefault("QUEUE", ""),
                process.name(),
                trigger.getOrDefault("TRIGDATA", ""),
                Character.isDigit(type.charAt(0))
                        ? Integer.parseInt(type)
                        : APPLICATION_TYPES.getOrDefault(type, WINDOWS_NT),
                process.get("APPLICID"),
                process.get("ENVRDATA"),
                process.get("USERDATA"));
        Definition queue = agents.objects.findQueue(initiationQueue);
        Message message = agents.own
                .forwarding
                .ownMessage(content.toMessage())
                .set(Field.REPLY_TO_Q_MGR, agents.own.catalog.queueManager().name())
                .build();
        PutRules.accept(message, agents.nowMillis(), queue == null ? 0 : queue.number(Attribute.DEFPRTY), false);
        UnitOfWork work = new UnitOfWork();
        agents.own.forwarding.send(work, message, initiationQueue, "");
        agents.own.syncpoint.commit(work, null, Commit.Role.WHOLE, () -> {});
    }
}
