package dev.waybill.amqp;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Mqi;
import java.util.List;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.apache.qpid.protonj2.engine.Sender;

/** Sends copies of a queue's messages, and leaves them there. */
final class Browser extends Outlet {
    private static final GetOptions NEXT = GetOptions.of(Mqi.MQGMO_BROWSE_NEXT);

    private boolean asking;
    private boolean waiting;

    Browser(Container container, Sender sender) {
        super(container, sender, Mqi.MQOO_BROWSE);
    }

    @Override
    void fetch() {
        if (sender.getCredit() <= 0) return;
        boolean draining = sender.isDraining();
        if (isResting()) sender.drained();
        else if (!asking) {
            asking = true;
            waiting = !draining;
            conversation.ask(
                    (verbs, call) -> verbs.get(call, handle, draining ? NEXT : NEXT.waiting(Mqi.MQWI_UNLIMITED)),
                    answer -> answered(answer, draining));
        } else if (draining && waiting) {
            // The get is still answered, perhaps by a message that the cursor has passed.
            waiting = false;
            conversation.tell(verbs -> verbs.giveBack(handle));
        }
    }

    @Override
    void settled(OutgoingDelivery delivery) {
        if (!isOver()) delivery.settle();
    }

    private void answered(Object answer, boolean wasDraining) {
        asking = false;
        if (isOver()) return;
        if (answer instanceof Delivery delivery) {
            List<ProtonBuffer> parts = encode(delivery);
            if (parts != null) send(parts, null);
        } else refused(Conversation.outcomeOf(answer), wasDraining);
    }
}
