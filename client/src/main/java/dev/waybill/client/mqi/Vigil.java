package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_ACCEPT_TRUNCATED_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sleeps until any of a connection's consumers may have a message. It only browses, so an end to the wait loses nothing. */
final class Vigil {
    private Vigil() {}

    static void await(QueueManager queueManager, List<Registration> consumers) throws MqException {
        List<Scout> scouts = new ArrayList<>();
        try {
            Map<QueueHandle, GetOptions> browses = new HashMap<>();
            long millis = Long.MAX_VALUE;
            for (Registration consumer : consumers) {
                millis = Math.min(millis, consumer.millisUntilDue());
                Source source = consumer.getter().source;
                Source.Watch watch = consumer.watch();
                if (watch.selector() == null) continue;
                GetOptions browse = Scout.HEADER.matching(watch.selector()).waiting(MQWI_UNLIMITED);
                Scout scout = source.scout();
                scouts.add(scout);
                if (watch.onCursor())
                    browses.put(source.handle(), browse.withOptions(MQGMO_BROWSE_NEXT | MQGMO_ACCEPT_TRUNCATED_MSG));
                else browses.put(scout.handle(), browse);
            }
            Map<QueueHandle, Delivery> found =
                    queueManager.browseAny(browses, millis == Long.MAX_VALUE ? MQWI_UNLIMITED : millis);
            for (Registration consumer : consumers) {
                Delivery reached = found.get(consumer.getter().source.handle());
                if (reached != null) consumer.getter().browser.reached(reached);
            }
        } finally {
            for (Scout scout : scouts) scout.close();
        }
    }
}
