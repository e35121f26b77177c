package dev.waybill.group;

import static dev.waybill.protocol.Mqi.MQOO_INPUT_AS_Q_DEF;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Part;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.Create;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Where a routed conversation's handles lead. An owner first hears of a shared open at its first use, so it costs nothing. */
final class Routes {
    /** The start of the names that Jakarta Messaging gives its temporary queues. */
    private static final String TEMPORARY_STEM = "AMQ.JMS.";

    private static final int INPUT = MQOO_INPUT_AS_Q_DEF | MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE;

    /** Sends the open, under this call. */
    private interface Opening extends ObjIntConsumer<Part> {}

    private static final class Route {
        final Structure structure;
        final String queue;
        final Opening opening;
        boolean known;

        Route(Structure structure, String queue, Opening opening) {
            this.structure = structure;
            this.queue = queue;
            this.opening = opening;
        }
    }

    /** An unanswered open that failed, and is tried again at each use of its handle. */
    private record Unopened(Outcome why, Runnable again) {}

    private final Legs legs;
    private final Sites sites;
    private final Int2ObjectOpenHashMap<Route> shared = new Int2ObjectOpenHashMap<>(4);
    private final Int2ObjectOpenHashMap<Unopened> unopened = new Int2ObjectOpenHashMap<>(0);

    Routes(Legs legs) {
        this.legs = legs;
        this.sites = legs.sites;
    }

    void open(int call, int handle, String queue, int given, String selector) {
        int options = call == Verbs.NO_ANSWER ? given & ~(Verbs.WAS_SHARED | Verbs.WAS_PRIVATE) : given;
        Consumer<Outcome> refuse = why -> {
            if (call != Verbs.NO_ANSWER) legs.client.done(call, why);
            else if (unopened.size() < sites.own.engine().quota().maxHandles())
                unopened.put(handle, new Unopened(why, () -> open(call, handle, queue, given, selector)));
        };
        locate(queue, site -> {
            Structure structure = site.structure();
            int maxHandles = sites.own.engine().quota().maxHandles();
            boolean found = sites.ofQueue(queue) != null;
            if (call == Verbs.NO_ANSWER
                    && found
                    && (given & (structure == null ? Verbs.WAS_SHARED : Verbs.WAS_PRIVATE)) != 0) {
                // The client would ask the wrong place about a call in doubt.
                refuse.accept(Reason.OBJECT_CHANGED.because(
                        queue + " is not the queue that this handle was opened to; open it again"));
            } else if (structure == null || (!found && (given & Verbs.WAS_PRIVATE) != 0)) {
                legs.at(sites.own, handle, leg -> leg.part().open(call, handle, queue, options, selector), why -> {});
            } else if (shared.size() >= maxHandles) {
                refuse.accept(Reason.HANDLE_NOT_AVAILABLE.because(
                        "the conversation has reached MAXHANDS, " + maxHandles + " open queues; close some"));
            } else {
                openShared(
                        call,
                        handle,
                        options,
                        new Route(
                                structure, queue, (part, asked) -> part.open(asked, handle, queue, options, selector)),
                        refuse);
            }
        });
    }

    /** Subscriptions and temporary queues are in the default structure, so that every member can reach them. */
    void open(int call, int handle, Operation operation) {
        Map<String, String> model = operation instanceof Create create ? create.attributes() : Map.of();
        String kind = model.getOrDefault(Attribute.DEFTYPE.keyword(), "");
        String named = kind.equals("SHAREDYN") ? model.getOrDefault(Attribute.CFSTRUCT.keyword(), "") : "";
        Structure structure = named.isEmpty() ? sites.home() : sites.structure(named);
        if (kind.equals("PERMDYN")) {
            legs.at(sites.own, handle, leg -> leg.part().operate(call, handle, operation), why -> {});
        } else if (structure == null) {
            legs.answer(
                    call,
                    Reason.UNKNOWN_OBJECT_NAME.because(
                            "the model's CFSTRUCT, " + named + ", is not defined; DEFINE CFSTRUCT makes one"));
        } else {
            askOwner(call, handle, new Route(structure, "", (part, asked) -> part.operate(asked, handle, operation)));
        }
    }

    void close(int call, int handle) {
        unopened.remove(handle);
        Route route = shared.remove(handle);
        Leg leg = route == null || route.known ? legs.find(route == null ? sites.own : route.structure) : null;
        if (leg == null) legs.answer(call, Outcome.OK);
        else leg.part().close(call, handle);
    }

