package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_ACCEPT_TRUNCATED_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import org.jspecify.annotations.Nullable;

/** A further handle to a queue, open for one call, which looks at messages and leaves the application's cursor alone. */
final class Scout implements AutoCloseable {
    /** Opens a handle for browsing. */
    interface Opener {
        QueueHandle open() throws MqException;
    }

    static final GetOptions WHOLE = GetOptions.of(MQGMO_BROWSE_FIRST);
    static final GetOptions HEADER =
            GetOptions.of(MQGMO_BROWSE_FIRST | MQGMO_ACCEPT_TRUNCATED_MSG).intoBufferOf(0);

    private final Opener opener;
    private @Nullable QueueHandle handle;

    Scout(Opener opener) {
        this.opener = opener;
    }

    QueueHandle handle() throws MqException {
        if (handle == null) handle = opener.open();
        return handle;
    }

    @Nullable
    Delivery look(GetOptions how) throws MqException {
        return handle().get(how);
    }

    @Override
    public void close() throws MqException {
        if (handle != null) handle.close();
    }
}
