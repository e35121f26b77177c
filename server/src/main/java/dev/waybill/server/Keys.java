package dev.waybill.server;

import dev.waybill.engine.Definition;
import dev.waybill.protocol.KeyRepository;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The queue manager's key and the certificates that it trusts, from SSLKEYR. A bad file leaves the last good ones. */
final class Keys implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Keys.class);
    private static final List<String> ENDINGS = List.of("", ".p12", ".pem", ".pfx");
    private static final int MOST_HANDSHAKES = 1 << 16;

    /** A handshake's arithmetic takes as long as hundreds of verbs. */
    final Pool handshakers =
            new Pool("waybill-tls", Math.max(1, Runtime.getRuntime().availableProcessors() / 2), MOST_HANDSHAKES);

    private final Pool reader = new Pool("waybill-keys", 1, Integer.MAX_VALUE);
    private final Path data;
    private volatile CompletableFuture<Outcome> reading = CompletableFuture.completedFuture(Outcome.OK);
    private volatile @Nullable KeyRepository repository;
    private volatile @Nullable SSLContext own;

    Keys(Path data) {
        this.data = data;
    }

    CompletableFuture<Outcome> reload(Definition queueManager) {
        // Most have no key, and need no thread for it.
        if (!queueManager.is("SSLKEYR", "") || !reading.isDone() || repository != null)
            reading = CompletableFuture.supplyAsync(() -> read(queueManager), reader);
        else reading = CompletableFuture.completedFuture(Outcome.OK);
        return reading;
    }

    /** Gives null if there is no key. It waits for a reload, so that a client that follows an ALTER meets the new one. */
    void whenRead(Consumer<@Nullable SSLContext> then) {
        var _ = reading.whenComplete((outcome, failure) -> then.accept(own));
    }

    /** For reaching a directory. It blocks. */
    SSLContext asClient(boolean showingKey) throws IOException {
        reading.join();
        KeyRepository held = repository;
        SSLContext withKey = own;
        return showingKey && withKey != null
                ? withKey
                : KeyRepository.context(null, held == null ? null : held.trust());
    }

    @Override
    public void close() {
        reader.close();
        handshakers.abandon();
    }

    private Outcome read(Definition queueManager) {
        String stem = queueManager.get("SSLKEYR");
        if (stem.isEmpty()) {
            repository = null;
            own = null;
            return Outcome.OK;
        }
        try {
            Optional<Path> file = ENDINGS.stream()
                    .map(ending -> data.resolve(stem + ending))
                    .filter(Files::isRegularFile)
                    .findFirst();
            if (file.isEmpty()) {
                Outcome missing =
                        failure("there is no file " + data.resolve(stem) + ", nor one with .p12, .pem or .pfx added");
                // Scripts from another machine name its files, and must still run.
                return repository == null ? Reason.NONE.because(missing.detail()) : missing;
            }
            KeyRepository read = new KeyRepository(file.get(), queueManager.get("KEYRPWD"));
            // Certificates alone serve to check a directory, but must not take the place of a key.
            if (read.hasKey() || own != null)
                own = KeyRepository.context(read.key(queueManager.get("CERTLABL")), read.trust());
            repository = read;
            return Outcome.OK;
        } catch (IOException | RuntimeException e) {
            return failure(String.valueOf(e.getMessage()));
        }
    }

    private Outcome failure(String why) {
        String text = why + (own == null ? "; TLS is off" : "; the keys in use are kept")
                + " until SSLKEYR, KEYRPWD and CERTLABL are right";
        LOG.warn("SSLKEYR: {}", text);
        return Reason.SSL_INITIALIZATION_ERROR.because(text);
    }
}
