package dev.waybill.server;

import dev.waybill.admin.Controls;
import dev.waybill.admin.Intervals;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.network.Dialler;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.store.Store;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What MQSC controls around the engine: listeners, services, keys and remembered passwords. */
final class Parts implements Controls, AutoCloseable {
    /** MQ's name for a listener that was started from the command line. */
    private static final String FIRST_LISTENER = "SYSTEM.LISTENER.TCP.1";

    private static final Logger LOG = LoggerFactory.getLogger(Parts.class);
    private static final long STOP_MILLIS = 3000;

    final Keys keys;
    final Passwords passwords;

    private final Pool worker = new Pool("waybill-services", 1, Integer.MAX_VALUE);
    private final Agents agents;
    private final Store store;
    private final PartnerDialler dialler;
    private final int maxMessageBytes;
    private final IntervalFiles intervals;
    private final boolean enabled;
    private final Executor engineThread;
    private final Listeners listeners;
    private final Services services;
    private final Map<String, Map<String, Object>> firstListeners = new HashMap<>();
    private final Set<String> started = new HashSet<>();
    private int unanswered;

    Parts(
            ServerOptions options,
            Store store,
            Agents agents,
            Listener network,
            Collection<String> tokens,
            Executor engineThread,
            MessageBudget budget) {
        InetSocketAddress address = network.address();
        this.agents = agents;
        this.store = store;
        this.intervals = new IntervalFiles(options.data().resolve("accounting"), engineThread);
        this.enabled = options.services();
        this.engineThread = engineThread;
        this.keys = new Keys(options.data());
        this.maxMessageBytes = budget.maxMessageBytes;
        this.dialler = new PartnerDialler(network, keys, agents, engineThread);
        this.passwords = new Passwords(agents, keys, engineThread);
        this.listeners = new Listeners(network, options.bind(), tokens, worker, engineThread);
        this.services = new Services(options, address, worker, engineThread);
        if (address != null) firstListeners.put(FIRST_LISTENER, Listeners.statusOf(address, agents.nowMillis()));
        network.doors()
                .forEach((protocol, at) -> firstListeners.put(
                        "SYSTEM.LISTENER." + protocol + ".1", Listeners.statusOf(at, agents.nowMillis())));
        var _ = keys.reload(agents.objects.queueManager());
        agents.onChange(type -> {
            if (type != ObjectType.QMGR) return;
            var _ = keys.reload(agents.objects.queueManager());
        });
    }

    @Override
    public void start(Definition object, Consumer<Outcome> answer) {
        started.add(labelOf(object));
        if (!enabled) {
            LOG.info(
                    "{} was not started, since this queue manager runs no services or extra listeners",
                    labelOf(object));
            answer.accept(Reason.NONE.because(
                    "nothing was started, since this queue manager runs no services or extra listeners"));
        } else if (object.type() == ObjectType.LISTENER) listeners.start(object, answer);
        else services.start(object, answer);
    }

    @Override
    public void stop(Definition object, Consumer<Outcome> answer) {
        if (!enabled) answer.accept(Outcome.OK);
        else if (object.type() == ObjectType.LISTENER) listeners.stop(object.name(), answer);
        else services.stop(object, answer);
    }

    @Override
    public Map<String, Map<String, Object>> running(ObjectType type) {
        if (type != ObjectType.LISTENER) return services.status();
        Map<String, Map<String, Object>> all = listeners.status();
        all.putAll(firstListeners);
        return all;
    }

    @Override
    public void refreshSecurity(Consumer<Outcome> answer) {
        passwords.forget();
        var _ = keys.reload(agents.objects.queueManager())
                .thenAccept(outcome -> engineThread.execute(() -> answer.accept(outcome)));
    }

    @Override
    public Map<String, Object> logStatus() {
        return store.logStatus();
    }

    @Override
    public Intervals.Archive archive() {
        return intervals;
    }

    @Override
    public @Nullable Dialler dialler() {
        return enabled ? dialler : null;
    }

    @Override
    public int maxMessageBytes() {
        return maxMessageBytes;
    }

    @Override
    public void note(String what) {
        LOG.info("{}", what);
    }

    /** Starts what CONTROL says to, unless the script already has. */
    void startControlled(EngineLoop loop) {
        for (ObjectType type : List.of(ObjectType.LISTENER, ObjectType.SERVICE)) {
            for (Definition object : agents.objects.list(type)) {
                if (!object.is("CONTROL", "MANUAL") && !started.contains(labelOf(object)))
                    start(object, logging(labelOf(object)));
            }
        }
        loop.runUntil(() -> unanswered == 0);
    }

    /** The queue manager still serves meanwhile, since a service may need it in order to stop. */
    void stopControlled(EngineLoop loop) {
        List<Definition> controlled = agents.objects.list(ObjectType.SERVICE).stream()
                .filter(service -> service.is("CONTROL", "QMGR"))
                .toList();
        for (Definition service : controlled) {
            if (service.is("SERVTYPE", "COMMAND") || services.status().containsKey(service.name()))
                stop(service, logging(labelOf(service)));
        }
        listeners.status().keySet().forEach(name -> listeners.stop(name, logging(name)));
        loop.runUntil(
                () -> unanswered == 0
                        && controlled.stream().map(Definition::name).noneMatch(services.status()::containsKey),
                STOP_MILLIS);
        controlled.forEach(service -> services.terminate(service.name()));
    }

    @Override
    public void close() {
        intervals.close();
        dialler.close();
        worker.close();
        passwords.close();
        keys.close();
    }

    private Consumer<Outcome> logging(String label) {
        unanswered++;
        return outcome -> {
            unanswered--;
            if (outcome.failed()) LOG.warn("{}: {}", label, outcome.detail());
        };
    }

    private static String labelOf(Definition object) {
        return object.type() + "(" + object.name() + ")";
    }
}
