package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.JmsNames;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Reason;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a connection holds at the queue manager apart from any session: its client id and its temporary destinations. */
final class Holdings {
    private static final class Temporary {
        /** Null for a topic, which is only a name. */
        final @Nullable QueueHandle handle;

        int consumers;

        Temporary(@Nullable QueueHandle handle) {
            this.handle = handle;
        }
    }

    private final QueueManager conversation;
    private final Map<String, Temporary> temporaries = new ConcurrentHashMap<>();
    private @Nullable QueueHandle claim;

    Holdings(QueueManager conversation) {
        this.conversation = conversation;
    }

    static JMSException notTheOriginal(WaybillDestination copy) {
        return new JMSException(copy + " can be deleted only through the object that its session made");
    }

    /** A subscription with no topic holds only its name, which no other connection can then have. */
    synchronized void claim(String clientId) throws JMSException {
        try {
            claim = conversation.subscribe(
                    Subscribe.to(dev.waybill.protocol.Topic.of("")).named(JmsNames.ofClient(clientId)));
        } catch (MqException e) {
            if (e.reason() != Reason.SUBSCRIPTION_IN_USE) throw Failures.of(e);
            throw Failures.linked(
                    new InvalidClientIDException(
                            "another connection has the client id " + clientId + "; close it, or choose another",
                            Integer.toString(e.reason().code())),
                    e);
        }
    }

    /** Throws if another connection took the id while this one was reconnecting, and still has it. */
    synchronized void confirm(String clientId) throws JMSException {
        QueueHandle held = Objects.requireNonNull(claim);
        try {
            held.inquire();
        } catch (MqException e) {
            if (e.reason() != Reason.SUBSCRIPTION_IN_USE) throw Failures.of(e);
            claim(clientId);
            WaybillSession.close(held);
        }
    }

    synchronized TemporaryQueue newQueue() throws JMSException {
        try {
            QueueHandle handle = conversation.openModel(
                    JmsNames.TEMPORARY_MODEL, WaybillTemporaryQueue.PREFIX + "*", Mqi.MQOO_INQUIRE);
            temporaries.put(handle.name(), new Temporary(handle));
            return new WaybillTemporaryQueue("", handle.name(), DestinationOptions.NONE, this);
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    TemporaryTopic newTopic() {
        String name = JmsNames.newTemporaryTopic();
        temporaries.put(name, new Temporary(null));
        return new WaybillTemporaryTopic(name, DestinationOptions.NONE, this);
    }

    boolean has(WaybillDestination temporary) {
        return temporaries.containsKey(temporary.name);
    }

    synchronized void addConsumer(WaybillDestination temporary) throws JMSException {
        Temporary own = temporaries.get(temporary.name);
        if (own == null) {
            throw new InvalidDestinationException(
                    temporary + " has been deleted or is another connection's, and only its own may consume from it");
        }
        own.consumers++;
    }

    synchronized void removeConsumer(WaybillDestination temporary) {
        Temporary own = temporaries.get(temporary.name);
        if (own != null) own.consumers--;
    }

    /** Returns once a temporary queue that went with a lost socket has been made again. */
    synchronized void awaitRemaking(WaybillDestination temporary) throws MqException {
        Temporary own = temporaries.get(temporary.name);
        if (own != null && own.handle != null) own.handle.inquire();
    }

    synchronized void delete(WaybillDestination temporary) throws JMSException {
        Temporary own = temporaries.get(temporary.name);
        if (own == null) return;
        if (own.consumers > 0) throw new IllegalStateException(temporary + " still has consumers; close them first");
        temporaries.remove(temporary.name);
        if (own.handle != null) WaybillSession.close(own.handle);
    }

    /** Waits for the queue manager, so that the client id is free at once. */
    void close() throws JMSException {
        temporaries.clear();
        try {
            conversation.close();
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }
}
