package dev.waybill.network;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;

import dev.waybill.engine.Caller;
import dev.waybill.engine.OwnClient;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Verbs;
import java.util.function.Consumer;

/**
 * One pass over the messages for a member that cannot be reached. Those that are not bound to it go to another instance,
 * unless they have ever been out: such a one may have arrived, and only that member can say.
 */
final class Rerouter {
    private static final int HANDLE = 1;
    private static final int BATCH = 100;
    private static final long BATCH_BYTES = 1 << 20;

    private final Workload workload;
    private final String member;
    private final OwnClient client;
    private final int batch;
    private int moved;
    private long movedBytes;

    Rerouter(Node node, String queue, String member, Workload workload, Runnable finished) {
        this.workload = workload;
        this.member = member;
        this.batch = Math.max(1, Math.min(BATCH, node.objects().queueManager().number("MAXUMSGS") / 4));
        this.client = new OwnClient(node.agents(), Caller.system("cluster"), finished);
        // The channel needs the queue to itself, so it cannot have sent any of these meanwhile.
        client.open(HANDLE, queue, MQOO_INPUT_SHARED | MQOO_BROWSE);
    }

    void next() {
        if (moved >= batch || movedBytes >= BATCH_BYTES) {
            commit(this::next);
            return;
        }
        get(MQGMO_BROWSE_NEXT, got -> {
            Delivery delivery = got.delivery();
            if (delivery == null) commit(client::end);
            else consider(delivery);
        });
    }

    /** The put comes first, since a backout would mark the message as having been out. */
    private void consider(Delivery delivery) {
        Boolean ofQueue = delivery.message().get(Field.XMIT_UNBOUND);
        Cargo cargo = ofQueue == null || delivery.redelivered()
                ? null
                : Cargo.of(delivery.message(), delivery.remainingMillis());
        if (cargo == null
                || ofQueue == null
                || !workload.avoids(ofQueue ? cargo.queue() : cargo.queueManager(), member)) {
            next();
            return;
        }
        client.call(
                (verbs, call) -> verbs.put1(
                        call, ofQueue ? cargo.queue() : cargo.address(), Cargo.PUT | Verbs.UNBOUND, cargo.onward()),
                put -> {
                    if (put.outcome().failed()) next();
                    else
                        get(MQGMO_SYNCPOINT | MQGMO_MSG_UNDER_CURSOR, got -> {
                            moved++;
                            movedBytes += cargo.message().length();
                            if (got.delivery() == null) client.end();
                            else next();
                        });
                });
    }

    private void get(int options, Consumer<OwnClient.Result> then) {
        client.call((verbs, call) -> verbs.get(call, HANDLE, GetOptions.of(options)), then);
    }

    private void commit(Runnable then) {
        moved = 0;
        movedBytes = 0;
        client.call(Verbs::commit, result -> {
            if (result.outcome().failed()) client.end();
            else then.run();
        });
    }
}
