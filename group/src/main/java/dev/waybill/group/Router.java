package dev.waybill.group;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT;

import dev.waybill.engine.Party;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.Create;
import dev.waybill.protocol.Operation.PrepareXa;
import dev.waybill.protocol.Operation.RefusePut;
import dev.waybill.protocol.Operation.Shelve;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Operation.Unshelve;
import dev.waybill.protocol.Operation.Unsubscribe;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Topic;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A client's conversation with a member of a group. It sends each verb to the site that has the queue, and has no rule
 * of queueing. If any site loses its part, the whole conversation is interrupted, and the client resumes it.
 */
final class Router implements Party {
    private final Answers client;
    private final Legs legs;
    private final Turnstile turnstile;
    private final Routes routes;
    private final Commits commits;

    Router(Sites sites, long id, int epoch, Answers client) {
        this.client = client;
        this.legs = new Legs(sites, id, epoch, client, this::interrupt);
        this.turnstile = legs.turnstile;
        this.routes = new Routes(legs);
        this.commits = new Commits(legs);
    }

    @Override
    public void open(int call, int handle, String queue, int options, String selector) {
        turnstile.pass(() -> routes.open(call, handle, queue, options, selector));
    }

    @Override
    public void close(int call, int handle) {
        turnstile.pass(() -> routes.close(call, handle));
    }

    @Override
    public void put(int call, int handle, int options, Message message) {
        Consumer<Leg> put = leg -> leg.putting(call, options).put(call, handle, options, message);
        turnstile.pass(
                () -> routes.through(handle, put, why -> commits.refusePut(call, options, why)), message.length());
    }

    @Override
    public void put1(int call, String queue, int options, Message message) {
        Consumer<Leg> put = leg -> leg.putting(call, options).put1(call, queue, options, message);
        Consumer<Site> there = site -> legs.at(site, Legs.NO_HANDLE, put, why -> commits.refusePut(call, options, why));
        turnstile.pass(() -> routes.locate(queue, there), message.length());
    }

    @Override
    public void publish(int call, Topic topic, String publisher, int options, Message message) {
        Consumer<Leg> publish = leg -> leg.putting(call, options).publish(call, topic, publisher, options, message);
        turnstile.pass(
                () -> legs.at(legs.sites.home(), Legs.NO_HANDLE, publish, why -> commits.refusePut(call, options, why)),
                message.length());
    }

    @Override
    public void operate(int call, int handle, Operation operation) {
        Consumer<Leg> forward = leg -> leg.part().operate(call, handle, operation);
        Consumer<Outcome> failed = why -> legs.answer(call, why);
        turnstile.pass(() -> {
            switch (operation) {
                case RefusePut put -> commits.refusePut(call, put.options(), put.why());
                case Operation.Monitor monitor ->
                    legs.at(
                            Objects.requireNonNullElse(legs.sites.structure(monitor.structure()), legs.sites.own),
                            Legs.NO_HANDLE,
                            forward,
                            failed);
                case Shelve shelve -> commits.shelve(call, shelve.key());
                case Unshelve unshelve -> commits.unshelve(unshelve.key());
                case PrepareXa prepare -> commits.prepare(call, prepare.xid());
                case Xa xa when xa.step() != Xa.Step.RECOVER -> commits.complete(call, xa);
                case Create _, Subscribe _ -> routes.open(call, handle, operation);
                case Xa _, Unsubscribe _ -> legs.at(legs.sites.home(), Legs.NO_HANDLE, forward, failed);
                default -> routes.through(handle, forward, failed);
            }
        });
    }

    @Override
    public void get(int call, int handle, GetOptions options) {
        Consumer<Leg> get = leg -> {
            if (options.has(MQGMO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT))
                leg.joinWorkOnSuccess(call, !options.has(MQGMO_SYNCPOINT));
            leg.part().get(call, handle, options);
        };
        turnstile.pass(() -> routes.through(handle, get, why -> client.done(call, why)));
    }

    @Override
    public void borrow(int call, int handle, long waitMillis, int window) {
        turnstile.pass(() -> routes.through(
                handle, leg -> leg.part().borrow(call, handle, waitMillis, window), why -> client.done(call, why)));
    }

    @Override
    public void take(int handle, int count, int window, boolean idle) {
        turnstile.pass(() -> {
            Leg leg = routes.legOf(handle);
            if (leg == null) return;
            leg.inWork |= count > 0;
            leg.part().take(handle, count, window, idle);
        });
    }

    @Override
    public void giveBack(int handle) {
        legs.stopAwaitingOwner(handle);
        turnstile.pass(() -> {
            Leg leg = routes.legOf(handle);
            if (leg != null) leg.part().giveBack(handle);
        });
    }

    @Override
    public void commit(int call) {
        turnstile.pass(() -> commits.commit(call));
    }

    @Override
    public void backout(int call) {
        turnstile.pass(() -> commits.backout(call, Outcome.OK));
    }

    @Override
    public void end(int call) {
        legs.stopAwaitingOwners();
        turnstile.pass(() -> {
            routes.drop();
            legs.gather(List.copyOf(legs.all), call, part -> part.end(call), outcomes -> {
                lost();
                legs.answer(call, Outcome.OK);
            });
        });
    }

    @Override
    public void resolve(int call, int doubtfulEpoch, int doubtfulCall, boolean shared) {
        turnstile.pass(() -> commits.resolve(call, doubtfulEpoch, doubtfulCall, shared));
    }

    @Override
    public void stopWaiting() {
        legs.stopWaiting();
    }

    @Override
    public void lost() {
        commits.drop();
        routes.drop();
        legs.drop();
    }

    @Override
    public void roomAgain() {
        List.copyOf(legs.all).forEach(leg -> leg.part().roomAgain());
    }

    @Override
    public boolean isInUnitOfWork() {
        return (turnstile.isShut() && !legs.isAwaitingOwner())
                || legs.all.stream()
                        .anyMatch(leg -> leg.inWork
                                || (leg.site.structure() == null && leg.part().isInUnitOfWork()));
    }

    @Override
    public boolean isFull() {
        for (int i = 0; i < legs.all.size(); i++) {
            if (legs.all.get(i).part().isFull()) return true;
        }
        return turnstile.isFull();
    }

    private void interrupt() {
        lost();
        client.interrupted();
    }
}
