package dev.waybill.jms;

import dev.waybill.client.Target;
import jakarta.jms.JMSException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The destinations that a producer with no destination of its own has sent to most recently, held open. */
final class OutputHandles {
    private static final int CAPACITY = 16;

    private final WaybillSession session;
    private final Map<WaybillDestination, Target> byLastUse = new LinkedHashMap<>(2 * CAPACITY, 0.75f, true);

    OutputHandles(WaybillSession session) {
        this.session = session;
    }

    synchronized Target to(WaybillDestination destination) throws JMSException {
        Target handle = byLastUse.get(destination);
        if (handle != null) return handle;
        if (byLastUse.size() == CAPACITY) closeEldest();
        handle = destination.openForOutput(session);
        byLastUse.put(destination, handle);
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
        Iterator<Target> handles = byLastUse.values().iterator();
        Target eldest = handles.next();
        handles.remove();
        WaybillSession.close(eldest);
    }
}
