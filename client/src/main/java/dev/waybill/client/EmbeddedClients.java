package dev.waybill.client;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Threads;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** The open channels to queue managers in this JVM, so that one that goes for good can take its clients' threads with it. */
public final class EmbeddedClients {
    static final Set<ClientChannel> OPEN = ConcurrentHashMap.newKeySet();
    private static final Map<Thread, String> RECONNECTORS = new ConcurrentHashMap<>();

    private EmbeddedClients() {}

    /** Fails the channels to this address, and waits for the end of the threads that only they needed. */
    public static void dismiss(String address) {
        Outcome why = Reason.Q_MGR_NOT_AVAILABLE.because("the embedded queue manager " + address + " was closed");
        for (ClientChannel channel : OPEN) {
            if (address.equals(channel.url.embedded())) channel.fail(why);
        }
        RECONNECTORS.forEach((thread, dialled) -> {
            if (!dialled.equals(address)) return;
            LockSupport.unpark(thread);
            Threads.join(thread);
        });
        Attendant.retireIfIdle();
    }

    static void reconnecting(Thread thread, String address) {
        RECONNECTORS.keySet().removeIf(earlier -> !earlier.isAlive());
        RECONNECTORS.put(thread, address);
    }
}
