package dev.waybill.server;

import dev.waybill.protocol.Limits;
import java.util.ArrayDeque;

/** Bounds the heap that long messages take while they arrive or leave. Senders wait their turn for it. */
final class MessageBudget {

    /** A message is copied several times on its way through, so one may take only an eighth of the heap. */
    final int maxMessageBytes;

    final class Share {
        private final int bytes;
        private final Runnable whenGranted;
        private boolean granted;

        private Share(int bytes, Runnable whenGranted) {
            this.bytes = bytes;
            this.whenGranted = whenGranted;
        }

        void release() {
            if (granted) freeBytes += bytes;
            else waiting.remove(this);
            grantInTurn();
        }
    }

    private final ArrayDeque<Share> waiting = new ArrayDeque<>();
    private long freeBytes;
    private long freeToLeaveBytes;

    MessageBudget(long heapBytes) {
        maxMessageBytes = (int) Math.min(Limits.MAX_MESSAGE_BYTES, heapBytes / 8);
        freeBytes = heapBytes / 8;
        freeToLeaveBytes = heapBytes / 8;
    }

    /** {@code whenGranted} may run before this returns. */
    Share ask(int bytes, Runnable whenGranted) {
        Share share = new Share(bytes, whenGranted);
        waiting.add(share);
        grantInTurn();
        return share;
    }

    /** Whether a message that is being sent may stay on the heap meanwhile. If so, {@link #left} must follow. */
    boolean mayStay(int bytes) {
        if (bytes > freeToLeaveBytes) return false;
        freeToLeaveBytes -= bytes;
        return true;
    }

    void left(int bytes) {
        freeToLeaveBytes += bytes;
    }

    private void grantInTurn() {
        while (!waiting.isEmpty() && waiting.element().bytes <= freeBytes) {
            Share next = waiting.remove();
            next.granted = true;
            freeBytes -= next.bytes;
            next.whenGranted.run();
        }
    }
}
