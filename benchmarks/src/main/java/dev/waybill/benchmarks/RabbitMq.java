package dev.waybill.benchmarks;

import com.rabbitmq.jms.admin.RMQConnectionFactory;
import jakarta.jms.CompletionListener;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** Three nodes of the {@code rabbitmq-server} on the path, with quorum queues. The clients' node leads every queue. */
final class RabbitMq {
    static final String READY = "completed with";

    private static final int PREFETCH = 2000;

    @SuppressWarnings("InlineFormatString")
    private static final String SETTINGS = """
            listeners.tcp.1 = 127.0.0.1:%d
            distribution.listener.interface = 127.0.0.1
            default_queue_type = quorum
            cluster_formation.peer_discovery_backend = classic_config
            cluster_formation.classic_config.nodes.1 = node0@localhost
            cluster_formation.classic_config.nodes.2 = node1@localhost
            cluster_formation.classic_config.nodes.3 = node2@localhost
            """;

    private RabbitMq() {}

    static List<ProcessBuilder> commands(Job job, List<Integer> ports) throws IOException {
        Path cookie = Files.writeString(
                job.folder().resolve(".erlang.cookie"), UUID.randomUUID().toString());
        Files.setPosixFilePermissions(cookie, PosixFilePermissions.fromString("r--------"));
        String mapperPort = ports.get(2 * Broker.MEMBERS).toString();
        // Left to the nodes, the port mapper would be a daemon that outlives the run.
        new ProcessBuilder("epmd", "-address", "127.0.0.1", "-port", mapperPort).start();
        List<ProcessBuilder> commands = new ArrayList<>();
        for (int i = 0; i < Broker.MEMBERS; i++) {
            Path folder = Files.createDirectories(job.data().resolve("node" + i));
            Path settings = Files.writeString(folder.resolve("rabbitmq.conf"), SETTINGS.formatted(ports.get(i)));
            ProcessBuilder command = new ProcessBuilder("rabbitmq-server");
            command.environment()
                    .putAll(Map.of(
                            "HOME", job.folder().toString(),
                            "ERL_EPMD_PORT", mapperPort,
                            "RABBITMQ_NODENAME", "node" + i + "@localhost",
                            "RABBITMQ_DIST_PORT", ports.get(Broker.MEMBERS + i).toString(),
                            "RABBITMQ_CONFIG_FILE", settings.toString(),
                            "RABBITMQ_MNESIA_BASE", folder.resolve("data").toString(),
                            "RABBITMQ_LOG_BASE", folder.resolve("log").toString(),
                            "RABBITMQ_ENABLED_PLUGINS_FILE",
                                    folder.resolve("plugins").toString()));
            commands.add(command);
        }
        return commands;
    }

    static ConnectionFactory factory(int port) {
        RMQConnectionFactory factory = new RMQConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(port);
        factory.setChannelsQos(PREFETCH);
        factory.setDeclareReplyToDestination(false);
        return factory;
    }

    /** Its own receive polls, so a listener gathers the messages. */
    static Trial.Source listenTo(MessageConsumer consumer) throws JMSException {
        BlockingQueue<Message> arrived = new LinkedBlockingQueue<>();
        consumer.setMessageListener(arrived::add);
        return arrived::take;
    }

    /** Its own send does not wait for the disk. */
    static void sendAndConfirm(MessageProducer producer, Message message) throws JMSException {
        CompletableFuture<Message> confirmed = new CompletableFuture<>();
        producer.send(message, new CompletionListener() {
            @Override
            public void onCompletion(Message sent) {
                confirmed.complete(sent);
            }

            @Override
            public void onException(Message sent, Exception failure) {
                confirmed.completeExceptionally(failure);
            }
        });
        confirmed.join();
    }
}
