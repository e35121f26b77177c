package dev.waybill.group;

import dev.waybill.engine.ObjectType;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A member keeps a shared open to itself until the handle is used. This gathers such handles at the structure's owner
 * when it must know of them all: for an exclusive open, a CLEAR, a DELETE or a display.
 */
final class Census {
    /** This member's conversations that have opened a queue of the structure. */
    final Set<Routes> openers = new LinkedHashSet<>();

    private final Structure structure;
    private final List<Embassy> embassies;

    /** Queues on which someone has wanted exclusive input under the present owner. */
    private final Set<String> contended = new HashSet<>();

    private long owner;
    private boolean owing;

    Census(Structure structure, List<Embassy> embassies) {
        this.structure = structure;
        this.embassies = embassies;
    }

    /** Whether an open for input must be put to the owner. */
    boolean isContended(String queue) {
        return contended.contains(queue);
    }

    /** On the owner. Runs the task once its engine has every handle to the queues whose names start so. */
    void take(String stem, Runnable then) {
        take(stem, false, then);
    }

    /** The same for one queue, whose later opens for input then all come to the owner. */
    void contend(String queue, Runnable then) {
        if (structure.engine().administration().find(ObjectType.QLOCAL, queue) == null) then.run();
        else take(queue, true, then);
    }

    /** On any member. Passes on the opens that it has kept. */
    void report(String stem, boolean nowContended) {
        if (nowContended && contended.add(stem)) structure.forget(stem);
        for (Routes routes : List.copyOf(openers)) routes.report(structure, stem);
    }

    /** An unanswered open has found no owner. A subscription or a temporary queue cannot wait for its handle's first use. */
    void owe(Routes routes) {
        openers.add(routes);
        owing = true;
    }

    /** Call this while the structure is served. */
    void reportOwed() {
        if (!owing) return;
        owing = false;
        report("", false);
    }

    void greet(Embassy embassy) {
        for (String queue : contended) embassy.collect(queue, true, () -> {});
    }

    /** The structure has another owner, or none. */
    void reset() {
        contended.clear();
        owner++;
    }

    private void take(String stem, boolean nowContended, Runnable then) {
        report(stem, nowContended);
        long asker = owner;
        int[] awaited = {embassies.size() + 1};
        Runnable answered = () -> {
            if (--awaited[0] == 0 && asker == owner) then.run();
        };
        for (Embassy embassy : embassies) embassy.collect(stem, nowContended, answered);
        answered.run();
    }
}
