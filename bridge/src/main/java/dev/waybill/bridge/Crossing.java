package dev.waybill.bridge;

import dev.waybill.client.MqException;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** One route, over one connection to each side, until either fails. */
final class Crossing {
    private static final int BATCH = 100;
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long POLL_MILLIS = 250;

    /** An open branch waits for a message for this many polls, which is well within its timeout. */
    private static final int POLLS = 80;

    private final Bridge bridge;
    private final Bridge.Route route;
    private final Session own;
    private final Session other;
    private final Session target;
    private final @Nullable Coordinator coordinator;
    private final MessageConsumer consumer;
    private final MessageProducer ownProducer;
    private final MessageProducer producer;
    private final Tickets tickets;

    Crossing(Bridge bridge, Bridge.Route route, Connection near, Connection far)
            throws JMSException, XAException, MqException, BridgeException {
        this.bridge = bridge;
        this.route = route;
        this.own = near.createSession(Session.SESSION_TRANSACTED);
        near.start();
        XASession xa = bridge.provider.hasXa() ? ((XAConnection) far).createXASession() : null;
        this.other = xa != null ? xa.getSession() : far.createSession(true, Session.SESSION_TRANSACTED);
        this.coordinator = xa == null ? null : new Coordinator(own, xa.getXAResource(), bridge.queues, route);
        Session source = route.inbound() ? other : own;
        this.target = route.inbound() ? own : other;
        this.ownProducer = own.createProducer(null);
        this.producer = route.inbound() ? ownProducer : other.createProducer(null);
        this.tickets = new Tickets(own, ownProducer, bridge.queues);
        // A destination that is missing is found before any message has been delivered for it.
        if (!route.isForReplies())
            target.createProducer(target.createQueue(route.to())).close();
        this.consumer = source.createConsumer(source.createQueue(route.from()));
        far.start();
    }

    /** Returns how many messages it moved. */
    int moveSome() throws JMSException, XAException, BridgeException, InterruptedException {
        if (coordinator != null && route.inbound()) coordinator.begin();
        List<Message> batch = receive();
        if (batch.isEmpty()) {
            if (coordinator != null && route.inbound()) coordinator.abandon();
        } else if (route.inbound()) bringIn(batch);
        else sendOut(batch);
        return batch.size();
    }

    /** After a message that cannot be copied, frees its batch, which a prepared branch would otherwise keep. */
    void giveBack() throws XAException {
        if (coordinator != null && route.inbound()) coordinator.rollBackPrepared();
    }

    private List<Message> receive() throws JMSException {
        List<Message> batch = new ArrayList<>();
        Message next = null;
        for (int i = 0; next == null && i < POLLS && bridge.isRunning(); i++) next = consumer.receive(POLL_MILLIS);
        long bytes = 0;
        for (long start = System.nanoTime(); next != null; ) {
            batch.add(next);
            bytes += next instanceof BytesMessage body
                    ? body.getBodyLength()
                    : next instanceof TextMessage text && text.getText() != null
                            ? text.getText().length()
                            : 0;
            next = batch.size() < BATCH && bytes < 4 << 20 && System.nanoTime() - start < BATCH_NANOS
                    ? consumer.receiveNoWait()
                    : null;
        }
        return batch;
    }

    /** While Waybill refuses, the batch is held here: the other side may drop a message that is rolled back too often. */
    private void bringIn(List<Message> batch) throws JMSException, XAException, BridgeException, InterruptedException {
        boolean prepared = coordinator != null && coordinator.prepare();
        while (true) {
            try {
                for (Message message : batch) forward(message);
                if (coordinator != null) coordinator.decide();
                else own.commit();
                break;
            } catch (JMSException e) {
                own.rollback();
                if (!bridge.pauseAfter(route, e)) throw e;
            }
        }
        if (coordinator == null) other.commit();
        else if (prepared) coordinator.commitDecided();
    }

    private void sendOut(List<Message> batch) throws JMSException, XAException, BridgeException {
        if (coordinator != null) coordinator.begin();
        for (Message message : batch) forward(message);
        if (coordinator == null) {
            other.commit();
            own.commit();
            return;
        }
        boolean prepared = coordinator.prepare();
        coordinator.decide();
        if (prepared) coordinator.commitDecided();
    }

    private void forward(Message message) throws JMSException, BridgeException {
        Message copy = Copies.of(message, target);
        boolean isRequest = message.getJMSReplyTo() != null;
        if (isRequest)
            copy.setJMSReplyTo(target.createQueue(route.inbound() ? bridge.queues.replies() : bridge.farReplies));
        if (!route.isForReplies()) Copies.send(producer, target.createQueue(route.to()), copy, message);
        else if (!reply(copy, message)) {
            Copies.send(ownProducer, own.createQueue(bridge.queues.strays()), Copies.of(message, own), message);
            return;
        }
        if (isRequest) tickets.issue(message, copy, route.inbound());
    }

    /** Returns false if it has nowhere to go. One requester that has gone must not hold up the others' replies. */
    private boolean reply(Message copy, Message original) throws JMSException {
        Message ticket = tickets.redeem(copy, route.inbound());
        if (ticket == null) return false;
        try {
            Destination to = Tickets.destinationOf(ticket, target);
            // A send in a transaction may say nothing until the commit.
            target.createProducer(to).close();
            Copies.send(producer, to, copy, original);
            return true;
        } catch (JMSException e) {
            // Other providers name no cause. If it is their connection, the commit fails too, and this is undone.
            if (route.inbound() && !(e instanceof InvalidDestinationException || e instanceof JMSSecurityException))
                throw e;
            return false;
        }
    }
}
