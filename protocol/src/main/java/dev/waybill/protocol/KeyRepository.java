package dev.waybill.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The keys and certificates in a PEM or PKCS#12 file. A failure's message names the file and says what is wrong. */
public final class KeyRepository {
    private static final int MOST_BYTES = 4 << 20;
    private static final char[] IN_MEMORY = "unused".toCharArray();

    private record Own(PrivateKey key, List<Certificate> chain) {}

    private final Path file;
    private final Map<String, Own> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Certificate> certificates = new ArrayList<>();

    public KeyRepository(Path file, String password) throws IOException {
        this.file = file;
        if (!Files.isRegularFile(file)) throw unusable("there is no such file", null);
        if (!Files.isReadable(file)) throw unusable("there is no permission to read it", null);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES);
            String text = new String(bytes, ISO_8859_1);
            if (text.contains("-----BEGIN ")) readPem(new Pem(text), password);
            else readPkcs12(bytes, password.toCharArray());
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw unusable(String.valueOf(e.getMessage()), e);
        }
        if (certificates.isEmpty())
            throw unusable(
                    "it has no certificate; in PKCS#12, one without a key must be added with keytool -importcert",
                    null);
    }

    /** With no keys it shows no certificate, and with no trust it has the JDK's. */
    public static SSLContext context(KeyManager @Nullable [] keys, TrustManager @Nullable [] trust) throws IOException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, trust, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException("cannot set up TLS: " + e.getMessage(), e);
        }
    }

    /** The JDK checks the dates of no certificate that is itself trusted, as a self-signed one is. */
    public static boolean isCurrent(Certificate certificate) {
        try {
            ((X509Certificate) certificate).checkValidity();
            return true;
        } catch (CertificateException e) {
            return false;
        }
    }

    public boolean hasKey() {
        return !keys.isEmpty();
    }

    /** The label matters only if there are several keys. */
    public KeyManager[] key(String label) throws IOException {
        if (keys.isEmpty()) throw unusable("it has no private key", null);
        Own own = keys.size() == 1 ? keys.values().iterator().next() : keys.get(label);
        if (own == null) throw unusable("it has the keys " + keys.keySet() + ", and none is '" + label + "'", null);
        X509Certificate shown = (X509Certificate) own.chain.get(0);
        if (!isCurrent(shown))
            throw unusable(
                    "its certificate is valid only from " + shown.getNotBefore().toInstant() + " to "
                            + shown.getNotAfter().toInstant(),
                    null);
        try {
            KeyStore store = emptyStore();
            store.setKeyEntry("own", own.key, IN_MEMORY, own.chain.toArray(Certificate[]::new));
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, IN_MEMORY);
            return factory.getKeyManagers();
        } catch (GeneralSecurityException e) {
            throw unusable(String.valueOf(e.getMessage()), e);
        }
    }

    /** As in MQ, every certificate in the file is trusted. */
    public TrustManager[] trust() throws IOException {
        try {
            KeyStore store = emptyStore();
            for (int i = 0; i < certificates.size(); i++) store.setCertificateEntry("c" + i, certificates.get(i));
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return factory.getTrustManagers();
        } catch (GeneralSecurityException e) {
            throw unusable(String.valueOf(e.getMessage()), e);
        }
    }

    private void readPem(Pem pem, String password) throws IOException, GeneralSecurityException {
        List<X509Certificate> all = pem.certificates();
        certificates.addAll(all);
        PrivateKey key = all.isEmpty() ? null : pem.key(all.get(0).getPublicKey(), password);
        if (key == null) return;
        checkPair(key, all.get(0));
        List<Certificate> chain = new ArrayList<>();
        for (X509Certificate next = all.get(0); next != null && !chain.contains(next); next = issuerOf(next, all))
            chain.add(next);
        keys.put("", new Own(key, chain));
    }

    private void readPkcs12(byte[] bytes, char[] password) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        try {
            store.load(new ByteArrayInputStream(bytes), password);
        } catch (IOException e) {
            throw new IOException(
                    e.getCause() instanceof UnrecoverableKeyException
                            ? (password.length == 0 ? "it needs a password" : "the password is wrong")
                            : "it is neither PEM nor PKCS#12",
                    e);
        }
        for (String alias : Collections.list(store.aliases())) {
            Certificate[] chain = store.getCertificateChain(alias);
            if (store.isCertificateEntry(alias)) certificates.add(store.getCertificate(alias));
            else if (chain != null && store.getKey(alias, password) instanceof PrivateKey key) {
                keys.put(alias, new Own(key, List.of(chain)));
                certificates.addAll(List.of(chain));
            }
        }
    }

    /** A renewal that has replaced only one of the two would otherwise fail every handshake. */
    private static void checkPair(PrivateKey key, X509Certificate certificate)
            throws IOException, GeneralSecurityException {
        String algorithm = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA")
                .get(key.getAlgorithm());
        if (algorithm == null) return;
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(key);
        signature.update((byte) 0);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        signature.update((byte) 0);
        if (!signature.verify(signed)) throw new IOException("its key is not that of its first certificate");
    }

    private static @Nullable X509Certificate issuerOf(X509Certificate issued, List<X509Certificate> all) {
        return all.stream()
                .filter(other -> Objects.equals(other.getSubjectX500Principal(), issued.getIssuerX500Principal()))
                .findFirst()
                .orElse(null);
    }

    private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
        // It never leaves memory, so PKCS#12's slow encryption of the key would buy nothing.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private IOException unusable(String why, @Nullable Exception cause) {
        return new IOException("cannot use " + file + ": " + why, cause);
    }
}
