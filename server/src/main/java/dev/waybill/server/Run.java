package dev.waybill.server;

import dev.waybill.admin.CommandServer;
import dev.waybill.admin.QmIni;
import dev.waybill.engine.Administration;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Capacity;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Host;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.group.GroupKey;
import dev.waybill.group.GroupOptions;
import dev.waybill.group.Member;
import dev.waybill.network.MessageChannels;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Welcome;
import dev.waybill.store.Folder;
import dev.waybill.store.Store;
import dev.waybill.store.Workers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One run of a queue manager, from recovery to a clean stop, on the engine's thread. */
final class Run implements Host {
    /** How long open units of work have to finish once a stop is asked for. */
    private static final long QUIESCE_MILLIS = 3000;

    private static final long AUDIT_FILE_BYTES = 8 << 20;

    private final ServerOptions options;
    private final UnaryOperator<Folder> logDisk;
    private final Inbox inbox = new Inbox();
    private final Channels channels = new Channels();
    private final MessageBudget budget = new MessageBudget(Runtime.getRuntime().maxMemory());
    private @Nullable CommandServer commands;
    private @Nullable Member member;
    private final Entrance entrance;
    private @Nullable Agents agents;
    private QmIni ini = QmIni.NONE;
    private boolean stopAsked;

    Run(ServerOptions options, UnaryOperator<Folder> logDisk) {
        this.logDisk = logDisk;
        this.options = options;
        this.entrance = new Entrance(options.name(), inbox);
    }

    /** Any thread may call this. */
    void askToStop() {
        inbox.execute(() -> stopAsked = true);
    }

    /** Returns after a clean stop, and says whether that was only so as to start again and refill. */
    boolean run(Consumer<Optional<InetSocketAddress>> ready) throws StartException, IOException {
        StartupScript script = new StartupScript(options.mqsc());
        ini = Configuration.read(options.config());
        try (DataFolder folder = DataFolder.open(options.data(), ini.logPath())) {
            serve(folder, script, ready);
            if (member == null || !member.mustRefill()) return false;
            Path aside = SetAside.create(options.data());
            SetAside.sharedCopy(options.data(), aside);
            LoggerFactory.getLogger(Run.class)
                    .warn(
                            "{} has set its damaged copy aside in {}, and starts again to refill from the others",
                            options.name(),
                            aside);
            return true;
        }
    }

    private void serve(DataFolder folder, StartupScript script, Consumer<Optional<InetSocketAddress>> ready)
            throws StartException, IOException {
        StoreThreads threads = new StoreThreads();
        Workers workers = threads.workers(inbox, this::fail);
        // Recovery and the network's start-up take about as long as each other, so they run side by side.
        CompletableFuture<Store> recovery =
                CompletableFuture.supplyAsync(() -> recover(folder, workers), workers.housekeeper());
        try (threads;
                AuditLog audit = new AuditLog(options.data(), AUDIT_FILE_BYTES);
                Listener listener = new Listener(options, ini)) {
            InetSocketAddress address = options.listens() ? listener.bind(options.bind(), options.port()) : null;
            List<String> tokens = new ArrayList<>();
            if (address != null) tokens.add(issueToken(address));
            for (FrontDoor door : options.doors()) listener.bind(options.bind(), door, entrance);
            listener.serveUntil(recovery);
            Store store = recovered(recovery);
            EngineLoop loop = new EngineLoop(listener.io, inbox, store, channels);
            inbox.wakeWith(listener::wakeUp);
            try (Member joined = join(folder, store.engine(), workers, loop)) {
                if (joined != null) loop.runUntil(() -> joined.isReady() || mustStop());
                if (joined != null && !joined.isReady()) return;
                try (Parts parts = new Parts(
                        options, store, startEngine(store.engine(), loop, audit), listener, tokens, inbox, budget)) {
                    startCommands(parts, loop, script);
                    ServerChannel.Shared shared = channelsShare(store, loop, tokens, parts, listener.sockets);
                    entrance.open(shared);
                    listener.accept(shared);
                    parts.startControlled(loop);
                    shared.messageChannels().open();
                    ready.accept(Optional.ofNullable(address));
                    loop.runUntil(this::mustStop);
                    parts.stopControlled(loop);
                    closeChannels(shared.messageChannels(), loop);
                    // While the port is still held, so that this cannot be a successor's token.
                    if (address != null) Files.deleteIfExists(LocalToken.file(address.getPort()));
                    listener.stopAccepting();
                    entrance.close(Engine.QUIESCING);
                    stop(store, loop);
                }
            }
        } finally {
            if (member != null) member.closeFiles();
            if (!recovery.isCompletedExceptionally()) recovery.join().close();
        }
    }

