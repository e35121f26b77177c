package dev.waybill.tests.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.Ports;
import dev.waybill.tests.QueueManagerProcess;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BridgeTest {
    private static final int EACH = 1500;

    @TempDir
    Path folder;

    private final List<Process> processes = new ArrayList<>();
    private QueueManagerProcess waybill;
    private Process artemis;
    private int artemisPort;

    /** A broker's process. */
    public static final class Artemis {
        public static void main(String[] args) throws Exception {
            var configuration = new ConfigurationImpl()
                    .setSecurityEnabled(false)
                    .setJMXManagementEnabled(false)
                    .setJournalType(JournalType.NIO)
                    .setJournalFileSize(1 << 20)
                    .setJournalBufferTimeout_NIO(0)
                    .addAddressSetting(
                            "#",
                            new AddressSettings().setAutoCreateQueues(false).setAutoCreateAddresses(false))
                    .addAcceptorConfiguration("tcp", "tcp://127.0.0.1:" + args[1]);
            for (String queue : List.of("THERE.IN", "THERE.OUT", "WAYBILL.BRIDGE.REPLIES"))
                configuration.addQueueConfiguration(QueueConfiguration.of(queue).setRoutingType(RoutingType.ANYCAST));
            configuration.setBrokerInstance(new File(args[0]));
            var server = ActiveMQServers.newActiveMQServer(configuration);
            server.start();
            if (!server.isActive()) System.exit(1);
            System.out.println("ready");
            System.in.readAllBytes();
            System.exit(0);
        }

        private Artemis() {}
    }

    @BeforeEach
    void startBoth() throws Exception {
        waybill = new QueueManagerProcess(folder.resolve("waybill"), "256m");
        NetworkFixture.mqsc(waybill.url(), "DEF QL(HERE.IN)", "DEF QL(HERE.OUT)");
        artemisPort = Ports.free();
        startArtemis();
        Files.writeString(
                folder.resolve("jndi.properties"),
                "\uFEFFjava.naming.factory.initial = " + ActiveMQInitialContextFactory.class.getName()
                        + " \r\nconnectionFactory.ConnectionFactory = tcp://127.0.0.1:" + artemisPort + "\r\n");
    }

    @AfterEach
    void stopAll() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        waybill.close();
    }

    @Test
    void eachMessageCrossesOnceThroughKillsOfBothSidesAndOfTheBridge() throws Exception {
        Process bridge = startBridge();
        int rounds = 4;
        for (int round = 0; round < rounds; round++) {
            try (JMSContext here = here(Session.SESSION_TRANSACTED);
                    JMSContext there = there(Session.SESSION_TRANSACTED);
                    QueueManager watcher = QueueManager.connect(waybill.url())) {
                for (int i = round * EACH; i < (round + 1) * EACH; i++) {
                    here.createProducer().setProperty("n", i).send(here.createQueue("HERE.OUT"), "x");
                    there.createProducer().setProperty("n", i).send(there.createQueue("THERE.OUT"), "x");
                }
                there.commit();
                here.commit();
                // The kill falls while this round's messages are crossing.
                assertThat(watcher.open("HERE.IN", Mqi.MQOO_BROWSE, "n >= " + round * EACH)
                                .get(GetOptions.of(Mqi.MQGMO_BROWSE_FIRST).waiting(60_000)))
                        .isNotNull();
            }
            if (round == 1) {
                artemis.destroyForcibly().onExit().join();
                startArtemis();
            } else if (round == 2) {
                waybill.kill();
                waybill = new QueueManagerProcess(folder.resolve("waybill"), "256m", waybill.port());
            } else {
                bridge.destroyForcibly().onExit().join();
                bridge = startBridge();
            }
        }
        try (JMSContext here = here(Session.DUPS_OK_ACKNOWLEDGE);
                JMSContext there = there(Session.DUPS_OK_ACKNOWLEDGE)) {
            List<JMSConsumer> consumers = List.of(
                    here.createConsumer(here.createQueue("HERE.IN")),
                    there.createConsumer(there.createQueue("THERE.IN")));
            for (JMSConsumer consumer : consumers) {
                Set<Integer> seen = new HashSet<>();
                while (seen.size() < rounds * EACH)
                    assertThat(seen.add(consumer.receive(60_000).getIntProperty("n")))
                            .isTrue();
            }
            bridge.destroy();
            bridge.waitFor();
            for (JMSConsumer consumer : consumers)
                assertThat(consumer.receiveNoWait()).isNull();
            assertThat(here.createConsumer(here.createQueue("HERE.OUT")).receiveNoWait())
                    .isNull();
            assertThat(there.createConsumer(there.createQueue("THERE.OUT")).receiveNoWait())
                    .isNull();
        }
    }

    @Test
    void requestsKeepWhatTheyHaveAndTheirRepliesFindTheWayBack() throws Exception {
        startBridge();
        try (JMSContext here = here(Session.AUTO_ACKNOWLEDGE);
                JMSContext there = there(Session.AUTO_ACKNOWLEDGE)) {
            ask(here, "HERE.OUT", there, "THERE.IN", null);
            ask(there, "THERE.OUT", here, "HERE.IN", null);
            ask(here, "HERE.OUT", there, "THERE.IN", "order's 7");
            ask(there, "THERE.OUT", here, "HERE.IN", "order's 8");

            there.createProducer()
                    .setJMSCorrelationID("nobody's")
                    .send(there.createQueue("WAYBILL.BRIDGE.REPLIES"), "stray");
            assertThat(here.createConsumer(here.createQueue("SYSTEM.BRIDGE.BRIDGE.STRAYS"))
                            .receiveBody(String.class, 60_000))
                    .isEqualTo("stray");

            // Artemis would drop it after ten rollbacks.
            NetworkFixture.mqsc(waybill.url(), "ALTER QL(HERE.IN) PUT(DISABLED)");
            there.createProducer().send(there.createQueue("THERE.OUT"), "patient");
            Eventually.holds(
                    () -> Files.readString(folder.resolve("bridge.log")).contains("2051"));
            NetworkFixture.mqsc(waybill.url(), "ALTER QL(HERE.IN) PUT(ENABLED)");
            assertThat(here.createConsumer(here.createQueue("HERE.IN")).receiveBody(String.class, 60_000))
                    .isEqualTo("patient");
        }
        assertThat(Files.readString(folder.resolve("bridge.log"))).contains("exactly once");
    }

    @Test
    void withoutXaAReplyWhoseRequesterHasGoneHoldsUpNoOther() throws Exception {
        Process bridge = startBridge("--no-xa");
        try (JMSContext here = here(Session.AUTO_ACKNOWLEDGE);
                JMSContext there = there(Session.AUTO_ACKNOWLEDGE)) {
            askAndLeave(here, "HERE.OUT", there, "THERE.IN");
            askAndLeave(there, "THERE.OUT", here, "HERE.IN");
            ask(here, "HERE.OUT", there, "THERE.IN", null);
            ask(there, "THERE.OUT", here, "HERE.IN", null);

            JMSConsumer strays = here.createConsumer(here.createQueue("SYSTEM.BRIDGE.BRIDGE.STRAYS"));
            assertThat(Stream.generate(() -> strays.receiveBody(String.class, 60_000))
                            .limit(2))
                    .containsExactlyInAnyOrder("HERE.OUT", "THERE.OUT");
        }
        waybill.kill();
        bridge.destroy();
        bridge.waitFor();
        assertThat(Files.readString(folder.resolve("bridge.log"))).contains("at least once", " moved.");
    }

    private static void askAndLeave(JMSContext requester, String out, JMSContext responder, String in)
            throws JMSException {
        TemporaryQueue replies = requester.createTemporaryQueue();
        requester.createProducer().setJMSReplyTo(replies).send(requester.createQueue(out), "anyone?");
        try (JMSConsumer requests = responder.createConsumer(responder.createQueue(in))) {
            var got = requests.receive(60_000);
            replies.delete();
            responder
                    .createProducer()
                    .setJMSCorrelationID(got.getJMSMessageID())
                    .send(got.getJMSReplyTo(), out);
        }
    }

    private static void ask(JMSContext requester, String out, JMSContext responder, String in, String correlation)
            throws JMSException {
        TemporaryQueue replies = requester.createTemporaryQueue();
        MapMessage request = requester.createMapMessage();
        request.setLong("amount", 12L);
        request.setStringProperty("region", "north");
        request.setJMSType("order");
        request.setJMSReplyTo(replies);
        request.setJMSCorrelationID(correlation);
        requester.createProducer().setPriority(7).setTimeToLive(600_000).send(requester.createQueue(out), request);

        try (JMSConsumer requests = responder.createConsumer(responder.createQueue(in));
                JMSConsumer answers = requester.createConsumer(replies)) {
            MapMessage got = (MapMessage) requests.receive(60_000);
            assertThat(Arrays.asList(
                            got.getObject("amount"),
                            got.getStringProperty("region"),
                            got.getJMSType(),
                            got.getJMSPriority(),
                            got.getJMSCorrelationID()))
                    .isEqualTo(Arrays.asList(12L, "north", "order", 7, correlation));
            assertThat(got.getJMSExpiration()).isPositive();
            responder
                    .createProducer()
                    .setJMSCorrelationID(correlation == null ? got.getJMSMessageID() : correlation)
                    .send(got.getJMSReplyTo(), "done");
            assertThat(answers.receive(60_000).getJMSCorrelationID())
                    .isEqualTo(correlation == null ? request.getJMSMessageID() : correlation);
        }
    }

    private JMSContext here(int mode) {
        return new WaybillConnectionFactory(waybill.url()).createContext(mode);
    }

    private JMSContext there(int mode) {
        return new ActiveMQConnectionFactory("tcp://127.0.0.1:" + artemisPort).createContext(mode);
    }

    private void startArtemis() throws IOException {
        artemis = start(
                Artemis.class, "artemis.log", folder.resolve("artemis").toString(), Integer.toString(artemisPort));
        boolean ready = artemis.inputReader().lines().anyMatch("ready"::equals);
        assertThat(ready).as(Files.readString(folder.resolve("artemis.log"))).isTrue();
    }

    private Process startBridge(String... options) throws IOException {
        String jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(jar -> jar.matches(".*(artemis|netty|commons|johnzon|jgroups|jctools).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        Stream<String> usual = Stream.of(
                "bridge",
                "--url",
                waybill.url(),
                "--jndi",
                folder.resolve("jndi.properties").toString(),
                "--jars",
                jars,
                "--out",
                "HERE.OUT=THERE.IN",
                "--in",
                "THERE.OUT=HERE.IN");
        return start(
                Main.class,
                "bridge.log",
                Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
    }

    private Process start(Class<?> main, String log, String... arguments) throws IOException {
        List<String> command = QueueManagerProcess.java("384m", main);

        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectError(
                        ProcessBuilder.Redirect.appendTo(folder.resolve(log).toFile()))
                .start();
        processes.add(process);
        return process;
    }
}
