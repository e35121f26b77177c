package dev.waybill.server;

import dev.waybill.protocol.Limits;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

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
    private final Set<Runnable> waitingToLeave = new LinkedHashSet<>();
    private final long heapBytes;
    private long freeBytes;
    private long freeToLeaveBytes;
    private long leavingBytes;

    MessageBudget(long heapBytes) {
        maxMessageBytes = (int) Math.min(Limits.MAX_MESSAGE_BYTES, heapBytes / 8);
        this.heapBytes = heapBytes;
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

    boolean hasWaitingSenders() {
        return !waiting.isEmpty();
    }

    /** Whether there is memory for one more to be sent. If not, {@code retry} runs when there may be. A socket's first has more room, so that one slow reader holds up no other. */
    boolean mayLeave(int bytes, boolean behindOthers, Runnable retry) {
        boolean fits = leavingBytes == 0 || leavingBytes + bytes <= heapBytes / (behindOthers ? 8 : 2);
        if (!fits) waitingToLeave.add(retry);
        return fits;
    }

    /** Only messages from another member can take it this far, since that cannot ask {@link #mayLeave}. */
    boolean isOverdrawn() {
        return leavingBytes > heapBytes / 2;
    }

    /** Whether a message that is being sent may stay on the heap meanwhile. */
    boolean mayStay(int bytes) {
        return bytes <= freeToLeaveBytes;
    }

    void leaving(int bytes, boolean stays) {
        leavingBytes += bytes;
        if (stays) freeToLeaveBytes -= bytes;
    }

    void left(int bytes, boolean stayed) {
        leavingBytes -= bytes;
        if (stayed) freeToLeaveBytes += bytes;
        List<Runnable> retries = List.copyOf(waitingToLeave);
        waitingToLeave.clear();
        retries.forEach(Runnable::run);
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
