package dev.waybill.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C or SIGTERM asks a command to stop, and gives it time to clear up. */
final class OrderlyExit implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 20;

    private final CountDownLatch cleared = new CountDownLatch(1);

    OrderlyExit(Runnable stop) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            stop.run();
                            try {
                                var _ = cleared.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
                            } catch (InterruptedException e) {
                                Thread.currentThread().interrupt();
                            }
                        },
                        "waybill-exit"));
    }

    @Override
    public void close() {
        cleared.countDown();
    }
}
