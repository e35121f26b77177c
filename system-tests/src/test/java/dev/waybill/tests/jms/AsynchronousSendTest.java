package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.tests.Eventually;
import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class AsynchronousSendTest extends JmsFixture {
    private final BlockingQueue<Object> outcomes = new LinkedBlockingQueue<>();

    @Test
    void listenersAreCalledInOrderOnAnotherThreadBeforeCloseReturns() throws Exception {
        Thread sender = Thread.currentThread();
        MessageProducer producer = session.createProducer(queue);
        List<Message> sent = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            sent.add(session.createTextMessage("m" + i));
            int mode = i % 3 == 0 ? DeliveryMode.NON_PERSISTENT : DeliveryMode.PERSISTENT;
            producer.send(
                    sent.get(i),
                    mode,
                    4,
                    0,
                    listener(message -> outcomes.add(Thread.currentThread() == sender ? "wrong thread" : message)));
        }
        producer.close();

        assertThat(outcomes).containsExactlyElementsOf(sent);
        assertThat(browse())
                .isEqualTo(IntStream.range(0, 200).mapToObj(i -> "m" + i).toList());
    }

    @Test
    void aRefusalGoesToTheListenerAndLaterSendsGoOn() throws Exception {
        alterQueue("MAXDEPTH(1)");
        Queue other = defineQueue();
        try (JMSContext context = factory.createContext()) {
            context.createProducer()
                    .setAsync(listener(outcomes::add))
                    .send(queue, "fits")
                    .send(queue, "does not")
                    .send(other, "fits too");
        }

        assertThat(text(outcomes.remove())).isEqualTo("fits");
        assertThat(outcomes.remove()).isInstanceOf(ResourceAllocationException.class);
        assertThat(text(outcomes.remove())).isEqualTo("fits too");
    }

    @Test
    void commitWaitsForTheListeners() throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        Thread committer = Thread.currentThread();
        transacted
                .createProducer(queue)
                .send(
                        session.createTextMessage("m"),
                        listener(message -> outcomes.add(catchThrowable(() -> {
                                    Eventually.holds(() -> committer.getState() == Thread.State.WAITING);
                                    assertThat(browse()).isEmpty();
                                })
                                == null)));
        transacted.commit();

        assertThat(outcomes).containsExactly(true);
        assertThat(browse()).containsExactly("m");
    }

    @Test
    void aListenerMayNotEndWhatItBelongsTo() throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = transacted.createProducer(queue);
        List<ThrowingCallable> calls = List.of(
                transacted::commit, transacted::rollback, producer::close, transacted::close, connection::close);

        for (ThrowingCallable call : calls) {
            producer.send(session.createMessage(), listener(message -> outcomes.add(catchThrowable(call))));
            assertThat(next(outcomes)).isInstanceOf(IllegalStateException.class);
        }
        try (JMSContext context = factory.createContext()) {
            context.createProducer()
                    .setAsync(listener(message -> outcomes.add(catchThrowable(context::close))))
                    .send(queue, "m");
            assertThat(next(outcomes)).isInstanceOf(IllegalStateRuntimeException.class);
        }
    }

    @Test
    void aListenerThatThrowsHoldsUpNoOther() throws Exception {
        MessageProducer producer = session.createProducer(topic);
        producer.send(session.createMessage(), listener(message -> {
            throw new IllegalArgumentException("meant by the test");
        }));
        producer.send(session.createTextMessage("next"), listener(outcomes::add));

        assertThat(text(next(outcomes))).isEqualTo("next");
        assertThatThrownBy(() -> producer.send(session.createMessage(), null))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private CompletionListener listener(Consumer<Message> onCompletion) {
        return new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                onCompletion.accept(message);
            }

            @Override
            public void onException(Message message, Exception failure) {
                outcomes.add(failure);
            }
        };
    }
}
