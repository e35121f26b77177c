package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Reason;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A session's message listeners, and the one thread that calls them for as long as there are any. */
final class Listeners {
    static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final AtomicInteger THREADS = new AtomicInteger();

    private record Listening(MessageListener listener, WaybillConsumer consumer) {}

    private final WaybillSession session;

    /** Replaced at each change, so that the thread reads it with no lock. */
    private volatile Map<Receiver, Listening> registered = Map.of();

    private boolean running;

    Listeners(WaybillSession session) {
        this.session = session;
    }

    boolean isEmpty() {
        return registered.isEmpty();
    }

    void set(Receiver receiver, WaybillConsumer consumer, @Nullable MessageListener listener) {
        synchronized (this) {
            Map<Receiver, Listening> changed = new LinkedHashMap<>(registered);
            if (listener == null) changed.remove(receiver);
            else changed.put(receiver, new Listening(listener, consumer));
            registered = changed;
            if (!running && listener != null) {
                Thread thread = new Thread(new Loop(), "waybill-listener-" + THREADS.incrementAndGet());
                // An application whose main method only sets listeners must go on running.
                thread.setDaemon(false);
                thread.start();
                running = true;
            }
        }
        session.gate.disturb();
    }

    private synchronized boolean retireIfIdle() {
        running = !registered.isEmpty();
        return !running;
    }

    private final class Loop implements Runnable {
        private final List<Receiver> turns = new ArrayList<>();
        private Map<Receiver, Listening> current = Map.of();
        private @Nullable Reason lastReported;

        @Override
        public void run() {
            DeliveryGate gate = session.gate;
            BooleanSupplier idle = Listeners.this::isEmpty;
            while (true) {
                // This thread is the session's, so a listener's interrupt has nobody to tell.
                Thread.interrupted();
                if (!gate.enter(DeliveryGate.FOREVER, idle)) {
                    if (gate.isClosed() || retireIfIdle()) return;
                    continue;
                }
                MqException failure = null;
                try {
                    deliverOne();
                } catch (MqException e) {
                    if (!reopenAfter(e)) failure = e;
                } finally {
                    gate.leave();
                }
                if (session.connection.isLost()) return;
                if (failure != null) report(failure);
            }
        }

        @SuppressWarnings("ReferenceEquality") // A change is a new map.
        private void deliverOne() throws MqException {
            if (current != registered) {
                current = registered;
                turns.clear();
                turns.addAll(current.keySet());
            }
            QueueManager.Received received = turns.isEmpty() ? null : session.queueManager.receiveAny(turns);
            if (received == null) return;
            lastReported = null;
            // The consumer just served goes last, so that a busy queue cannot starve the others.
            if (turns.size() > 1 && turns.remove(received.receiver())) turns.add(received.receiver());
            Listening listening = Objects.requireNonNull(current.get(received.receiver()));
            session.deliver(
                    listening.listener(),
                    received.delivery(),
                    listening.consumer().source());
        }

        private boolean reopenAfter(MqException failure) {
            try {
                for (Listening listening : current.values()) {
                    if (listening.consumer().reopensAfter(failure)) return true;
                }
            } catch (JMSException e) {
                failure.addSuppressed(e);
            }
            return false;
        }

        /** A queue that is get-inhibited is tried again until it is not, and reported once. */
        private void report(MqException failure) {
            if (failure.reason() == lastReported) session.gate.rest(RETRY_NANOS);
            else session.connection.report(Failures.of(failure));
            lastReported = failure.reason();
        }
    }
}