    private boolean mustStop() {
        return stopAsked || (member != null && (member.isRemoved() || member.mustRefill()));
    }

    @Override
    public void inDoubt(Standing branch, String decider) {
        Objects.requireNonNull(member).inDoubt(branch, decider);
    }

    @Override
    public void forget(String queue) {
        channels.forget(queue);
    }

    @Override
    public boolean isShortOfMemory() {
        return budget.isOverdrawn();
    }

    @Override
    public @Nullable Agents agents() {
        return agents;
    }

    private @Nullable Member join(DataFolder folder, Engine engine, Workers workers, EngineLoop loop)
            throws IOException {
        GroupOptions group = options.group();
        if (group == null) {
            folder.checkNotAMembers();
            return null;
        }
        member = new Member(group, folder.group(), engine, workers, this, loop::readClock);
        loop.alsoDrive(member);
        member.start();
        return member;
    }

    private Agents startEngine(Engine engine, EngineLoop loop, AuditLog audit) {
        Administration objects = member == null ? engine.administration() : member.administration();

        loop.readClock();
        engine.start();
        loop.runUntil(engine::isSettled);
        agents = member == null ? new Agents(engine) : member.agents(objects);
        agents.auditWith(audit::record);
        return agents;
    }

    private void startCommands(Parts parts, EngineLoop loop, StartupScript script) {
        commands = new CommandServer(Objects.requireNonNull(agents), parts);
        commands.admissions.follow(ini);
        script.submitTo(commands);
        loop.runUntil(script::isDone);
        commands.serveQueue();
    }

    private ServerChannel.Shared channelsShare(
            Store store, EngineLoop loop, List<String> tokens, Parts parts, Sockets sockets) throws IOException {
        GroupOptions joined = options.group();
        if (joined != null) tokens.add(GroupKey.token(joined.keyFile()));

        long group = member == null ? Welcome.NO_GROUP : member.groupIdentity();
        SignIn signIn = new SignIn(
                tokens,
                Objects.requireNonNull(agents),
                Objects.requireNonNull(commands).admissions,
                parts.passwords,
                new Welcome(options.name(), store.identity(), group, budget.maxMessageBytes, 0, 0));
        return new ServerChannel.Shared(
                Objects.requireNonNull(agents),
                Objects.requireNonNull(commands).accounting,
                Objects.requireNonNull(commands).channels,
                signIn,
                parts.keys,
                channels,
                sockets,
                budget,
                inbox,
                loop::readClock,
                this::fail);
    }

    private static void closeChannels(MessageChannels between, EngineLoop loop) {
        for (boolean gently : List.of(true, false)) {
            between.close(gently);
            loop.runUntil(between::isClosed, QUIESCE_MILLIS);
        }
    }

    private void stop(Store store, EngineLoop loop) {
        Engine engine = store.engine();
        if (member != null) loop.runUntil(member::handOver, QUIESCE_MILLIS);
        engine.quiesce();
        channels.flush();
        loop.runUntil(() -> channels.dismissIdle(Engine.QUIESCING), QUIESCE_MILLIS);
        channels.dismissAll(Engine.QUIESCING);
        if (commands != null) commands.intervals.end();
        loop.runUntil(engine::isSettled);
        engine.stop();
        loop.runUntil(store::drain);
    }

    /** Stops the engine's thread at its next turn, before anything more is logged or answered. */
    private void fail(Throwable cause) {
        inbox.execute(() -> {
            throw new CompletionException(cause);
        });
    }

    private Store recover(DataFolder folder, Workers workers) {
        long heapBytes = Runtime.getRuntime().maxMemory();
        try {
            return new Store(
                    logDisk.apply(folder.log),
                    folder.queues,
                    Configuration.storeSettings(ini, heapBytes),
                    workers,
                    () -> new SecureRandom().nextLong(),
                    (log, bodies) -> new Engine(options.name(), null, log, bodies, this, Capacity.ofHeap(heapBytes)));
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }

    private Store recovered(CompletableFuture<Store> recovery) throws StartException {
        Store store;
        try {
            store = recovery.join();
        } catch (CompletionException e) {
            throw new StartException(
                    "cannot open the data folder " + options.data(), Objects.requireNonNullElse(e.getCause(), e), "");
        }
        String owner = store.engine().administration().queueManager().name();
        if (owner.equals(options.name())) return store;
        throw new StartException("the data folder " + options.data() + " belongs to " + owner + ", not "
                + options.name() + "; start it with --name " + owner + ", or choose another with --data");
    }

    private static String issueToken(InetSocketAddress address) throws StartException {
        try {
            return LocalToken.issue(address);
        } catch (IOException e) {
            throw new StartException(
                    "cannot write the local token", e, "set XDG_STATE_HOME to a folder that you can write to");
        }
    }
}
