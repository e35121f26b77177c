package dev.waybill.tests;

import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Waits for a state that another thread or process will reach. The limit is only there to end a failing test. */
public final class Eventually {
    private Eventually() {}

    public static void holds(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (!condition.call()) {
            if (System.nanoTime() > deadline) throw new AssertionError("the condition never held");
            Thread.sleep(5);
        }
    }
}
