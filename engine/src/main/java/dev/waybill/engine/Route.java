package dev.waybill.engine;

import dev.waybill.protocol.Outcome;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a name leads.
 *
 * @param queueManager blank if the queue is here, or is a cluster's
 * @param transmissionQueue blank unless the message must travel by it
 * @param clustered the queue or queue manager alias of which a cluster must choose an instance, or blank
 * @param guarded the queue over which the sender needs authority
 * @param path the aliases and remote definitions on the way, of which the first gives a message its defaults
 */
public record Route(
        Outcome outcome,
        String queue,
        String queueManager,
        String transmissionQueue,
        String clustered,
        String guarded,
        List<Definition> path) {
    /** Whether the queue's bare name would do as well. */
    boolean isPlain() {
        return isLocal() && path.stream().noneMatch(step -> step.type() == ObjectType.QREMOTE && !step.is("RNAME", ""));
    }

    /** Whether the address itself names a queue of another queue manager, and no definition here does. */
    public boolean isNamedElsewhere() {
        return !isLocal()
                && !queueManager.isEmpty()
                && path.stream().allMatch(step -> step.type() == ObjectType.QREMOTE && step.is("RNAME", ""));
    }

    Route guardedBy(String other) {
        return new Route(outcome, queue, queueManager, transmissionQueue, clustered, other, path);
    }

    public boolean isLocal() {
        return !outcome.failed() && transmissionQueue.isEmpty() && clustered.isEmpty();
    }

    Route to(Clusters.Instance instance) {
        String owner = queueManager.isEmpty() ? instance.queueManager() : queueManager;
        return new Route(
                outcome,
                queue,
                owner,
                instance.transmissionQueue(),
                "",
                guarded,
                Stream.concat(path.stream(), Stream.of(instance.object())).toList());
    }
}
