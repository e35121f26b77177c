package dev.waybill.tests.security;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate authority, whose certificates name the host 127.0.0.1 and no other. */
final class Authority {
    private final Path folder;
    private final String name;
    private final KeyPair own = newPair();
    private final X509Certificate root;

    Authority(Path folder, String name) throws Exception {
        this.folder = folder;
        this.name = name;
        this.root = sign(name, own);
    }

    Path trust() throws Exception {
        return write(name + ".pem", root);
    }

    Path pem(String subject) throws Exception {
        KeyPair pair = newPair();
        return write(subject + ".pem", pair.getPrivate(), sign(subject, pair), root);
    }

    Path expiredPem(String subject) throws Exception {
        KeyPair pair = newPair();
        return write(
                subject + ".pem",
                pair.getPrivate(),
                sign(subject, pair, Instant.now().minusSeconds(7200)),
                root);
    }

    Path pkcs12(String file, String password, String... subjects) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (String subject : subjects) {
            KeyPair pair = newPair();
            store.setKeyEntry(
                    subject, pair.getPrivate(), password.toCharArray(), new Certificate[] {sign(subject, pair), root});
        }
        try (OutputStream out = Files.newOutputStream(folder.resolve(file))) {
            store.store(out, password.toCharArray());
        }
        return folder.resolve(file);
    }

    private Path write(String file, Object... blocks) throws IOException {
        try (JcaPEMWriter out = new JcaPEMWriter(Files.newBufferedWriter(folder.resolve(file)))) {
            for (Object block : blocks) out.writeObject(block);
        }
        return folder.resolve(file);
    }

    private X509Certificate sign(String subject, KeyPair pair) throws Exception {
        return sign(subject, pair, Instant.now());
    }

    private X509Certificate sign(String subject, KeyPair pair, Instant now) throws Exception {
        return new JcaX509CertificateConverter()
                .getCertificate(new JcaX509v3CertificateBuilder(
                                new X500Name("CN=" + name),
                                new BigInteger(63, new SecureRandom()),
                                Date.from(now.minusSeconds(3600)),
                                Date.from(now.plusSeconds(3600)),
                                new X500Name("CN=" + subject),
                                pair.getPublic())
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(pair.equals(own)))
                        .addExtension(
                                Extension.subjectAlternativeName,
                                false,
                                new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                        .build(new JcaContentSignerBuilder("SHA256withECDSA").build(own.getPrivate())));
    }

    private static KeyPair newPair() throws GeneralSecurityException {
        return KeyPairGenerator.getInstance("EC").generateKeyPair();
    }
}
