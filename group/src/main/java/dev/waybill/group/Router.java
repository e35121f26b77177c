package dev.waybill.group;

import dev.waybill.engine.Part;
import dev.waybill.engine.Party;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A client's conversation with a member of a group. It sends each verb to the site that has the queue, and has no rule
 * of queueing. If any site loses its part, the whole conversation is interrupted, and the client resumes it.
 */
final class Router implements Party {
    private static final int NO_HANDLE = 0;
    private static final int MAX_SHARED_HANDLES = 100_000;

    /** An open shared queue. Its leader first hears of it with its first use, so an open and a close cost nothing. */
    private static final class Route {
        final Structure structure;
        final String queue;
        final int options;
        final String selector;
        boolean known;

        Route(Structure structure, String queue, int options, String selector) {
            this.structure = structure;
            this.queue = queue;
            this.options = options;
            this.selector = selector;
        }
    }

    private final Sites sites;
    private final long id;
    private final int epoch;
    private final Answers client;
    private final Turnstile turnstile;
    private final List<Leg> legs = new ArrayList<>(2);
    private final Int2ObjectOpenHashMap<Route> routes = new Int2ObjectOpenHashMap<>(4);
    private final Int2ObjectOpenHashMap<Outcome> unopened = new Int2ObjectOpenHashMap<>(0);
    private Outcome refusal = Outcome.OK;
    private @Nullable Runnable giveUp;
    private int waitingHandle;
    private boolean ending;

    Router(Sites sites, long id, int epoch, Answers client) {
        this.sites = sites;
        this.id = id;
        this.epoch = epoch;
        this.client = client;
        this.turnstile = new Turnstile(client);
    }

    @Override
    public void open(int call, int handle, String queue, int given, String selector) {
        int options = call == NO_ANSWER ? given & ~(WAS_SHARED | WAS_PRIVATE) : given;
        turnstile.pass(() -> locate(queue, site -> {
            Structure structure = site.structure();
            if (call == NO_ANSWER && (given & (structure == null ? WAS_SHARED : WAS_PRIVATE)) != 0) {
                // The client would ask the wrong place about a call in doubt.
                unopened.put(
                        handle,
                        Reason.OBJECT_CHANGED.because(
                                queue + " is not the queue that this handle was opened to; open it again"));
            } else if (structure == null) {
                at(site, handle, leg -> leg.part().open(call, handle, queue, options, selector), why -> {});
            } else if (routes.size() >= MAX_SHARED_HANDLES) {
                answer(
                        call,
                        Reason.HANDLE_NOT_AVAILABLE.because(
                                "the conversation has " + MAX_SHARED_HANDLES + " shared queues open; close some"));
            } else {
                openShared(call, handle, new Route(structure, queue, options, selector));
            }
        }));
    }

    @Override
    public void close(int call, int handle) {
        turnstile.pass(() -> {
            unopened.remove(handle);
            Route route = routes.remove(handle);
            Leg leg = route == null || route.known ? legAt(route == null ? sites.own : route.structure) : null;
            if (leg == null) answer(call, Outcome.OK);
            else leg.part().close(call, handle);
        });
    }

    @Override
    public void put(int call, int handle, int options, Message message) {
        turnstile.pass(
                () -> through(
                        handle,
                        leg -> noting(leg, call, options).put(call, handle, options, message),
                        why -> refusePut(call, options, why)),
                message.length());
    }

    @Override
    public void put1(int call, String queue, int options, Message message) {
        turnstile.pass(
                () -> locate(
                        queue,
                        site -> at(
                                site,
                                NO_HANDLE,
                                leg -> noting(leg, call, options).put1(call, queue, options, message),
                                why -> refusePut(call, options, why))),
                message.length());
    }

    @Override
    public void get(int call, int handle, GetOptions options) {
        Consumer<Leg> get = leg -> {
            if (options.has(Mqi.MQGMO_SYNCPOINT | Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT))
                leg.joinWorkOnSuccess(call, !options.has(Mqi.MQGMO_SYNCPOINT));
            leg.part().get(call, handle, options);
        };
        turnstile.pass(() -> through(handle, get, why -> client.done(call, why)));
    }

    @Override
    public void borrow(int call, int handle, long waitMillis, int window) {
        turnstile.pass(() -> through(
                handle, leg -> leg.part().borrow(call, handle, waitMillis, window), why -> client.done(call, why)));
    }

    @Override
    public void take(int handle, int count, int window, boolean idle) {
        turnstile.pass(() -> {
            Leg leg = legOf(handle);
            if (leg == null) return;
            leg.inWork |= count > 0;
            leg.part().take(handle, count, window, idle);
        });
    }

    @Override
    public void giveBack(int handle) {
        if (giveUp != null && waitingHandle == handle) giveUp.run();
        turnstile.pass(() -> {
            Leg leg = legOf(handle);
            if (leg != null) leg.part().giveBack(handle);
        });
    }

