package dev.waybill.server;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Tasks for the engine's thread. Netty's own queue would log a task's failure and go on; here it stops the engine. */
final class Inbox implements Executor {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Runnable wakeUp;

    void wakeWith(Runnable wakeUp) {
        this.wakeUp = wakeUp;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        Runnable wake = wakeUp;
        if (wake != null) wake.run();
    }

    boolean isEmpty() {
        return tasks.isEmpty();
    }

    /** Runs only the tasks that are here now, so that a chain of disk reads cannot keep clients waiting. */
    void runWaiting() {
        for (int count = tasks.size(); count > 0; count--) tasks.remove().run();
    }
}
