package dev.waybill.client;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Browses through several handles at once, until one is answered. The caller holds the channel's lock. */
final class BrowseWait {
    private BrowseWait() {}

    static Map<QueueHandle, Delivery> any(
            Conversation conversation, Map<QueueHandle, GetOptions> browses, long waitMillis) {
        Map<QueueHandle, Call> calls = new HashMap<>();
        browses.forEach((handle, how) -> {
            Call call = conversation.newCall();
            conversation.verbs.get(call.number, handle.number(), how);
            calls.put(handle, call);
        });
        conversation.link().send(Urgency.NOW);
        conversation.awaitMessage(
                () -> conversation.wokenUp || calls.values().stream().anyMatch(Call::isOver),
                waitMillis < 0 ? Link.FOREVER : TimeUnit.MILLISECONDS.toNanos(waitMillis));
        calls.forEach((handle, call) -> {
            if (!call.isOver()) conversation.verbs.giveBack(handle.number());
        });
        Map<QueueHandle, Delivery> found = new HashMap<>();
        calls.forEach((handle, call) -> {
            Delivery delivery = conversation.finish(call).delivery;
            if (delivery == null) return;
            handle.browsed(call);
            conversation.got(handle.name());
            found.put(handle, delivery);
        });
        // Here a wake-up can end the wait for a reconnection, as it could not in the next get.
        conversation.awaitService(() -> conversation.wokenUp);
        conversation.wokenUp = false;
        return found;
    }
}
