package dev.waybill.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * Mutual TLS from a shared secret. Every member derives the same Ed25519 key pair from it, and so the same certificate,
 * which is the only one that it trusts.
 */
public final class GroupKey {
    static final int MIN_CHARACTERS = 32;

    private static final int ROUNDS = 50_000;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private GroupKey() {}

    /** A password for admin that every member accepts, through every restart. It does not give the key away. */
    public static String token(Path file) throws GroupException {
        return HexFormat.of().formatHex(derive(read(file), "waybill token"));
    }

    static SSLContext load(Path file, String group) throws GroupException {
        byte[] seed = derive(read(file), "waybill group " + group);
        try {
            return context(seed);
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new GroupException("this JDK cannot make an Ed25519 certificate (" + e + ")");
        }
    }

    private static String read(Path file) throws GroupException {
        String secret;
        try {
            // Editors add a byte-order mark, blanks or line ends on one machine and not on another.
            secret = Normalizer.normalize(new String(Files.readAllBytes(file), UTF_8), Normalizer.Form.NFKC)
                    .replace(BYTE_ORDER_MARK, "")
                    .replaceAll("\\s+", " ")
                    .strip();
        } catch (IOException e) {
            throw new GroupException("cannot read the group key " + file + "; check --group-key");
        }
        if (secret.indexOf('\uFFFD') >= 0 || secret.indexOf('\0') >= 0)
            throw new GroupException("the group key in " + file + " is not UTF-8 text; save it as UTF-8");
        if (secret.length() >= MIN_CHARACTERS) return secret;
        throw new GroupException("the group key in " + file + " has " + secret.length() + " characters, and needs "
                + MIN_CHARACTERS + " or more");
    }

    private static byte[] derive(String secret, String purpose) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(secret.toCharArray(), purpose.getBytes(UTF_8), ROUNDS, 256))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static SSLContext context(byte[] seed)
            throws GeneralSecurityException, IOException, OperatorCreationException {

        PrivateKey key = KeyFactory.getInstance("Ed25519")
                .generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, seed));
        X500Name name = new X500Name("CN=Waybill group");
        X509v3CertificateBuilder builder = new X509v3CertificateBuilder(
                name,
                BigInteger.ONE,
                Date.from(Instant.EPOCH),
                Date.from(Instant.parse("9999-12-31T23:59:59Z")),
                name,
                SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(
                        new Ed25519PrivateKeyParameters(seed).generatePublicKey()));
        Certificate certificate = new JcaX509CertificateConverter()
                .getCertificate(builder.build(new JcaContentSignerBuilder("Ed25519").build(key)));
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("member", key, new char[0], new Certificate[] {certificate});
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, new char[0]);
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
