package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Reason;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import org.jspecify.annotations.Nullable;

/** A queue as a handle gets from it: through the handle itself, and through scouts. */
record Source(Hconn hconn, QueueHandle handle, Scout.Opener opener) {
    /** A browse that is answered when a get which found nothing may find something. With no selector, the get must be tried again in a while. */
    record Watch(boolean onCursor, @Nullable String selector) {}

    static boolean matches(String condition, Delivery delivery) {
        try {
            Selector selector = Selector.parseOrNull(condition);
            return selector == null || selector.matches(delivery.message());
        } catch (InvalidSelector e) {
            throw new IllegalStateException("the client wrote the selector " + condition, e);
        }
    }

    Scout scout() {
        return new Scout(opener);
    }

    Presented present(Delivery delivery, GetRequest request) throws MqException {
        return Presented.of(delivery, request, handle.name());
    }

    /** The message that starts with this piece, as the request wants it, left on the queue. */
    Assembly look(Delivery first, GetRequest request, Scout scout) throws MqException {
        return Assembly.of(first, request, condition -> scout.look(Scout.WHOLE.matching(condition)));
    }

    static MqException nothingUnderCursor() {
        return new MqException(Reason.NO_MSG_UNDER_CURSOR.because("nothing was browsed, or it has gone"));
    }
}
