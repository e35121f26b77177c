package dev.waybill.protocol;

/** Waits for threads that must not be left behind. */
public final class Threads {
    private Threads() {}

    /** Waits through any interrupt, and keeps it. A thread does not wait for itself. */
    public static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive() && !thread.equals(Thread.currentThread())) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }
}
