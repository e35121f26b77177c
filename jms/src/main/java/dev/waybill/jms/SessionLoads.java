package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Mqi;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The work that connection consumers have given a server session. The session gets the messages for itself when it is
 * run, so that they belong to its own unit of work or XA branch.
 */
final class SessionLoads {
    private static final GetOptions GET = GetOptions.of(Mqi.MQGMO_SYNCPOINT);

    /** @param taken completed once the first message is off the queue, or never will be */
    record Load(
            WaybillDestination destination,
            String queue,
            @Nullable String selector,
            int maxMessages,
            CompletableFuture<Boolean> taken) {}

    volatile @Nullable MessageListener listener;

    private final WaybillSession session;
    private final ConcurrentLinkedQueue<Load> loads = new ConcurrentLinkedQueue<>();

    SessionLoads(WaybillSession session) {
        this.session = session;
    }

    void add(Load load) throws JMSException {
        if (listener == null) throw new IllegalStateException("a server session needs a message listener");
        loads.add(load);
        session.checkOpen();
    }

    void run() throws JMSException {
        for (Load load = loads.poll(); load != null; load = loads.poll()) {
            try {
                deliver(load);
            } catch (MqException e) {
                load.taken().completeExceptionally(e);
                throw Failures.of(e);
            } finally {
                load.taken().complete(false);
            }
        }
    }

    void abandon() {
        for (Load load = loads.poll(); load != null; load = loads.poll())
            load.taken().complete(false);
    }

    private void deliver(Load load) throws MqException {
        if (load.taken().isDone()) return;
        Source source = session.source(load.destination());
        try (QueueHandle queue = session.queueManager.open(load.queue(), Mqi.MQOO_INPUT_SHARED, load.selector())) {
            for (int i = 0; i < load.maxMessages() && session.gate.enter(DeliveryGate.FOREVER, () -> false); i++) {
                try {
                    MessageListener target = listener;
                    Delivery delivery = target == null ? null : queue.get(GET);
                    if (target == null || delivery == null) return;
                    load.taken().complete(true);
                    session.deliver(target, delivery, source);
                } finally {
                    session.gate.leave();
                }
            }
        }
    }
}
