package dev.waybill.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.activemq.command.ActiveMQBytesMessage;
import org.junit.jupiter.api.Test;

class ChecksTest {
    @Test
    void aMessageThatArrivesTwiceIsNoticed() throws InterruptedException {
        Ledger ledger = Ledger.unbounded();
        int first = ledger.issue(2);
        ledger.arrive(first);
        assertThatThrownBy(() -> ledger.arrive(first)).hasMessage("message 0 arrived twice");
        assertThatThrownBy(() -> ledger.arrive(2)).hasMessage("message 2 was never sent");
    }

    @Test
    void aLostMessageIsNoticed() throws InterruptedException {
        Ledger ledger = Ledger.unbounded();
        ledger.arrive(ledger.issue(3));
        assertThatThrownBy(() -> ledger.awaitAll(Duration.ofMillis(1))).hasMessage("2 of 3 messages did not arrive");
    }

    @Test
    void aSenderIsHeldBackUntilThereIsRoom() throws Exception {
        Ledger ledger = new Ledger(3);
        ledger.issue(3);
        var next = new FutureTask<>(() -> ledger.issue(2));
        new Thread(next).start();

        ledger.arrive(0);
        assertThatThrownBy(() -> next.get(50, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        ledger.arrive(1);
        assertThat(next.get(10, TimeUnit.SECONDS)).isEqualTo(3);
    }

    @Test
    void aFlippedBitIsNoticed() throws JMSException {
        Session session = (Session) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Session.class},
                (proxy, method, arguments) -> new ActiveMQBytesMessage());
        BytesMessage intact = new Payload(64).write(session, 7);
        intact.reset();
        assertThat(new Payload(64).read(intact)).isEqualTo(7);

        byte[] body = new byte[64];
        intact.reset();
        intact.readBytes(body);
        body[30] ^= 1;
        BytesMessage damaged = session.createBytesMessage();
        damaged.writeBytes(body);
        damaged.reset();
        assertThatThrownBy(() -> new Payload(64).read(damaged)).hasMessage("a message arrived damaged");
    }
}
