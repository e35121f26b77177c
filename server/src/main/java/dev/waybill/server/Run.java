package dev.waybill.server;

import dev.waybill.admin.CommandServer;
import dev.waybill.engine.Capacity;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Host;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Welcome;
import dev.waybill.store.Store;
import dev.waybill.store.StoreSettings;
import dev.waybill.store.Workers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.security.SecureRandom;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a queue manager, from recovery to a clean stop, on the engine's thread. */
final class Run implements Host {
    /** How long open units of work have to finish once a stop is asked for. */
    private static final long QUIESCE_MILLIS = 3000;

    private final ServerOptions options;
    private final Inbox inbox = new Inbox();
    private final Channels channels = new Channels();
    private @Nullable CommandServer commands;
    private boolean stopAsked;

    Run(ServerOptions options) {
        this.options = options;
    }

    /** Any thread may call this. */
    void askToStop() {
        inbox.execute(() -> stopAsked = true);
    }

    /** Returns after a clean stop. */
    void run(Consumer<InetSocketAddress> ready) throws StartException, IOException {
        StartupScript script = new StartupScript(options.mqsc());
        try (DataFolder folder = DataFolder.open(options.data())) {
            StoreThreads threads = new StoreThreads();
            Workers workers = threads.workers(inbox, this::fail);
            // Recovery and the network's start-up take about as long as each other, so they run side by side.
            CompletableFuture<Store> recovery =
                    CompletableFuture.supplyAsync(() -> recover(folder, workers), workers.housekeeper());
            try (threads;
                    Listener listener = new Listener()) {
                InetSocketAddress address = listener.bind(options.bind(), options.port());
                serve(listener, address, issueToken(address), recovered(recovery), script, ready);
            } finally {
                if (!recovery.isCompletedExceptionally()) recovery.join().close();
            }
        }
    }

    @Override
    public void forget(String queue) {
        channels.forget(queue);
    }

    @Override
    public void command(String mqsc, Consumer<CommandResult> answer) {
        Objects.requireNonNull(commands).run(mqsc, answer);
    }

    private void serve(
            Listener listener,
            InetSocketAddress address,
            String token,
            Store store,
            StartupScript script,
            Consumer<InetSocketAddress> ready)
            throws IOException {
        Engine engine = store.engine();
        EngineLoop loop = new EngineLoop(listener.io, inbox, store, channels);
        inbox.wakeWith(listener::wakeUp);
        commands = new CommandServer(engine.administration());
        loop.readClock();
        engine.start();
        loop.runUntil(engine::isSettled);
        script.submitTo(commands);
        loop.runUntil(script::isDone);
        FrameBudget frames = new FrameBudget(Runtime.getRuntime().maxMemory());
        Welcome welcome = new Welcome(options.name(), store.identity(), frames.maxMessageBytes);
        listener.accept(
                new ServerChannel.Shared(engine, welcome, channels, frames, token, inbox, loop::readClock, this::fail));
        ready.accept(address);

        loop.runUntil(() -> stopAsked);

        // While the port is still held, so that this cannot be a successor's token.
        Files.deleteIfExists(LocalToken.file(address.getPort()));
        listener.stopAccepting();
        engine.quiesce();
        channels.flush();
        loop.runUntil(() -> channels.dismissIdle(Engine.QUIESCING), QUIESCE_MILLIS);
        channels.dismissAll(Engine.QUIESCING);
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
                    folder.log,
                    folder.queues,
                    StoreSettings.ofHeap(heapBytes),
                    workers,
                    () -> new SecureRandom().nextLong(),
                    (log, bodies) -> new Engine(options.name(), log, bodies, this, Capacity.ofHeap(heapBytes)));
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
