package dev.waybill.network;

import static dev.waybill.protocol.Mqi.MQGMO_NO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;

import dev.waybill.engine.Caller;
import dev.waybill.engine.OwnClient;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Removes from a transmission queue the messages that an operator says have arrived. */
final class Resolution {
    private static final int HANDLE = 1;

    private final OwnClient client;
    private final Iterator<Long> ids;
    private Outcome outcome = Reason.CALL_INTERRUPTED.because("the removal was cut short; give the command again");

    Resolution(Node node, String queue, List<Long> ids, Consumer<Outcome> finished) {
        this.ids = ids.iterator();
        this.client = new OwnClient(node.agents(), Caller.system("resolve"), () -> finished.accept(outcome));
        client.open(HANDLE, queue, MQOO_INPUT_EXCLUSIVE);
    }

    void next() {
        if (!ids.hasNext()) {
            end(Outcome.OK);
            return;
        }
        GetOptions it = Sender.byId(ids.next()).withOptions(MQGMO_NO_SYNCPOINT);
        client.call((verbs, call) -> verbs.get(call, HANDLE, it), got -> {
            if (got.outcome().failed() && got.outcome().reason() != Reason.NO_MSG_AVAILABLE) end(got.outcome());
            else next();
        });
    }

    private void end(Outcome how) {
        outcome = how;
        client.end();
    }
}
