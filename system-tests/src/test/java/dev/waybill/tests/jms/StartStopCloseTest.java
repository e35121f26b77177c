package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.MqException;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.LocalQueueManager;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartStopCloseTest extends JmsFixture {
    private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();

    @Test
    void aWaitingReceiveGetsNothingWhileStoppedAndGoesOnAfterStart() throws Exception {
        MessageConsumer consumer = connection.createSession().createConsumer(queue);
        Future<Message> received = blocked(consumer::receive);
        connection.stop();
        send("a");
        // The end of the wait reaches the queue manager some milliseconds later, so the message may be lent and
        // returned.
        Eventually.holds(() -> browse().equals(List.of("a")));
        assertThat(received).isNotDone();

        connection.start();

        assertThat(text(result(received))).isEqualTo("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "session", "connection"})
    void closingFromAnotherThreadEndsAReceiveWithNull(String what) throws Exception {
        MessageConsumer consumer = session.createConsumer(queue);
        Future<Message> received = blocked(consumer::receive);

        Map.<String, AutoCloseable>of("consumer", consumer, "session", session, "connection", connection)
                .get(what)
                .close();

        assertThat(result(received)).isNull();
        assertThatThrownBy(consumer::receiveNoWait).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aTimedReceiveWaitsItsWholeTime() throws Exception {
        MessageConsumer consumer = session.createConsumer(queue);
        long start = System.nanoTime();

        assertThat(consumer.receive(50)).isNull();
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(50));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "consumer", "connection"})
    void stopAndCloseWaitForARunningListenerWhichKeepsItsSession(String what) throws Exception {
        Queue replies = defineQueue();
        Semaphore finish = new Semaphore(0);
        send("a", "b");
        MessageConsumer consumer = session.createConsumer(queue);
        listen(consumer, message -> {
            events.add(text(message));
            finish.acquire();
            session.createProducer(replies).send(message);
        });
        assertThat(nextEvent()).isEqualTo("a");

        Future<Boolean> ended = blocked(() -> {
            Map.<String, AutoCloseable>of("stop", connection::stop, "consumer", consumer, "connection", connection)
                    .get(what)
                    .close();
            return true;
        });
        assertThat(ended).isNotDone();
        finish.release(2);

        assertThat(result(ended)).isTrue();
        assertThat(events).isEmpty();
        assertThat(browse(replies)).containsExactly("a");
        assertThat(browse()).containsExactly("b");
    }

    @Test
    void aListenerMayCloseItsConsumerButNotItsSessionOrConnection() throws Exception {
        send("a", "b");
        MessageConsumer consumer = session.createConsumer(queue);
        listen(consumer, message -> {
            for (AutoCloseable own : List.<AutoCloseable>of(session, connection, connection::stop)) {
                assertThatThrownBy(own::close).isInstanceOf(IllegalStateException.class);
            }
            consumer.close();
            events.add(text(message));
        });

        assertThat(nextEvent()).isEqualTo("a");
        session.close();
        assertThat(browse()).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(ints = {Session.AUTO_ACKNOWLEDGE, Session.DUPS_OK_ACKNOWLEDGE})
    void onlyTheMessageOnWhichAListenerThrowsComesAgain(int mode) throws Exception {
        send("a", "b", "c");
        listen(connection.createSession(mode).createConsumer(queue), message -> {
            events.add(text(message) + message.getIntProperty("JMSXDeliveryCount"));
            if (text(message).equals("b") && !message.getJMSRedelivered()) throw new IOException("failing on purpose");
        });

        assertThat(List.of(nextEvent(), nextEvent(), nextEvent(), nextEvent())).containsExactly("a1", "b1", "b2", "c1");
    }

    @Test
    void aBusyQueueDoesNotStarveTheSessionsOtherListener() throws Exception {
        Queue quiet = defineQueue();
        send(Collections.nCopies(200, "busy").toArray(String[]::new));
        session.createProducer(quiet).send(session.createTextMessage("quiet"));
        connection.stop();
        for (Queue each : List.of(queue, quiet))
            listen(session.createConsumer(each), message -> events.add(text(message)));
        connection.start();

        List<Object> first = new ArrayList<>();
        while (first.size() < 100) first.add(nextEvent());
        assertThat(first).contains("quiet");
    }

    @Test
    void theListenersThreadKeepsTheJvmAliveAndEndsWithTheLastListener() throws Exception {
        send("a");
        MessageConsumer consumer = session.createConsumer(queue);
        listen(consumer, message -> events.add(Thread.currentThread()));
        Thread thread = (Thread) nextEvent();
        assertThat(thread.isDaemon()).isFalse();

        consumer.setMessageListener(null);

        thread.join(PATIENCE_MILLIS);
        assertThat(thread.isAlive()).isFalse();
        send("b");
        assertThat(text(consumer.receiveNoWait()))
                .as("in spite of the wake-up that ended the thread")
                .isEqualTo("b");
    }

    @Test
    void aListenerGoesOnOnceItsQueueIsNoLongerInhibited() throws Exception {
        alterQueue("GET(DISABLED)");
        send("a");
        connection.setExceptionListener(failure -> events.add(failure.getErrorCode()));
        listen(session.createConsumer(queue), message -> events.add(text(message)));
        assertThat(nextEvent()).isEqualTo("2016");

        alterQueue("GET(ENABLED)");

        assertThat(nextEvent()).isEqualTo("a");
    }

    @Test
    void aLostConnectionIsToldToTheExceptionListenerWhichMayCloseIt(@TempDir Path folder) throws Exception {
        Connection doomed;
        try (var other = new LocalQueueManager(folder)) {
            doomed = new WaybillConnectionFactory(other.url() + "?reconnectMillis=0").createConnection();
            doomed.setExceptionListener(failure -> {
                try (doomed) {
                    assertThat(failure.getLinkedException()).isInstanceOf(MqException.class);
                } catch (JMSException e) {
                    events.add(e);
                }
                events.add("closed");
            });
        }

        assertThat(nextEvent()).isEqualTo("closed");
        assertThatThrownBy(doomed::createSession).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void stopsAndClosesInQuickSuccessionNeitherHangNorLoseNorRepeat() throws Exception {
        List<String> texts =
                IntStream.range(0, 2000).mapToObj(Integer::toString).toList();
        Queue quiet = defineQueue();
        listen(session.createConsumer(quiet), events::add);
        send(texts.toArray(String[]::new));

        for (int round = 0; round < 300; round++) {
            try (MessageConsumer consumer = session.createConsumer(round % 2 == 0 ? queue : quiet)) {
                listen(consumer, message -> events.add(text(message)));
                if (round % 3 == 0) connection.stop();
                connection.start();
            }
        }
        listen(session.createConsumer(queue), message -> events.add(text(message)));

        for (String text : texts) assertThat(nextEvent()).isEqualTo(text);
    }

    @Test
    void aFailedListenersMessageComesAgainEvenIfItsSendWasRefused() throws Exception {
        Queue source = defineQueue();
        alterQueue("PUT(DISABLED)");
        MessageProducer refused = session.createProducer(queue);
        connection.setExceptionListener(failure -> events.add(failure.getErrorCode()));
        session.createProducer(source).send(session.createTextMessage("a"));

        listen(session.createConsumer(source), message -> {
            if (!message.getJMSRedelivered()) {
                refused.send(message, DeliveryMode.NON_PERSISTENT, 4, 0);
                // Another session's round trip brings the refusal in.
                connection.createSession(Session.SESSION_TRANSACTED).commit();
                throw new IOException("failing on purpose");
            }
            events.add(text(message));
        });

        assertThat(List.of(nextEvent(), nextEvent())).containsExactly("2051", "a");
    }

    private interface Listener {
        void onMessage(Message message) throws Exception;
    }

    private static void listen(MessageConsumer consumer, Listener listener) throws JMSException {
        consumer.setMessageListener(message -> {
            try {
                listener.onMessage(message);
            } catch (Exception e) {
                throw new RuntimeException(e);
            }
        });
    }

    private Object nextEvent() throws InterruptedException {
        return Objects.requireNonNull(events.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS), "no event came");
    }

    /** Starts the call on a thread of its own, and returns once that thread is waiting or has ended. */
    private static <T> Future<T> blocked(Callable<T> call) throws InterruptedException {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task);
        thread.start();
        // A thread that waits in a socket read counts as runnable, so its stack is what shows the wait.
        while (thread.isAlive()
                && Arrays.stream(thread.getStackTrace())
                        .noneMatch(frame -> frame.getMethodName().startsWith("await"))) Thread.sleep(1);
        return task;
    }

    private static <T> T result(Future<T> future) throws Exception {
        return future.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }
}