    @Override
    public void commit(int call) {
        turnstile.pass(() -> {
            if (refusal.failed()) {
                Outcome why = refusal.backedOut();
                backout(call, why);
                return;
            }
            List<Leg> working = takeLegsInWork();
            if (call == NO_ANSWER) {
                // Only acknowledgements go unanswered, and those need not be atomic.
                for (Leg leg : working) {
                    leg.unconfirmedUntil(NO_ANSWER);
                    leg.part().commit(call);
                }
            } else {
                commit(call, working, takeUnconfirmedBesides(working));
            }
        });
    }

    @Override
    public void backout(int call) {
        turnstile.pass(() -> backout(call, Outcome.OK));
    }

    @Override
    public void end(int call) {
        ending = true;
        if (giveUp != null) giveUp.run();
        turnstile.pass(() -> gather(List.copyOf(legs), call, part -> part.end(call), outcomes -> {
            lost();
            answer(call, Outcome.OK);
        }));
    }

    @Override
    public void resolve(int call, int doubtfulEpoch, int doubtfulCall, boolean shared) {
        Consumer<Part> verb = part -> part.resolve(call, doubtfulEpoch, doubtfulCall, shared);
        turnstile.pass(() -> {
            if (!shared) {
                resolve(call, List.of(sites.own), verb);
                return;
            }
            turnstile.shut();
            sites.whenAllKnown(known -> turnstile.open(() -> {
                if (known.failed()) client.done(call, known);
                else
                    resolve(
                            call,
                            Stream.concat(sites.structures().stream(), Stream.of(sites.own))
                                    .toList(),
                            verb);
            }));
        });
    }

    @Override
    public void command(int call, String mqsc) {
        turnstile.pass(() -> at(sites.own, NO_HANDLE, leg -> leg.part().command(call, mqsc), why -> {}));
    }

    @Override
    public void stopWaiting() {
        for (Leg leg : legs) leg.part().stopWaiting();
    }

    @Override
    public void lost() {
        turnstile.close();
        if (giveUp != null) giveUp.run();
        stopWaiting();
        List<Leg> dropped = List.copyOf(legs);
        legs.clear();
        dropped.forEach(Leg::drop);
    }

    @Override
    public void roomAgain() {
        List.copyOf(legs).forEach(leg -> leg.part().roomAgain());
    }

    @Override
    public boolean isInUnitOfWork() {
        return (turnstile.isShut() && giveUp == null)
                || legs.stream()
                        .anyMatch(leg -> leg.inWork
                                || (leg.site == sites.own && leg.part().isInUnitOfWork()));
    }

    @Override
    public boolean isFull() {
        for (int i = 0; i < legs.size(); i++) {
            if (legs.get(i).part().isFull()) return true;
        }
        return turnstile.isFull();
    }

    private void resolve(int call, List<Site> asked, Consumer<Part> verb) {
        atAll(
                asked,
                new ArrayList<>(),
                call,
                all -> gather(all, call, verb, fates -> client.done(call, Commits.fateOf(fates))));
    }

    private void openShared(int call, int handle, Route route) {
        routes.put(handle, route);
        if (route.structure.engine().opensFreely(route.queue, route.options)) {
            if (call != NO_ANSWER)
                client.opened(call, route.structure.engine().opensFreely(route.queue, Mqi.MQOO_INPUT_AS_Q_DEF), true);
            return;
        }
        Consumer<Outcome> opened = outcome -> {
            if (call == NO_ANSWER) return;
            if (outcome.failed()) routes.remove(handle);
            if (outcome.failed()) client.done(call, outcome);
            else client.opened(call, false, true);
        };
        Consumer<Leg> open = leg -> {
            route.known = true;
            gather(
                    List.of(leg),
                    call,
                    part -> part.open(call, handle, route.queue, route.options, route.selector),
                    outcomes -> opened.accept(Commits.firstFailure(outcomes)));
        };
        at(route.structure, handle, open, opened);
    }

    private void commit(int call, List<Leg> working, List<Leg> unconfirmed) {
        if (working.size() == 1 && unconfirmed.isEmpty()) {
            working.get(0).unconfirmedUntil(call);
            working.get(0).part().commit(call);
            return;
        }
        turnstile.shut();
        Consumer<Outcome> finish = outcome -> turnstile.open(() -> client.done(call, outcome));
        Commits.gather(unconfirmed, call, part -> part.commit(call), confirmed -> {
            if (working.size() > 1) Commits.twoPhase(working, call, finish);
            else
                Commits.gather(
                        working,
                        call,
                        part -> part.commit(call),
                        outcomes -> finish.accept(Commits.firstFailure(outcomes)));
        });
    }

    private void backout(int call, Outcome answer) {
        refusal = Outcome.OK;
        gather(takeLegsInWork(), call, part -> part.backout(call), outcomes -> answer(call, answer));
    }

