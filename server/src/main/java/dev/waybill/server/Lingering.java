package dev.waybill.server;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Verbs;
import java.util.HashMap;
import java.util.Map;

/** Tells a tracing client how long its answers lay unsent, which it would otherwise take for the network's time. */
final class Lingering {
    private record Since(long nanos, boolean unhurried) {}

    private final Map<Answers, Since> unsent = new HashMap<>();

    /** An unhurried answer is waiting for a message to travel with. */
    void answered(Answers conversation, boolean unhurried) {
        unsent.putIfAbsent(conversation, new Since(System.nanoTime(), unhurried));
    }

    /** Call this just before the write, so that the figures go in it. */
    void tell() {
        long now = System.nanoTime();
        unsent.forEach((conversation, since) -> {
            long nanos = now - since.nanos;
            conversation.timed(Verbs.NO_ANSWER, since.unhurried ? 0 : nanos, 0, 0, since.unhurried ? nanos : 0);
        });
        unsent.clear();
    }
}
