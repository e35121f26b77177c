package dev.waybill.jms;

import dev.waybill.client.QueueHandle;
import dev.waybill.protocol.Mqi;
import jakarta.jms.JMSException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The queues that a producer with no destination of its own has sent to most recently, held open. */
final class OutputHandles {
    private static final int CAPACITY = 16;

    private final WaybillSession session;
    private final Map<WaybillQueue, QueueHandle> byLastUse = new LinkedHashMap<>(2 * CAPACITY, 0.75f, true);

    OutputHandles(WaybillSession session) {
        this.session = session;
    }

    synchronized QueueHandle to(WaybillQueue queue) throws JMSException {
        QueueHandle handle = byLastUse.get(queue);
        if (handle != null) return handle;
        if (byLastUse.size() == CAPACITY) closeEldest();
        handle = session.open(queue, Mqi.MQOO_OUTPUT, null);
        byLastUse.put(queue, handle);
        return handle;
    }

    synchronized void close() throws JMSException {
        if (byLastUse.isEmpty()) return;
        try {
            closeEldest();
        } finally {
            close();
        }
    }

    private void closeEldest() throws JMSException {
        Iterator<QueueHandle> handles = byLastUse.values().iterator();
        QueueHandle eldest = handles.next();
        handles.remove();
        WaybillSession.close(eldest);
    }
}
