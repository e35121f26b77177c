package dev.waybill.group;

import dev.waybill.engine.Host;
import dev.waybill.store.DamageException;
import dev.waybill.store.Workers;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** What a structure needs from the member that it runs in. */
interface Surroundings {
    Identity identity();

    Peers peers();

    Executor threads();

    Workers workers();

    Host hostFor(Site site);

    /** Waits for the engine's thread, so it is for any other. */
    Directory directory();

    /** Likewise. */
    <T> T onEngineThread(Supplier<T> task);

    /** The time of the engine's current turn. */
    long nowNanos();

    /** As {@link Host#isShortOfMemory}. */
    boolean isShortOfMemory();

    /** On the engine's thread. */
    void damaged(Structure structure, DamageException damage);

    /** Tells a new engine that time. */
    void readClock();

    default Executor engineThread() {
        return workers().engine();
    }
}
