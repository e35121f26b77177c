package dev.waybill.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** The key that a broker shows and its clients trust. Both sides of every broker use the JDK's TLS, as it comes. */
final class Tls {
    static final String PASSWORD = "benchmark";

    private Tls() {}

    static Path file(Job job) {
        return job.folder().resolve("key.p12");
    }

    static void makeKey(Job job) throws IOException, InterruptedException {
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=broker",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        PASSWORD,
                        "-keystore",
                        file(job).toString())
                .inheritIO()
                .start();
        if (keytool.waitFor() != 0) throw new IOException("keytool made no key");
    }
}
