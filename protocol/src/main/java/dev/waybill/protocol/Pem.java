package dev.waybill.protocol;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** The certificates and the key in a PEM file, for which the JDK has only a preview API. */
final class Pem {
    private static final Pattern BLOCK = Pattern.compile("(?s)-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----");
    private static final int OCTET_STRING = 4;
    private static final int SEQUENCE = 0x30;

    private final List<MatchResult> blocks;

    Pem(String text) {
        blocks = BLOCK.matcher(text).results().toList();
    }

    List<X509Certificate> certificates() throws GeneralSecurityException {
        List<X509Certificate> certificates = new ArrayList<>();
        for (MatchResult block : blocks) {
            if (block.group(1).equals("CERTIFICATE"))
                certificates.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(bytesOf(block))));
        }
        return certificates;
    }

    /** The first key, taken to be of the same kind as its public half. */
    @Nullable
    PrivateKey key(PublicKey half, String password) throws IOException, GeneralSecurityException {
        for (MatchResult block : blocks) {
            String label = block.group(1);
            if (!label.endsWith("PRIVATE KEY")) continue;
            if (block.group(2).contains("Proc-Type"))
                throw new IOException("its key has OpenSSL's old encryption; convert it with openssl pkcs8 -topk8");
            KeySpec spec = switch (label) {
                case "PRIVATE KEY" -> new PKCS8EncodedKeySpec(bytesOf(block));
                case "ENCRYPTED PRIVATE KEY" -> decrypted(bytesOf(block), password);
                default -> wrapped(bytesOf(block), half);
            };
            return KeyFactory.getInstance(half.getAlgorithm()).generatePrivate(spec);
        }
        return null;
    }

    private static byte[] bytesOf(MatchResult block) {
        return Base64.getMimeDecoder().decode(block.group(2));
    }

    private static KeySpec decrypted(byte[] encrypted, String password) throws IOException, GeneralSecurityException {
        EncryptedPrivateKeyInfo info = new EncryptedPrivateKeyInfo(encrypted);
        // With PBES2 it is the parameters that name the cipher.
        String algorithm =
                info.getAlgName().startsWith("PBEWith") ? info.getAlgName() : String.valueOf(info.getAlgParameters());
        Cipher cipher = Cipher.getInstance(algorithm);
        try {
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(password.toCharArray())),
                    info.getAlgParameters());
            return info.getKeySpec(cipher);
        } catch (GeneralSecurityException e) {
            throw new IOException("the password is wrong", e);
        }
    }

    /** An RSA or EC key in OpenSSL's older form lacks only the algorithm's identifier, which its public half has. */
    private static KeySpec wrapped(byte[] bare, PublicKey half) {
        byte[] encoded = half.getEncoded();
        int start = encoded[1] < 0 ? 2 + (encoded[1] & 0x7f) : 2;
        byte[] algorithm = Arrays.copyOfRange(encoded, start, start + 2 + encoded[start + 1]);
        byte[] versionZero = {2, 1, 0};
        return new PKCS8EncodedKeySpec(der(SEQUENCE, versionZero, algorithm, der(OCTET_STRING, bare)));
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        int lengthBytes = (BigInteger.valueOf(length).bitLength() + 7) / 8;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length >= 0x80) out.write(0x80 | lengthBytes);
        for (int i = Math.max(1, lengthBytes) - 1; i >= 0; i--) out.write(length >> (8 * i));
        for (byte[] part : parts) out.writeBytes(part);
        return out.toByteArray();
    }
}
