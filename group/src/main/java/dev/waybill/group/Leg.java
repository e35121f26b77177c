package dev.waybill.group;

import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;

import dev.waybill.engine.Part;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Quota;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A routed conversation's part at one site. Its answers go straight to the client, unless the router is waiting for one. */
final class Leg implements Answers {
    final Site site;

    /** Whether the open unit of work has anything here. The client must think the same, to know whom to ask of a commit. */
    boolean inWork;

    /** Whether it has unanswered work that a commit must wait for. */
    boolean unconfirmed;

    private final Answers client;
    private final Runnable interrupt;
    private @Nullable Part part;
    private @Nullable Quota quota;
    private int confirmingCall = Verbs.NO_ANSWER;
    private int joiningCall = Verbs.NO_ANSWER;
    private boolean joinsIfPersistent;
    private int awaitedCall = Verbs.NO_ANSWER;
    private Consumer<Outcome> awaiting = outcome -> {};

    Leg(Site site, Answers client, Runnable interrupt) {
        this.site = site;
        this.client = client;
        this.interrupt = interrupt;
    }

    /** Sends a verb to each leg, and gives their answers once all have come. */
    static void gather(List<Leg> legs, int call, Consumer<Part> verb, Consumer<List<Outcome>> then) {
        List<Outcome> outcomes = new ArrayList<>();
        if (legs.isEmpty()) then.accept(outcomes);
        for (Leg leg : legs) {
            if (leg.isOver()) return;
            leg.intercept(call, outcome -> {
                outcomes.add(outcome);
                if (outcomes.size() == legs.size()) then.accept(outcomes);
            });
            verb.accept(leg.part());
        }
    }

    static Outcome firstFailure(List<Outcome> outcomes) {
        return outcomes.stream().filter(Outcome::failed).findFirst().orElse(Outcome.OK);
    }

    /** Returns false if a later epoch of the conversation has begun. */
    boolean begin(long id, int epoch) {
        part = site.converse(id, epoch, this);
        return part != null;
    }

    Part part() {
        return Objects.requireNonNull(part);
    }

    @SuppressWarnings("ReferenceEquality") // A change is a new object.
    void keepTo(Quota current) {
        if (quota != current) part().limit(current);
        quota = current;
    }

    boolean isOver() {
        return part == null;
    }

    /** Keeps the answer to this call from the client. */
    void intercept(int call, Consumer<Outcome> then) {
        awaitedCall = call;
        awaiting = then;
    }

    /** Until this call is answered or, if it asks for no answer, until a later commit is. */
    void unconfirmedUntil(int call) {
        unconfirmed = true;
        confirmingCall = call;
    }

    /** Notes a put that is about to be sent. */
    Part putting(int call, int options) {
        boolean syncpoint = (options & MQPMO_SYNCPOINT) != 0;
        if (syncpoint && call == Verbs.NO_ANSWER) inWork = true;
        else if (syncpoint) joinWorkOnSuccess(call, false);
        else if (call == Verbs.NO_ANSWER) unconfirmedUntil(Verbs.NO_ANSWER);
        return part();
    }

    void joinWorkOnSuccess(int call, boolean onlyIfPersistent) {
        joiningCall = call;
        joinsIfPersistent = onlyIfPersistent;
    }

    /** Ends it, if it has not ended. */
    void drop() {
        Part ending = part;
        part = null;
        Structure structure = site.structure();
        if (structure != null) structure.ownership.locals.remove(this);
        if (ending != null) ending.lost();
    }

    @Override
    public void done(int call, Outcome outcome) {
        if (part == null) return;
        inWork |= call == joiningCall && !outcome.failed();
        if (call == confirmingCall && call != Verbs.NO_ANSWER) unconfirmed = false;
        if (call == Verbs.NO_ANSWER || call != awaitedCall) {
            client.done(call, outcome);
            return;
        }
        awaitedCall = Verbs.NO_ANSWER;
        awaiting.accept(outcome);
    }

    @Override
    public void opened(int call, Opened opened) {
        if (call == awaitedCall) done(call, Outcome.OK);
        else if (part != null) client.opened(call, opened);
    }

    @Override
    public void inquired(int call, Map<String, String> values) {
        if (part != null) client.inquired(call, values);
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        if (part == null) return;
        Structure structure = site.structure();
        if (structure != null) structure.gets.incrementAndGet();
        inWork |= call == joiningCall
                && delivery.warning() != Reason.TRUNCATED_MSG_FAILED
                && (!joinsIfPersistent || delivery.message().isPersistent());
        client.delivered(call, handle, delivery);
    }

    @Override
    public void found(int call) {
        client.found(call);
    }

    @Override
    public void recalled(int call, int handle) {
        if (part != null) client.recalled(call, handle);
    }

    @Override
    public void commanded(int call, CommandResult result) {
        if (part != null) client.commanded(call, result);
    }

    @Override
    public boolean hasRoom(int messageBytes) {
        return client.hasRoom(messageBytes);
    }

    @Override
    public void emptied() {
        client.emptied();
    }

    @Override
    public void interrupted() {
        if (part != null) interrupt.run();
    }
}
