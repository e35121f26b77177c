package dev.waybill.cli;

import dev.waybill.admin.DeadLetterRules;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Applies a rules table to a dead-letter queue. Each message is moved in a unit of work, so none is lost or doubled. */
final class DeadLetterHandler {
    /** A pass is made this often even with nothing to retry, for a message that has come in ahead of the cursor. */
    private static final long LONGEST_PAUSE_MILLIS = 60_000;

    private static final long SHORTEST_PAUSE_MILLIS = 100;

    /** These say nothing of the message or its destination, so they must not bring it nearer to a rule that discards it. */
    private static final Set<Reason> PASSING =
            Set.of(Reason.BACKED_OUT, Reason.CALL_INTERRUPTED, Reason.CF_NOT_AVAILABLE, Reason.Q_MGR_QUIESCING);

    interface Reporter {
        void report(String msgId, String what) throws Failure;
    }

    /** How far a message has come through the rules. */
    private record Progress(int rule, int attempts) {}

    private final QueueManager queueManager;
    private final QueueHandle queue;
    private final DeadLetterRules table;
    private final Reporter reporter;

    /** Only those that the last pass found are kept. */
    private Map<String, Progress> earlier = Map.of();

    private Map<String, Progress> progress = new HashMap<>();

    private boolean retrying;
    private long lastWorkNanos = System.nanoTime();

    DeadLetterHandler(QueueManager queueManager, String queue, DeadLetterRules table, Reporter reporter)
            throws MqException {
        this.queueManager = queueManager;
        this.queue = queueManager.open(queue, Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_BROWSE);
        this.table = table;
        this.reporter = reporter;
    }

    /** Returns when the table's WAIT says to. */
    void run() throws MqException, Failure {
        do {
            earlier = progress;
            progress = new HashMap<>();
            retrying = false;
            for (Delivery next = queue.get(GetOptions.of(Mqi.MQGMO_BROWSE_FIRST)); next != null; next = browseNext(0))
                handle(next);
            long passNanos = System.nanoTime();
            for (long left; (left = pauseMillis(passNanos)) > 0; ) {
                Delivery arrival = browseNext(left);
                if (arrival != null) handle(arrival);
            }
        } while (retrying || patienceMillis() > 0);
    }

    private long pauseMillis(long passNanos) {
        long sincePass = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - passNanos);
        return retrying
                ? Math.max(SHORTEST_PAUSE_MILLIS, 1000L * table.retrySeconds()) - sincePass
                : Math.min(LONGEST_PAUSE_MILLIS - sincePass, patienceMillis());
    }

    private long patienceMillis() {
        return table.waitSeconds() < 0
                ? Long.MAX_VALUE
                : 1000L * table.waitSeconds() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastWorkNanos);
    }

    private @Nullable Delivery browseNext(long waitMillis) throws MqException {
        return queue.get(GetOptions.of(Mqi.MQGMO_BROWSE_NEXT).waiting(waitMillis));
    }

    private void handle(Delivery delivery) throws MqException, Failure {
        Message dead = delivery.message();
        String msgId = HexFormat.of().formatHex(dead.msgId());
        DeadLetterHeader header = DeadLetterHeader.read(dead);
        // Copies of a publication share their id.
        String key = msgId + " " + dead.putTimeMillis() + " " + header;
        Progress before = earlier.getOrDefault(key, new Progress(0, 0));
        List<DeadLetterRules.Rule> rules = table.rules();
        if (before.rule < rules.size()) lastWorkNanos = System.nanoTime();
        for (int i = before.rule, attempts = before.attempts; header != null && i < rules.size(); i++, attempts = 0) {
            DeadLetterRules.Rule rule = rules.get(i);
            if (!rule.matches(dead, header)) continue;
            if (rule.action() == DeadLetterRules.Action.IGNORE) {
                progress.put(key, new Progress(rules.size(), 0));
                return;
            }
            String done = rule.action()
                    + (rule.action() == DeadLetterRules.Action.DISCARD ? "" : " to " + rule.queueFor(dead, header))
                    + " by line " + rule.line();
            Outcome outcome = apply(rule, delivery, header);
            if (outcome.reason() == Reason.NO_MSG_UNDER_CURSOR) return;
            if (PASSING.contains(outcome.reason())) {
                reporter.report(msgId, done + " will be tried again: " + outcome);
                progress.put(key, new Progress(i, attempts));
                retrying = true;
                return;
            }
            reporter.report(msgId, outcome.failed() ? done + " failed: " + outcome : done);
            if (!outcome.failed()) return;
            if (attempts + 1 < rule.attempts()) {
                progress.put(key, new Progress(i, attempts + 1));
                retrying = true;
                return;
            }
        }
        if (before.rule < rules.size())
            reporter.report(
                    msgId, header == null ? "left, since it has no MQDLH" : "left, since no rule remains for it");
        progress.put(key, new Progress(rules.size(), 0));
    }

    /** The put comes first, so that a refusal backs nothing out and the message's backout count stays. */
    private Outcome apply(DeadLetterRules.Rule rule, Delivery delivery, DeadLetterHeader header) throws MqException {
        Message dead = delivery.again().build();
        String target = rule.queueFor(dead, header);
        String owner = rule.queueManagerFor(dead, header);
        boolean puts = rule.action() != DeadLetterRules.Action.DISCARD;

        if (puts && target.equals(queue.name()) && (owner.isEmpty() || owner.equals(queueManager.name())))
            return Reason.OBJECT_IN_USE.because(target + " is the queue that is being handled");
        try {
            if (puts) {
                var _ = queueManager.put1(
                        Names.at(target, owner),
                        rule.keepsHeader() ? dead : header.removeFrom(dead),
                        Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_SET_ALL_CONTEXT);
            }
            if (queue.get(GetOptions.of(Mqi.MQGMO_SYNCPOINT | Mqi.MQGMO_MSG_UNDER_CURSOR)) == null)
                throw new MqException(Reason.NO_MSG_UNDER_CURSOR.because("another program has taken it"));
            queueManager.commit();
            return Outcome.OK;
        } catch (MqException e) {
            // This throws in turn if the connection is gone for good.
            queueManager.backout();
            return e.outcome();
        }
    }
}
