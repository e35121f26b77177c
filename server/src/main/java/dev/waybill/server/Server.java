package dev.waybill.server;

import dev.waybill.group.GroupException;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Threads;
import dev.waybill.store.Folder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/** A running queue manager. */
public final class Server implements AutoCloseable {
    private final Runs run;
    private final Thread thread;
    private final Optional<InetSocketAddress> address;
    private final CompletableFuture<Optional<Throwable>> stopped;

    private Server(
            Runs run,
            Thread thread,
            Optional<InetSocketAddress> address,
            CompletableFuture<Optional<Throwable>> stopped) {
        this.run = run;
        this.thread = thread;
        this.address = address;
        this.stopped = stopped;
    }

    /** Returns once the queue manager serves. */
    public static Server start(ServerOptions options) throws StartException {
        return start(options, UnaryOperator.identity());
    }

    /** With something between the log and its folder, such as a slower disk. */
    public static Server start(ServerOptions options, UnaryOperator<Folder> logDisk) throws StartException {
        Outcome valid = Names.check(options.name());
        if (!valid.failed() && options.group() != null)
            valid = Names.check(options.group().name());
        if (valid.failed()) throw new StartException("cannot start a queue manager: " + valid.detail());
        Runs run = new Runs(options, logDisk);
        CompletableFuture<Optional<InetSocketAddress>> ready = new CompletableFuture<>();
        CompletableFuture<Optional<Throwable>> stopped = new CompletableFuture<>();
        Runnable engineThread = () -> {
            try {
                run.run(ready::complete);
                ready.completeExceptionally(new StartException(options.name() + " has been removed from its group"));
                stopped.complete(Optional.empty());
            } catch (StartException | IOException | RuntimeException | Error e) {
                Throwable cause = e instanceof CompletionException ? Objects.requireNonNullElse(e.getCause(), e) : e;
                try {
                    if (!ready.completeExceptionally(cause)) {
                        LoggerFactory.getLogger(Server.class)
                                .error("{} stopped, so as to lose nothing", options.name(), cause);
                    }
                } finally {
                    stopped.complete(Optional.of(cause));
                }
            }
        };
        Thread thread = new Thread(engineThread, "waybill-engine");
        thread.start();
        try {
            return new Server(run, thread, ready.join(), stopped);
        } catch (CompletionException e) {
            Threads.join(thread);
            if (e.getCause() instanceof StartException refusal) throw refusal;
            if (e.getCause() instanceof GroupException refusal)
                throw new StartException(String.valueOf(refusal.getMessage()));
            throw new StartException("cannot start " + options.name(), Objects.requireNonNullElse(e.getCause(), e), "");
        }
    }

    /** Where it listens, with the port that it picked if it was given 0. */
    public InetSocketAddress address() {
        return address.orElseThrow(() -> new IllegalStateException("the queue manager was started with no port"));
    }

    /** Waits until it has stopped, and returns the failure that stopped it, if one did. */
    public Optional<Throwable> awaitStop() {
        return stopped.join();
    }

    /** Refuses new work, gives open units of work a few seconds to finish, and stops. Any thread may call this. */
    @Override
    public void close() {
        run.askToStop();
        Threads.join(thread);
    }
}
