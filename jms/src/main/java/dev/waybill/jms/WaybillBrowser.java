package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Mqi;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import java.util.Enumeration;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

final class WaybillBrowser implements QueueBrowser {

    private final WaybillSession session;
    private final WaybillQueue queue;
    private final Source source;
    private final @Nullable String selector;

    /** A handle for each enumeration that has not reached its end, since a handle has one cursor. */
    private final Set<QueueHandle> handles = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;

    WaybillBrowser(WaybillSession session, WaybillQueue queue, @Nullable String selector) throws JMSException {
        this.session = session;
        this.queue = queue;
        this.source = session.source(queue);
        this.selector = selector == null || selector.isBlank() ? null : selector;
        // A wrong name or selector must be refused here, not at the first enumeration.
        WaybillSession.close(session.open(queue, Mqi.MQOO_BROWSE, selector));
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return queue;
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return selector;
    }

    @Override
    public Enumeration<Message> getEnumeration() throws JMSException {
        checkOpen();
        QueueHandle handle = session.open(queue, Mqi.MQOO_BROWSE, selector);
        handles.add(handle);
        return new Cursor(handle);
    }

    @Override
    public void close() throws JMSException {
        closed = true;
        for (QueueHandle handle : handles) release(handle);
    }

    private void release(QueueHandle handle) throws JMSException {
        if (handles.remove(handle)) WaybillSession.close(handle);
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) throw Failures.closed("browser");
    }

    @SuppressWarnings("JdkObsolete") // QueueBrowser returns one.
    private final class Cursor implements Enumeration<Message> {
        private final QueueHandle handle;
        private @Nullable Delivery next;

        Cursor(QueueHandle handle) {
            this.handle = handle;
        }

        @Override
        public boolean hasMoreElements() {
            if (next == null && handles.contains(handle)) Failures.run(this::advance);
            return next != null;
        }

        @Override
        public Message nextElement() {
            if (!hasMoreElements()) throw new NoSuchElementException("no more messages on " + queue);
            Delivery delivery = Objects.requireNonNull(next);
            next = null;
            return BodyKind.wrap(delivery, source);
        }

        private void advance() throws JMSException {
            try {
                next = handle.browseNext(0);
            } catch (MqException e) {
                throw Failures.of(e);
            }
            if (next == null) release(handle);
        }
    }
}
