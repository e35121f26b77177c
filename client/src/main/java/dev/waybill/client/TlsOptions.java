package dev.waybill.client;

import dev.waybill.protocol.KeyRepository;
import dev.waybill.protocol.Reason;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;

/**
 * The files that a {@code waybills://} URL names, each PEM or PKCS#12.
 *
 * @param trust the certificates to trust, or blank for the JDK's
 * @param key the client's own key and certificate, or blank
 */
public record TlsOptions(String trust, String trustPassword, String key, String keyPassword) {
    private record Loaded(List<Long> modified, SSLContext context) {}

    /** A context is slow to make, and lets its connections resume a session. */
    private static final Map<TlsOptions, Loaded> LOADED = new ConcurrentHashMap<>();

    /** The files are read again when they have changed, so a renewed certificate needs no restart. */
    public SSLContext context() throws MqException {
        List<Long> modified = List.of(new File(trust).lastModified(), new File(key).lastModified());
        Loaded loaded = LOADED.get(this);
        if (loaded != null && loaded.modified.equals(modified)) return loaded.context;
        try {
            SSLContext context = KeyRepository.context(
                    key.isEmpty() ? null : new KeyRepository(Path.of(key), keyPassword).key(""),
                    trust.isEmpty() ? null : new KeyRepository(Path.of(trust), trustPassword).trust());
            LOADED.put(this, new Loaded(modified, context));
            return context;
        } catch (IOException | InvalidPathException e) {
            throw new MqException(
                    Reason.SSL_INITIALIZATION_ERROR.because(e.getMessage() + "; check the URL's trust and key"));
        }
    }

    @Override
    public String toString() {
        return "trust=" + trust + "&key=" + key;
    }
}
