package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Small non-persistent messages with ten properties, of which {@code tag} tells them apart. */
final class Tagged {
    static final int SIZE = 256;

    private static final int BATCH = 1_000;
    private static final List<String> STRINGS = List.of("region", "kind", "source", "owner", "state");
    private static final List<String> NUMBERS = List.of("quantity", "weight", "version", "shard");
    private static final List<String> WORDS = List.of("north", "south", "east", "west");

    private Tagged() {}

    static String selector(int tag) {
        return "tag = 't" + tag + "'";
    }

    static Message write(Session session, Payload payload, int sequence, int tag) throws JMSException {
        Message message = payload.write(session, sequence);
        message.setStringProperty("tag", "t" + tag);
        for (String name : STRINGS) message.setStringProperty(name, WORDS.get(tag % WORDS.size()));
        for (String name : NUMBERS) message.setIntProperty(name, tag);
        return message;
    }

    /** Counts each message, and fails at one that was not meant for this tag. */
    static MessageListener listener(Trial trial, Ledger ledger, int tag, IntUnaryOperator tagOfSequence) {
        Payload payload = new Payload(SIZE);
        return message -> trial.crew().attempt(() -> {
            int sequence = payload.read(message);
            if (tagOfSequence.applyAsInt(sequence) != tag)
                throw new IllegalStateException("message " + sequence + " reached the wrong listener");
            ledger.arrive(sequence);
            trial.crew().count(1);
        });
    }

    /** Puts messages whose tags are their sequence numbers. Committing shows that they are on the queue. */
    static void fill(Trial trial, Ledger ledger, int count) throws JMSException, InterruptedException {
        fill(trial, ledger, count, DeliveryMode.NON_PERSISTENT, Form.EQUAL);
    }

    static void fill(Trial trial, Ledger ledger, int count, int deliveryMode, Form form)
            throws JMSException, InterruptedException {
        Session session = trial.application(Session.SESSION_TRANSACTED);
        MessageProducer producer = trial.producer(session, 0, deliveryMode);
        Payload payload = new Payload(SIZE);
        for (int sent = 1; sent <= count; sent++) {
            int sequence = ledger.issue(1);
            producer.send(form.write(session, payload, sequence, sequence));
            if (sent % BATCH == 0 || sent == count) session.commit();
        }
    }

    /** Takes the messages that stayed behind, which must be all that the ledger still expects. */
    static void drain(Trial trial, Ledger ledger, int count) throws JMSException, InterruptedException {
        take(trial, ledger, 0, count, new Payload(SIZE));
        ledger.awaitAll(Trial.PATIENCE);
    }

    static void take(Trial trial, Ledger ledger, int queue, int count, Payload payload) throws JMSException {
        Session session = trial.application(Session.DUPS_OK_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(trial.queue(session, queue));
        for (int i = 0; i < count; i++) ledger.arrive(payload.read(consumer.receive(Trial.PATIENCE.toMillis())));
    }
}
