package dev.waybill.benchmarks;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.embedded.EmbeddedQueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.LocalToken;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Waybill as a user starts it, with no tuning. */
final class Waybill {
    private Waybill() {}

    static ProcessBuilder command(Job job, List<Integer> ports) throws IOException {
        Path script = script(job, "QMGR");
        if (job.profile().hasTls())
            Files.writeString(
                    script,
                    "ALTER QMGR SSLKEYR('" + Tls.file(job) + "') KEYRPWD('" + Tls.PASSWORD + "')",
                    StandardOpenOption.APPEND);
        List<String> options = new ArrayList<>(List.of("--mqsc", script.toString()));
        if (job.profile().hasAmqp()) options.add("--amqp-port=" + ports.get(1));
        return start(job, 0, ports.getFirst(), options);
    }

    static List<ProcessBuilder> linked(Job job, List<Integer> ports) throws IOException {
        return List.of(
                start(job, 0, ports.get(0), List.of()),
                start(
                        job,
                        1,
                        ports.get(1),
                        List.of("--mqsc", script(job, "QMGR").toString())));
    }

    /** Starts a channel with default attributes, unless it is there already. */
    static void forward(String queue, List<Integer> ports) throws IOException, MqException {
        try (QueueManager sender = QueueManager.connect(url(ports.subList(0, 1)));
                QueueManager receiver = QueueManager.connect(url(ports.subList(1, 2)))) {
            receiver.command("DEFINE CHANNEL(QM0.QM1) CHLTYPE(RCVR)");
            sender.command("DEFINE QLOCAL(QM1) USAGE(XMITQ)");
            sender.command("DEFINE QREMOTE(%s) RNAME(%s) RQMNAME(QM1)".formatted(queue, queue));
            sender.command(
                    "DEFINE CHANNEL(QM0.QM1) CHLTYPE(SDR) XMITQ(QM1) CONNAME('127.0.0.1(%d)') USERID('admin') PASSWORD('%s')"
                            .formatted(ports.get(1), token(ports.get(1))));
            sender.command("START CHANNEL(QM0.QM1)");
        }
    }

    static List<ProcessBuilder> group(Job job, List<Integer> ports) throws IOException {
        Path key =
                Files.writeString(job.folder().resolve("key"), UUID.randomUUID().toString());
        String members = IntStream.range(0, Broker.MEMBERS)
                .mapToObj(i -> "QM" + i + "=127.0.0.1:" + ports.get(Broker.MEMBERS + i))
                .collect(Collectors.joining(","));
        List<String> options = List.of(
                "--group",
                "QSG1",
                "--members",
                members,
                "--group-key",
                key.toString(),
                "--mqsc",
                script(job, "SHARED").toString());
        return IntStream.range(0, Broker.MEMBERS)
                .mapToObj(i -> start(job, i, ports.get(i), options))
                .toList();
    }

    static ConnectionFactory factory(List<Integer> ports) {
        return new WaybillConnectionFactory(url(ports));
    }

    /** It lasts as long as the JVM. */
    static ConnectionFactory embedded(Job job) throws Exception {
        return EmbeddedQueueManager.builder()
                .data(job.data())
                .mqsc(Files.readString(script(job, "QMGR")))
                .start()
                .connectionFactory();
    }

    static ConnectionFactory tlsFactory(Job job, int port) {
        return new WaybillConnectionFactory(
                "waybills://127.0.0.1:" + port + "?trust=" + Tls.file(job) + "&trustPassword=" + Tls.PASSWORD);
    }

    static ConnectionFactory groupFactory(List<Integer> ports, int firstMember) {
        List<Integer> inOrder = new ArrayList<>(ports.subList(0, Broker.MEMBERS));
        Collections.rotate(inOrder, -firstMember);
        return factory(inOrder);
    }

    /** Reaches a member by way of another port. */
    static ConnectionFactory factoryBy(int port, int membersPort) throws IOException {
        return new WaybillConnectionFactory("waybill://admin:" + token(membersPort) + "@127.0.0.1:" + port);
    }

    static String token(int port) throws IOException {
        return LocalToken.read(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                .orElseThrow();
    }

    static String command(List<Integer> ports, String mqsc) throws MqException {
        try (QueueManager admin = QueueManager.connect(url(ports.subList(0, 1)))) {
            return admin.command(mqsc).text();
        }
    }

    static int leader(List<Integer> ports) throws MqException {
        try (QueueManager admin = QueueManager.connect(url(ports.subList(0, Broker.MEMBERS)))) {
            String status = admin.command("DISPLAY CFSTATUS").text();
            Matcher leader = Pattern.compile("LEADER\\(QM(\\d)\\)").matcher(status);
            if (!leader.find()) throw new IllegalStateException("the group has no leader: " + status);
            return Integer.parseInt(leader.group(1));
        }
    }

    static int httpPort(int clientsPort) throws MqException {
        String status = command(List.of(clientsPort), "DISPLAY LSSTATUS(SYSTEM.LISTENER.HTTP.1) PORT");
        Matcher port = Pattern.compile("PORT\\((\\d+)\\)").matcher(status);
        if (!port.find()) throw new IllegalStateException("there is no HTTP port: " + status);
        return Integer.parseInt(port.group(1));
    }

    static String url(BrokerProcess broker) {
        return url(broker.ports.subList(0, 1));
    }

    private static String url(List<Integer> ports) {
        return ports.stream().map(port -> "127.0.0.1:" + port).collect(Collectors.joining(",", "waybill://", ""));
    }

    private static Path script(Job job, String disposition) throws IOException {
        return Files.write(
                job.folder().resolve("queues.mqsc"),
                job.queueNames().stream()
                        .map(name -> "DEFINE QLOCAL(" + name + ") QSGDISP("
                                + (Scenario.OPEN_PRIVATE.queueNames().contains(name) ? "QMGR" : disposition)
                                + ") MAXMSGL(8388608) REPLACE")
                        .toList());
    }

    private static ProcessBuilder start(Job job, int member, int port, List<String> options) {
        String name = "QM" + member;
        List<String> command = new ArrayList<>(List.of(
                job.root().resolve("waybill").toString(),
                "start",
                "--name",
                name,
                "--data",
                job.data().resolve(name).toString(),
                "--port",
                String.valueOf(port)));
        command.addAll(options);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("JAVA_OPTS", (Jvm.HEAP + " " + String.join(" ", job.waybillOptions())).strip());
        return builder.directory(job.root().toFile());
    }
}
