package dev.waybill.engine;

import dev.waybill.protocol.Names;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation.Create;
import dev.waybill.protocol.Operation.OpenModel;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the open of a model queue into the making of a dynamic one. */
record Models(Agent agent, Agents agents) {
    private static final int LONGEST_STEM = 32;

    /** Kept with a dynamic queue: the open that made it, which is repeated if its answer is lost. */
    private static final String MAKER = "MAKER";

    private static boolean isMadeBy(Definition queue, @Nullable String maker) {
        return !queue.isPassing()
                && maker != null
                && maker.equals(queue.values().get(MAKER));
    }

    static boolean isRepeat(Definition present, Create create) {
        return isMadeBy(present, create.attributes().get(MAKER));
    }

    static Outcome taken(String name) {
        return Reason.OBJECT_ALREADY_EXISTS.because(
                "there is already a queue " + name + "; end the dynamic name with *");
    }

    void open(int call, int handle, OpenModel open) {
        Definition model = agents.own.catalog.find(ObjectType.QMODEL, open.model());
        if (model == null) {
            // As in MQ, a dynamic name is ignored for any other kind of queue.
            agent.open(call, handle, open.model(), open.options(), open.selector());
            return;
        }
        String template = open.dynamicName();
        boolean generated = template.endsWith("*");
        String name = !generated
                ? template
                : template.substring(0, template.length() - 1)
                        + HexFormat.of().withUpperCase().toHexDigits(agents.own.host.uniqueNumber());
        String maker = agent.id + " " + handle;
        Outcome refusal = agent.guard.checkOpen(model.name(), open.options());
        int bytes = HandleBudget.QUEUE_BYTES + HandleBudget.bytesFor(name, open.selector());
        if (!agent.opening(
                call,
                handle,
                name,
                open.options(),
                bytes,
                refusal.failed() ? refusal : check(name, open.options(), maker))) return;
        String kind = model.get(Attribute.DEFTYPE);
        boolean temporary = kind.equals("TEMPDYN");
        // A queue that is made again after a reconnection is answered too, but only here.
        int asked = call == Verbs.NO_ANSWER ? agent.replies.ownCall() : call;
        agent.replies.amend(asked, outcome -> outcome, opened -> {
            if (temporary) agent.guard.madeTemporary(handle);
            return new Opened(false, opened.shared(), name, temporary);
        });
        agent.inner()
                .operate(
                        asked,
                        handle,
                        new Create(
                                name,
                                model.with(Map.of(
                                                Attribute.DEFTYPE.keyword(),
                                                kind,
                                                MAKER,
                                                maker,
                                                Authority.OWNER,
                                                agent.guard.caller.user()))
                                        .values(),
                                open.options(),
                                open.selector()));
    }

    /** The engine that makes the queue has the last word on temporary ones, since it may be about to lose the old. */
    private Outcome check(String name, int options, String maker) {
        Outcome valid = Names.check(name);
        if (valid.failed())
            return Reason.DYNAMIC_Q_NAME_ERROR.because(
                    valid.detail() + "; give a whole name, or up to " + LONGEST_STEM + " characters and *");
        if (name.startsWith("SYSTEM.PENDING."))
            return Reason.DYNAMIC_Q_NAME_ERROR.because(
                    "names that start with SYSTEM.PENDING. are the queue manager's own");
        if (!Openers.isValid(options)) return Openers.invalid(options, name);
        Definition present = agents.objects.findQueue(name);
        return present == null || present.isPassing() || isMadeBy(present, maker) ? Outcome.OK : taken(name);
    }
}
