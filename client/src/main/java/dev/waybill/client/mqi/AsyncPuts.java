package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.client.PendingPut;
import dev.waybill.protocol.Outcome;
import java.util.ArrayDeque;
import java.util.Queue;

/** Keeps the answers to asynchronous puts for MQSTAT. Those under syncpoint are counted when their unit of work ends. */
final class AsyncPuts {
    private static final int MOST_UNANSWERED = 4096;

    private record Sent(PendingPut put, String object) {}

    private final Queue<Sent> unanswered = new ArrayDeque<>();
    private MQSTS status = MQSTS.NONE;
    private int staged;
    private String firstStagedTo = "";

    synchronized void sent(PendingPut put, String object) {
        unanswered.add(new Sent(put, object));
        if (unanswered.size() == MOST_UNANSWERED) settle(MOST_UNANSWERED / 2);
    }

    synchronized void staged(String object) {
        if (staged++ == 0) firstStagedTo = object;
    }

    synchronized void unitEnded(Outcome outcome) {
        if (staged > 0) status = status.with(staged, outcome, firstStagedTo);
        staged = 0;
    }

    synchronized MQSTS take() {
        settle(0);
        MQSTS taken = status;
        status = MQSTS.NONE;
        return taken;
    }

    private void settle(int leaving) {
        while (unanswered.size() > leaving) {
            Sent sent = unanswered.remove();
            Outcome outcome;
            try {
                outcome = sent.put().await().outcome();
            } catch (MqException e) {
                outcome = e.outcome();
            }
            status = status.with(1, outcome, sent.object());
        }
    }
}
