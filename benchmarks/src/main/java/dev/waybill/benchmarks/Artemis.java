package dev.waybill.benchmarks;

import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.BridgeConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Artemis, tuned for each profile. The main method is its broker process. */
public final class Artemis {
    private static final int JOURNAL_FILE_BYTES = 32 << 20;
    private static final int JOURNAL_BUFFER_BYTES = 4 << 20;
    private static final int CONSUMER_WINDOW_BYTES = 8 << 20;
    private static final int BUFFER_TIMEOUT_NANOS = 100_000;

    private Artemis() {}

    static List<ProcessBuilder> commands(Job job, List<Integer> ports) throws IOException {
        unpackLibaioBinding(job.folder());
        return job.profile() == Profile.LINKED
                ? List.of(command(job, ports.get(0), ports.get(1)), command(job, ports.get(1), 0))
                : List.of(command(job, ports.get(0), 0));
    }

    /** @param forwardPort where a core bridge takes each queue's messages, or 0 */
    private static ProcessBuilder command(Job job, int port, int forwardPort) throws IOException {
        return Jvm.command(Artemis.class, List.of(libraryPath(job)), arguments(job, port, forwardPort));
    }

    /** It lasts as long as the JVM. */
    static ConnectionFactory embedded(Job job) throws Exception {
        unpackLibaioBinding(job.folder());
        start(arguments(job, 0, 0).toArray(String[]::new));
        return new ActiveMQConnectionFactory("vm://0?cacheDestinations=true");
    }

    private static List<String> arguments(Job job, int port, int forwardPort) throws IOException {
        return List.of(
                job.data().resolve(String.valueOf(port)).toString(),
                String.valueOf(port),
                job.profile().name(),
                Files.write(job.folder().resolve("queues"), job.queueNames()).toString(),
                Tls.file(job).toString(),
                String.valueOf(forwardPort));
    }

    static String libraryPath(Job job) {
        return "-Djava.library.path=" + job.folder();
    }

    /** Artemis ships this library in a jar, but loads it only from the library path. */
    private static void unpackLibaioBinding(Path folder) throws IOException {
        String name = "libartemis-native-64.so";
        try (InputStream library = Artemis.class.getResourceAsStream("/lib/linux-x86_64/" + name)) {
            if (library != null) Files.copy(library, folder.resolve(name));
        }
    }

    static ConnectionFactory factory(Job job, int port) {
        Profile profile = job.profile();
        String tls = "&sslEnabled=true&trustStorePath=" + Tls.file(job) + "&trustStorePassword=" + Tls.PASSWORD;
        String streaming = "&batchDelay=50&producerWindowSize=-1&consumerWindowSize=" + CONSUMER_WINDOW_BYTES;
        // Below this size a message goes through the journal, which is quicker than a file of its own.
        String services = "&minLargeMessageSize=" + (2 << 20) + "&producerWindowSize=-1&consumerWindowSize="
                + CONSUMER_WINDOW_BYTES;
        return new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port + "?cacheDestinations=true"
                + (profile.hasTls() ? tls : "")
                + (profile.streams() ? streaming : profile == Profile.SERVICES || profile.isSurvey() ? services : ""));
    }

    public static void main(String[] arguments) throws Exception {
        start(arguments);
        System.out.println("Artemis" + BrokerProcess.READY);
        Thread.currentThread().join();
    }

    private static void start(String[] arguments) throws Exception {
        Profile profile = Profile.valueOf(arguments[2]);
        boolean alone = profile.hasOneClient();
        int bufferTimeout = alone ? 0 : BUFFER_TIMEOUT_NANOS;
        String streaming = profile.streams() ? "?directDeliver=false&batchDelay=50" : "";
        String tls = profile.hasTls()
                ? "?sslEnabled=true&keyStorePath=" + arguments[4] + "&keyStorePassword=" + Tls.PASSWORD
                : "";
        Configuration configuration = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setJournalType(alone ? JournalType.NIO : JournalType.ASYNCIO)
                .setJournalBufferTimeout_NIO(bufferTimeout)
                .setJournalBufferTimeout_AIO(bufferTimeout)
                .setJournalFileSize(JOURNAL_FILE_BYTES)
                .setThreadPoolMaxSize(alone ? 2 : 4)
                .addAcceptorConfiguration(
                        "tcp",
                        profile == Profile.IN_PROCESS ? "vm://0" : "tcp://127.0.0.1:" + arguments[1] + streaming + tls);
        if (profile == Profile.SERVICES || profile.isSurvey())
            configuration.setJournalBufferSize_AIO(JOURNAL_BUFFER_BYTES).setJournalBufferSize_NIO(JOURNAL_BUFFER_BYTES);
        configuration.setBrokerInstance(Path.of(arguments[0]).toFile());
        for (String queue : Files.readAllLines(Path.of(arguments[3]))) {
            configuration.addQueueConfiguration(QueueConfiguration.of(queue).setRoutingType(RoutingType.ANYCAST));
            if (!arguments[5].equals("0")) bridge(configuration, queue, arguments[5]);
        }

        ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
        server.start();
        if (!server.isActive()) System.exit(1);
        // Artemis changes its configuration when it falls back.
        if (!alone && configuration.getJournalType() != JournalType.ASYNCIO) {
            System.out.println(BrokerProcess.CAVEAT + "libaio did not load, so the journal used NIO");
        }
    }

    /** Duplicate detection is on by default, so each message arrives once, as through a channel. */
    private static void bridge(Configuration configuration, String queue, String port) throws Exception {
        configuration.addConnectorConfiguration(queue, "tcp://127.0.0.1:" + port + "?batchDelay=50");
        configuration
                .getBridgeConfigurations()
                .add(new BridgeConfiguration()
                        .setName(queue)
                        .setQueueName(queue)
                        .setForwardingAddress(queue)
                        .setStaticConnectors(List.of(queue))
                        .setRetryInterval(100)
                        .setProducerWindowSize(-1));
    }
}
