package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.tests.Eventually;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConnectionConsumersTest extends JmsFixture {
    private final BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
    private final BlockingQueue<ServerSession> idle = new LinkedBlockingQueue<>();
    private final BlockingQueue<Object> failures = new LinkedBlockingQueue<>();
    private final ServerSessionPool pool = () -> {
        try {
            return idle.take();
        } catch (InterruptedException e) {
            throw new JMSException("interrupted");
        }
    };

    private interface Job {
        void run() throws Exception;
    }

    @AfterEach
    void noThreadIsLeft() throws Exception {
        connection.close();
        Eventually.holds(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("waybill-connection-consumer")));
        assertThat(failures).isEmpty();
    }

    @Test
    void serverSessionsWorkSideBySideOnWhatTheSelectorFinds() throws Exception {
        CountDownLatch together = new CountDownLatch(3);
        for (int i = 0; i < 3; i++) {
            Session worker = connection.createSession();
            offer(worker, worker::run, message -> {
                together.countDown();
                if (catchThrowable(together::await) == null) heard.add(message);
            });
        }
        session.createProducer(queue).send(session.createTextMessage("unwanted"), DeliveryMode.PERSISTENT, 9, 0);
        send("1", "2", "3");

        ConnectionConsumer consumer = connection.createConnectionConsumer(queue, "JMSPriority = 4", pool, 1);

        assertThat(List.of(text(next(heard)), text(next(heard)), text(next(heard))))
                .containsExactlyInAnyOrder("1", "2", "3");
        assertThat(consumer.getServerSessionPool()).isSameAs(pool);
        connection.close();
        assertThat(browse()).containsExactly("unwanted");
    }

    @Test
    void aLoadBelongsToItsServerSessionsXaBranch() throws Exception {
        try (XAConnection xaConnection = factory.createXAConnection()) {
            XASession worker = xaConnection.createXASession();
            XAResource resource = worker.getXAResource();
            BlockingQueue<Integer> loads = new LinkedBlockingQueue<>();
            AtomicBoolean first = new AtomicBoolean(true);
            offer(
                    worker,
                    () -> {
                        Xid xid = Xids.next();
                        resource.start(xid, XAResource.TMNOFLAGS);
                        worker.run();
                        resource.end(xid, XAResource.TMSUCCESS);
                        if (first.getAndSet(false)) resource.rollback(xid);
                        else resource.commit(xid, true);
                        loads.add(heard.size());
                    },
                    heard::add);
            send("1", "2");
            xaConnection.createConnectionConsumer(queue, null, pool, 5);
            xaConnection.start();

            assertThat(List.of(next(loads), next(loads))).containsExactly(2, 4);
            assertThat(List.copyOf(heard).get(3).getJMSRedelivered()).isTrue();
            Eventually.holds(() -> queueManager.status(queue.getQueueName(), "CURDEPTH") == 0);
        }
    }

    @Test
    void aDurableConnectionConsumerTakesUpItsSubscription() throws Exception {
        try (Connection named = connectAs("container")) {
            Session worker = named.createSession();
            offer(worker, worker::run, heard::add);
            named.createDurableConnectionConsumer(topic, "beans", null, pool, 1).close();
            send(topic, "missed");
            named.createDurableConnectionConsumer(topic, "beans", null, pool, 1);

            Message got = next(heard);
            assertThat(text(got)).isEqualTo("missed");
            assertThat(got.getJMSDestination()).isEqualTo(topic);
        }
    }

    @Test
    void nothingIsDeliveredWhileTheConnectionIsStopped() throws Exception {
        Session worker = connection.createSession();
        offer(worker, worker::run, heard::add);
        connection.stop();
        connection.createConnectionConsumer(topic, null, pool, 1);
        connection.createSharedConnectionConsumer(topic, "shared", null, pool, 1);
        send(topic, "waits");
        assertThat(browse()).isEmpty();
        assertThat(heard).isEmpty();

        connection.start();

        assertThat(List.of(text(next(heard)), text(next(heard)))).containsExactly("waits", "waits");
    }

    @Test
    void aServerSessionWithNoListenerIsReportedAndLosesNothing() throws Exception {
        connection.setExceptionListener(failures::add);
        Session worker = connection.createSession();
        offer(worker, worker::run, null);
        send("kept");
        try (AutoCloseable consumer = connection.createConnectionConsumer(queue, null, pool, 1)::close) {
            assertThat(next(failures)).isInstanceOf(IllegalStateException.class);
            worker.setMessageListener(heard::add);
            assertThat(text(next(heard))).isEqualTo("kept");
        }
        assertThatThrownBy(() -> connection.createConnectionConsumer(queue, null, pool, 0))
                .hasMessageContaining("maxMessages");
    }

    /** Adds a server session that runs the job on a thread of its own, as an application server's would. */
    private void offer(Session worker, Job job, MessageListener listener) throws JMSException {
        worker.setMessageListener(listener);
        idle.add(new ServerSession() {
            @Override
            public Session getSession() {
                return worker;
            }

            @Override
            public void start() {
                new Thread(() -> {
                            if (catchThrowable(job::run) == null) idle.add(this);
                        })
                        .start();
            }
        });
    }
}