    /** Uses a handle at its site, and first tells the site of it if need be. */
    void through(int handle, Consumer<Leg> verb, Consumer<Outcome> failed) {
        Route route = shared.get(handle);
        if (route == null && unopened.containsKey(handle)) {
            unopened.remove(handle).again().run();
            legs.turnstile.passFirst(() -> {
                Unopened still = unopened.get(handle);
                if (still == null) through(handle, verb, failed);
                else failed.accept(still.why());
            });
        } else if (route == null || route.known) {
            legs.at(route == null ? sites.own : route.structure, handle, verb, failed);
        } else {
            Consumer<Leg> openFirst = leg -> {
                tell(leg, route);
                verb.accept(leg);
            };
            legs.at(route.structure, handle, openFirst, failed);
        }
    }

    @Nullable
    Leg legOf(int handle) {
        Route route = shared.get(handle);
        return legs.find(route == null ? sites.own : route.structure);
    }

    /** A name that is not found may have been defined a moment ago. Failing that it may be a temporary queue, which only its owner knows. */
    void locate(String queue, Consumer<Site> then) {
        Site site = sites.ofQueue(queue);
        if (site != null
                || (queue.startsWith(TEMPORARY_STEM) && sites.home().ownership.isServed())) {
            then.accept(site == null ? sites.home() : site);
            return;
        }
        legs.turnstile.shut();
        sites.catchUp(
                null,
                view -> legs.turnstile.open(() -> {
                    Site last = sites.home().ownership.isPatienceOver() ? sites.own : sites.home();
                    then.accept(Objects.requireNonNullElse(sites.ofQueue(queue), last));
                }));
    }

    /** Tells a structure's owner of the handles that it has not heard of. It overtakes verbs that are waiting. */
    void report(Structure structure, String stem) {
        for (int handle : shared.keySet().toIntArray()) {
            Route route = shared.get(handle);
            if (route == null || route.known || route.structure != structure || !route.queue.startsWith(stem)) continue;
            if (structure.ownership.isServed()) legs.at(structure, handle, leg -> tell(leg, route), why -> {});
        }
    }

    void drop() {
        shared.clear();
        for (Structure structure : sites.structures()) structure.ownership.census.openers.remove(this);
    }

    private void openShared(int call, int handle, int options, Route route, Consumer<Outcome> refuse) {
        Structure structure = route.structure;
        boolean contended = structure.ownership.census.isContended(route.queue);
        Engine engine = structure.engine();
        if (engine.opensFreely(route.queue, options) && !(contended && (options & INPUT) != 0)) {
            shared.put(handle, route);
            structure.ownership.census.openers.add(this);
            if (call != Verbs.NO_ANSWER)
                legs.client.opened(
                        call, new Opened(!contended && engine.opensFreely(route.queue, MQOO_INPUT_AS_Q_DEF), true));
        } else if (!engine.wantsAllHandles(route.queue, options) || structure.ownership.isPatienceOver()) {
            askOwner(call, handle, route);
        } else {
            legs.turnstile.shut();
            sites.owners.ask(
                    structure,
                    Desk.collect(route.queue),
                    Ownership.PATIENCE_MILLIS,
                    reply -> legs.turnstile.open(() -> {
                        if (reply == null) refuse.accept(Owners.unavailable(structure));
                        else askOwner(call, handle, route);
                    }));
        }
    }

    private void askOwner(int call, int handle, Route route) {
        Consumer<Outcome> opened = outcome -> {
            if (outcome.failed() && call != Verbs.NO_ANSWER) {
                legs.client.done(call, outcome);
                return;
            }
            route.known = !outcome.failed();
            if (!route.known) route.structure.ownership.census.owe(this);
            shared.put(handle, route);
            if (call != Verbs.NO_ANSWER) legs.client.opened(call, new Opened(false, true));
        };
        Consumer<Leg> open = leg -> legs.gather(
                List.of(leg),
                call,
                part -> route.opening.accept(part, call),
                outcomes -> opened.accept(Leg.firstFailure(outcomes)));
        legs.at(route.structure, handle, open, opened);
    }

    private static void tell(Leg leg, Route route) {
        if (!route.known) route.opening.accept(leg.part(), Verbs.NO_ANSWER);
        route.known = true;
    }
}
