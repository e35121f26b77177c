package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TransactionRolledBackException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReconnectTest {
    private final List<Connection> connections = new ArrayList<>();
    private LocalQueueManager manager;
    private Proxy network;

    private interface Fault {
        void strike() throws Exception;
    }

    @BeforeEach
    void start(@TempDir Path data) throws Exception {
        manager = new LocalQueueManager(data);
        manager.mqsc("DEFINE QLOCAL(IN)");
        manager.mqsc("DEFINE QLOCAL(OUT)");
        network = new Proxy(manager.port());
    }

    @AfterEach
    void stop() throws Exception {
        for (Connection connection : connections) connection.close();
        network.close();
        manager.close();
    }

    @Test
    void aSendWhoseAnswerWasLostHappensOnce() throws Exception {
        Session session = session(viaProxy(""), Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(session.createQueue("IN"));
        network.dropsAnswers = true;
        FutureTask<Boolean> send = background(() -> {
            producer.send(session.createTextMessage("once"));
            return true;
        });
        Eventually.holds(() -> manager.status("IN", "CURDEPTH") == 1);

        network.cut();

        assertThat(send.get()).isTrue();
        assertThat(manager.status("IN", "CURDEPTH")).isEqualTo(1);
    }

    @Test
    void aUnitOfWorkThatSpansALostConnectionRollsBackWhole() throws Exception {
        Session session = session(manager.url(), Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(session.createQueue("IN"));
        producer.send(session.createTextMessage("before"));
        manager.restart();
        producer.send(session.createTextMessage("after"));

        assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);

        assertThat(manager.status("IN", "CURDEPTH")).isZero();
        producer.send(session.createTextMessage("again"));
        session.commit();
        assertThat(manager.status("IN", "CURDEPTH")).isEqualTo(1);
    }

    @Test
    void listenersAndWaitsOutlastARestartWithTheirSelectors() throws Exception {
        BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
        Session listening = session(manager.url(), Session.AUTO_ACKNOWLEDGE);
        listening.createConsumer(listening.createQueue("IN"), "n = 1").setMessageListener(heard::add);
        Session waiting = session(manager.url(), Session.AUTO_ACKNOWLEDGE);
        FutureTask<Message> received = background(waiting.createConsumer(waiting.createQueue("IN"), "n = 0")::receive);
        Eventually.holds(() -> manager.status("IN", "WAITERS") == 2);

        manager.restart();
        Session sending = session(manager.url(), Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = sending.createProducer(sending.createQueue("IN"));
        for (int n = 2; n >= 0; n--) send(sending, producer, n);

        assertThat(received.get().getIntProperty("n")).isZero();
        assertThat(heard.take().getIntProperty("n")).isEqualTo(1);
    }

    @Test
    void anOutcomeIsUnknownOnlyWhenTheQueueManagerThatKnowsStaysAway() throws Exception {
        Session session = session(viaProxy("?reconnectMillis=300"), Session.SESSION_TRANSACTED);
        CompletableFuture<JMSException> told = new CompletableFuture<>();
        connections.get(0).setExceptionListener(told::complete);
        send(session, session.createProducer(session.createQueue("IN")), 0);
        network.dropsAnswers = true;
        FutureTask<Boolean> commit = background(() -> {
            session.commit();
            return true;
        });
        Eventually.holds(
                () -> manager.mqsc("DISPLAY QSTATUS(IN) ALL").matches("(?s).*CURDEPTH\\(1\\).*UNCOM\\(NO\\).*"));

        network.close();

        assertThatThrownBy(commit::get).cause().hasMessageStartingWith("2549 CALL_INTERRUPTED");
        assertThat(told.get().getErrorCode()).isEqualTo("2556");
    }

    @Test
    void theClientMovesToAnotherAddressOfItsUrl(@TempDir Path otherData) throws Exception {
        try (LocalQueueManager other = new LocalQueueManager(otherData)) {
            other.mqsc("DEFINE QLOCAL(IN)");
            Session session = session(manager.url() + ",127.0.0.1:" + other.port(), Session.AUTO_ACKNOWLEDGE);
            MessageProducer producer = session.createProducer(session.createQueue("IN"));

            manager.close();
            Eventually.holds(() -> other.status("IN", "OPPROCS") == 1);
            send(session, producer, 0);

            assertThat(other.status("IN", "CURDEPTH")).isEqualTo(1);
        }
    }

    @Test
    void closingDuringAnOutageEndsAWaitingReceive() throws Exception {
        Session session = session(manager.url(), Session.AUTO_ACKNOWLEDGE);
        FutureTask<Message> received = background(session.createConsumer(session.createQueue("IN"))::receive);
        Eventually.holds(() -> manager.status("IN", "WAITERS") == 1);
        manager.close();

        connections.get(0).close();

        assertThat(received.get()).isNull();
    }

    @Test
    void everyMessageMovesOnceAndInOrderThroughCutConnections() throws Exception {
        Random random = new Random(11);
        moveUnder(viaProxy(""), 60, () -> {
            network.dropsAnswers = random.nextBoolean();
            network.dropsRequests = random.nextInt(4) == 0;
            Thread.sleep(random.nextInt(3));
            network.cut();
        });
    }

    @Test
    void everyMessageMovesOnceAndInOrderThroughCleanRestarts() throws Exception {
        moveUnder(manager.url(), 10, manager::restart);
    }

    @Test
    void everyMessageMovesOnceAndInOrderThroughKills(@TempDir Path data) throws Exception {
        List<QueueManagerProcess> runs = new ArrayList<>(List.of(new QueueManagerProcess(data, "96m")));
        int port = runs.get(0).port();
        try {
            try (QueueManager admin = QueueManager.connect(runs.get(0).url())) {
                for (String queue : List.of("IN", "OUT")) admin.command("DEFINE QLOCAL(" + queue + ")");
            }
            moveUnder(runs.get(0).url(), 8, () -> {
                runs.getLast().kill();
                runs.add(new QueueManagerProcess(data, "96m", port));
            });
        } finally {
            runs.forEach(QueueManagerProcess::kill);
        }
    }

    /** One application sends and handles no exception; another moves each message on, and believes what commit says. */
    @Test
    void asynchronousSendsWhoseAnswersWereLostHappenOnceAndInOrder() throws Exception {
        Session session = session(viaProxy(""), Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(session.createQueue("IN"));
        List<Object> outcomes = new CopyOnWriteArrayList<>();
        CompletionListener listener = new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                outcomes.add(message);
            }

            @Override
            public void onException(Message message, Exception failure) {
                outcomes.add(failure);
            }
        };
        List<Message> sent = new ArrayList<>();
        for (int round = 0; round < 12; round++) {
            int before = sent.size();
            boolean arrives = round % 3 != 2;
            network.dropsAnswers = true;
            network.dropsRequests = !arrives;
            for (int i = 0; i < 50; i++) {
                sent.add(session.createTextMessage("m" + (before + i)));
                producer.send(sent.get(before + i), listener);
            }
            if (arrives) Eventually.holds(() -> manager.status("IN", "CURDEPTH") > before);
            network.cut();
            Eventually.holds(() -> outcomes.size() == sent.size());
            // So that the new connection has opened the queue, and the next round needs no answer to reach it.
            session.createProducer(session.createQueue("IN")).close();
        }

        assertThat(outcomes).containsExactlyElementsOf(sent);
        MessageConsumer consumer = session.createConsumer(session.createQueue("IN"));
        for (Message message : sent)
            assertThat(consumer.receiveNoWait().getJMSMessageID()).isEqualTo(message.getJMSMessageID());
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void aClientIdThatWasTakenDuringAReconnectionIsNotUsedUntilItIsFreeAgain(@TempDir Path otherData) throws Exception {
        try (LocalQueueManager other = new LocalQueueManager(otherData);
                Connection owner =
                        new WaybillConnectionFactory(manager.url() + ",127.0.0.1:" + other.port()).createConnection()) {
            owner.setClientID("billing");
            Session session = owner.createSession();
            Topic topic = session.createTopic("prices");
            try (Connection taker = new WaybillConnectionFactory(other.url()).createConnection()) {
                taker.setClientID("billing");
                taker.createSession().createDurableConsumer(topic, "audit").close();
                manager.close();

                assertThatThrownBy(() -> session.createDurableConsumer(topic, "audit"))
                        .isInstanceOf(InvalidClientIDException.class);
                assertThatThrownBy(() -> session.unsubscribe("audit")).isInstanceOf(InvalidClientIDException.class);
            }
            session.createDurableConsumer(topic, "audit").close();
            try (Connection late = new WaybillConnectionFactory(other.url()).createConnection()) {
                assertThatThrownBy(() -> late.setClientID("billing")).isInstanceOf(InvalidClientIDException.class);
            }
        }
    }

    private void moveUnder(String url, int faults, Fault fault) throws Exception {
        AtomicBoolean stop = new AtomicBoolean();
        AtomicInteger moved = new AtomicInteger();
        Session sending = session(url, Session.AUTO_ACKNOWLEDGE);
        MessageProducer in = sending.createProducer(sending.createQueue("IN"));
        FutureTask<Integer> sender = background(() -> {
            int n = 0;
            while (!stop.get()) send(sending, in, n++);
            send(sending, in, -1);
            return n;
        });
        Session moving = session(url, Session.SESSION_TRANSACTED);
        FutureTask<Void> mover = background(() -> move(moving, moved));
        for (int i = 0; i < faults; i++) {
            int before = moved.get();
            Eventually.holds(() -> moved.get() > before + 20 || mover.isDone() || sender.isDone());
            fault.strike();
        }
        stop.set(true);
        int sent = sender.get();
        mover.get();

        MessageConsumer out = sending.createConsumer(sending.createQueue("OUT"));
        List<Integer> arrived = new ArrayList<>();
        for (int n; (n = out.receive().getIntProperty("n")) >= 0; ) arrived.add(n);
        assertThat(arrived).isEqualTo(IntStream.range(0, sent).boxed().toList());
        assertThat(out.receiveNoWait()).isNull();
    }

    private static Void move(Session session, AtomicInteger moved) throws JMSException {
        MessageConsumer in = session.createConsumer(session.createQueue("IN"));
        MessageProducer out = session.createProducer(session.createQueue("OUT"));
        while (true) {
            int n = in.receive().getIntProperty("n");
            send(session, out, n);
            try {
                session.commit();
            } catch (TransactionRolledBackException comesAgain) {
                continue;
            }
            if (n < 0) return null;
            assertThat(n).isEqualTo(moved.getAndIncrement());
        }
    }

    private static void send(Session session, MessageProducer producer, int n) throws JMSException {
        Message message = session.createMessage();
        message.setIntProperty("n", n);
        producer.send(message);
    }

    private String viaProxy(String options) throws Exception {
        return "waybill://admin:" + manager.token() + "@127.0.0.1:" + network.port() + options;
    }

    private Session session(String url, int mode) throws JMSException {
        Connection connection = new WaybillConnectionFactory(url).createConnection();
        connections.add(connection);
        connection.start();
        return connection.createSession(mode);
    }

    private static <T> FutureTask<T> background(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        new Thread(future).start();
        return future;
    }
}
