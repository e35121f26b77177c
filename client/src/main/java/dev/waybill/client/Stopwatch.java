package dev.waybill.client;

import dev.waybill.client.TracedCall.Part;
import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Times one thread's calls for a trace. A call that is made inside another counts as part of it. */
final class Stopwatch {
    private final TraceFile file;
    private final Map<Part, Long> nanos = new EnumMap<>(Part.class);
    private int depth;
    private Verb verb = Verb.OTHER;
    private String queue = "";
    private @Nullable String replyQueue;
    private boolean moved;
    private long startNanos;

    Stopwatch(TraceFile file) {
        this.file = file;
    }

    void start(Verb called, String object) {
        if (depth++ > 0) return;
        verb = called;
        queue = object;
        moved = false;
        nanos.clear();
        startNanos = System.nanoTime();
    }

    void put(Message message) {
        moved = true;
        String replyTo = message.get(Field.REPLY_TO_Q);
        if (replyTo != null) replyQueue = replyTo;
    }

    void got(String from) {
        moved = true;
        queue = from;
    }

    /** Shares out a wait. What the queue manager does not account for was the network's. */
    void waited(long sinceNanos, Timing told) {
        long left = System.nanoTime() - sinceNanos;
        // The call may have been under way before the wait began, so the latest part is the surest.
        left -= add(Part.MESSAGE, Math.min(left, told.message()));
        left -= add(Part.GROUP, Math.min(left, told.group()));
        left -= add(Part.LOG, Math.min(left, told.log()));
        left -= add(Part.ENGINE, Math.min(left, told.engine()));
        add(Part.NETWORK, left);
    }

    /** A wait of which the queue manager said nothing. */
    void waited(long sinceNanos, Part part) {
        add(part, System.nanoTime() - sinceNanos);
    }

    void stop() {
        if (--depth > 0) return;
        long left = System.nanoTime() - startNanos;
        for (long part : nanos.values()) left -= part;
        add(Part.SENDING, left);
        Long awaited = queue.equals(replyQueue) ? nanos.remove(Part.MESSAGE) : null;
        if (awaited != null) nanos.put(Part.REPLY, awaited);
        Thread thread = Thread.currentThread();
        file.write(new TracedCall(
                        thread.getId(), thread.getName(), startNanos - file.startNanos, verb, queue, moved, nanos)
                .line());
    }

    private long add(Part part, long time) {
        if (time <= 0) return 0;
        nanos.merge(part, time, Long::sum);
        return time;
    }
}
