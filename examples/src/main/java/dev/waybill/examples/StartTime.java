package dev.waybill.examples;

import dev.waybill.embedded.EmbeddedQueueManager;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Measures how long an embedded queue manager takes to start in a new folder, define a queue and accept a connection. */
public final class StartTime {
    private StartTime() {}

    public static void main(String[] args) throws Exception {
        long[] millis = new long[args.length == 0 ? 31 : 1 + Integer.parseInt(args[0])];
        for (int i = 0; i < millis.length; i++) {
            long start = System.nanoTime();
            try (EmbeddedQueueManager qm = EmbeddedQueueManager.builder()
                            .mqsc("DEFINE QLOCAL(Q)")
                            .start();
                    var _ = qm.connect()) {
                millis[i] = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            }
        }
        Arrays.sort(millis, 1, millis.length);
        System.out.printf(
                "first %d ms; then median %d ms, slowest %d ms%n",
                millis[0], millis[(millis.length + 1) / 2], millis[millis.length - 1]);
    }
}
