package dev.waybill.benchmarks;

import dev.waybill.jms.WaybillConnectionFactory;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Waybill as a user starts it, with no tuning. */
final class Waybill {
    private Waybill() {}

    static ProcessBuilder command(Job job, int port) throws IOException {
        Path mqsc = Files.write(
                job.folder().resolve("queues.mqsc"),
                job.queueNames().stream()
                        .map(name -> "DEFINE QLOCAL(" + name + ") REPLACE")
                        .toList());
        ProcessBuilder builder = new ProcessBuilder(
                job.root().resolve("waybill").toString(),
                "start",
                "--name",
                "QM1",
                "--data",
                job.data().toString(),
                "--port",
                String.valueOf(port),
                "--mqsc",
                mqsc.toString());
        builder.environment().put("JAVA_OPTS", (Jvm.HEAP + " " + String.join(" ", job.waybillOptions())).strip());
        return builder.directory(job.root().toFile());
    }

    static ConnectionFactory factory(int port) {
        return new WaybillConnectionFactory("waybill://127.0.0.1:" + port);
    }
}
