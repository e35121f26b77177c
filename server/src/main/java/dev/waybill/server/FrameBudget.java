package dev.waybill.server;

import dev.waybill.protocol.Limits;
import java.util.ArrayDeque;

/** Bounds the heap that long frames take while they arrive. Clients wait their turn for it, and short frames need none. */
final class FrameBudget {
    private static final int SHORT_BYTES = 256 << 10;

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

        boolean isGranted() {
            return granted;
        }

        void release() {
            if (granted) freeBytes += bytes;
            else waiting.remove(this);
            while (!waiting.isEmpty() && waiting.element().bytes <= freeBytes) {
                Share next = waiting.remove();
                next.grant();
                next.whenGranted.run();
            }
        }

        private void grant() {
            granted = true;
            freeBytes -= bytes;
        }
    }

    private final ArrayDeque<Share> waiting = new ArrayDeque<>();
    private long freeBytes;

    FrameBudget(long heapBytes) {
        maxMessageBytes = (int) Math.min(Limits.MAX_MESSAGE_BYTES, heapBytes / 8);
        freeBytes = heapBytes / 8 + 2 * Limits.FRAME_OVERHEAD_BYTES;
    }

    /** {@code whenGranted} runs only if the share is not granted at once. */
    Share ask(int frameBytes, Runnable whenGranted) {
        Share share = new Share(frameBytes <= SHORT_BYTES ? 0 : frameBytes, whenGranted);
        if (share.bytes == 0 || (waiting.isEmpty() && share.bytes <= freeBytes)) share.grant();
        else waiting.add(share);
        return share;
    }
}