    private List<Leg> takeLegsInWork() {
        List<Leg> working = new ArrayList<>(2);
        for (Leg leg : legs) {
            if (leg.inWork) working.add(leg);
            leg.inWork = false;
        }
        return working;
    }

    private List<Leg> takeUnconfirmedBesides(List<Leg> working) {
        List<Leg> unconfirmed = new ArrayList<>(0);
        for (Leg leg : legs) {
            if (leg.unconfirmed && !working.contains(leg)) unconfirmed.add(leg);
            leg.unconfirmed = false;
        }
        return unconfirmed;
    }

    private void gather(List<Leg> targets, int call, Consumer<Part> verb, Consumer<List<Outcome>> then) {
        if (call == NO_ANSWER) {
            targets.forEach(leg -> verb.accept(leg.part()));
            then.accept(List.of());
            return;
        }
        turnstile.shut();
        Commits.gather(targets, call, verb, outcomes -> turnstile.open(() -> then.accept(outcomes)));
    }

    private Part noting(Leg leg, int call, int putOptions) {
        boolean syncpoint = (putOptions & Mqi.MQPMO_SYNCPOINT) != 0;
        if (syncpoint && call == NO_ANSWER) leg.inWork = true;
        else if (syncpoint) leg.joinWorkOnSuccess(call, false);
        else if (call == NO_ANSWER) leg.unconfirmedUntil(NO_ANSWER);
        return leg.part();
    }

    private void refusePut(int call, int options, Outcome why) {
        if (call != NO_ANSWER || (options & Mqi.MQPMO_SYNCPOINT) == 0) client.done(call, why);
        else if (!refusal.failed()) refusal = why;
    }

    /** A name that is not found may have been defined a moment ago. One that no site has is the member's own to refuse. */
    private void locate(String queue, Consumer<Site> then) {
        Site site = sites.ofQueue(queue);
        if (site != null) {
            then.accept(site);
            return;
        }
        turnstile.shut();
        sites.catchUp(
                null,
                statuses -> turnstile.open(() -> {
                    Site found = sites.ofQueue(queue);
                    then.accept(found == null ? sites.own : found);
                }));
    }

    /** Uses a handle at its site, and first tells the site of it if need be. */
    private void through(int handle, Consumer<Leg> verb, Consumer<Outcome> failed) {
        Route route = routes.get(handle);
        if (route == null && unopened.containsKey(handle)) {
            failed.accept(unopened.get(handle));
            return;
        }
        if (route == null || route.known) {
            at(route == null ? sites.own : route.structure, handle, verb, failed);
            return;
        }
        Consumer<Leg> openFirst = leg -> {
            route.known = true;
            leg.part().open(NO_ANSWER, handle, route.queue, route.options, route.selector);
            verb.accept(leg);
        };
        at(route.structure, handle, openFirst, failed);
    }

    private void atAll(List<Site> wanted, List<Leg> found, int call, Consumer<List<Leg>> then) {
        if (found.size() == wanted.size()) {
            then.accept(found);
            return;
        }
        Consumer<Leg> next = leg -> {
            found.add(leg);
            atAll(wanted, found, call, then);
        };
        at(wanted.get(found.size()), NO_HANDLE, next, why -> client.done(call, why));
    }

    /** Carries out a verb at a site, once that has an owner. */
    private void at(Site site, int handle, Consumer<Leg> verb, Consumer<Outcome> failed) {
        Leg leg = legAt(site);
        Structure structure = site.structure();
        if (leg != null) {
            verb.accept(leg);
        } else if (structure == null || structure.ownership.isServed()) {
            leg = new Leg(site, client, this::interrupt);
            if (!leg.begin(id, epoch)) {
                interrupt();
                return;
            }
            legs.add(leg);
            verb.accept(leg);
        } else if (ending || structure.ownership.isPatienceOver()) {
            failed.accept(Owners.unavailable(structure));
        } else {
            awaitOwner(structure, handle, () -> at(site, handle, verb, failed), failed);
        }
    }

    private void awaitOwner(Structure structure, int handle, Runnable again, Consumer<Outcome> failed) {
        Runnable retry = () -> {
            giveUp = null;
            turnstile.open(again);
        };
        turnstile.shut();
        structure.ownership.await(retry);
        waitingHandle = handle;
        giveUp = () -> {
            giveUp = null;
            structure.ownership.stopAwaiting(retry);
            turnstile.open(() -> failed.accept(Owners.unavailable(structure)));
        };
    }

    private @Nullable Leg legOf(int handle) {
        Route route = routes.get(handle);
        return legAt(route == null ? sites.own : route.structure);
    }

    private @Nullable Leg legAt(Site site) {
        for (int i = 0; i < legs.size(); i++) {
            if (legs.get(i).site == site) return legs.get(i);
        }
        return null;
    }

    private void interrupt() {
        lost();
        client.interrupted();
    }

    private void answer(int call, Outcome outcome) {
        if (call != NO_ANSWER) client.done(call, outcome);
    }
}
