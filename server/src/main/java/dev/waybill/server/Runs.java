package dev.waybill.server;

import dev.waybill.store.DamageException;
import dev.waybill.store.Folder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/** A queue manager's runs, one after another: a member that finds its copy damaged stops and starts again by itself. */
final class Runs {
    private final UnaryOperator<Folder> logDisk;
    private ServerOptions options;
    private volatile Run current;
    private volatile boolean stopAsked;
    private boolean served;

    Runs(ServerOptions options, UnaryOperator<Folder> logDisk) {
        this.options = options;
        this.logDisk = logDisk;
        this.current = new Run(options, logDisk);
    }

    /** Any thread may call this. */
    void askToStop() {
        stopAsked = true;
        current.askToStop();
    }

    /** Returns after a clean stop. */
    void run(Consumer<Optional<InetSocketAddress>> ready) throws StartException, IOException {
        while (runOnce(ready)) {
            current = new Run(options, logDisk);
            if (stopAsked) return;
        }
    }

    private boolean runOnce(Consumer<Optional<InetSocketAddress>> ready) throws StartException, IOException {
        served = false;
        try {
            return current.run(address -> {
                served = true;
                options = options.resumedOn(
                        address.map(InetSocketAddress::getPort).orElse(options.port()));
                ready.accept(address);
            });
        } catch (UncheckedIOException e) {
            // An engine could not be rebuilt from its files. A start meets the same damage, and knows what to do.
            if (!served || options.group() == null || !(e.getCause() instanceof DamageException damage)) throw e;
            LoggerFactory.getLogger(Runs.class)
                    .error("{} starts again, having found damage: {}", options.name(), damage.finding());
            return true;
        }
    }
}
