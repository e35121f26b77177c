package dev.waybill.cli;

import dev.waybill.admin.MessageJson;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "get",
        description = "Print the bodies of messages, one a line. A message is removed only after it was written out.")
final class GetCommand extends Subcommand {
    private static final int BATCH_MESSAGES = 500;
    private static final int BATCH_BYTES = 1 << 20;

    @FunctionalInterface
    private interface Messages {
        @Nullable
        Delivery next(long waitMillis) throws MqException;
    }

    @Parameters(paramLabel = "QUEUE", description = "The queue's name. Letter case matters.")
    String queue = "";

    @Option(
            names = "--selector",
            paramLabel = "SELECTOR",
            description = "Only the messages that this Jakarta Messaging selector picks.")
    @Nullable
    String selector;

    @Option(names = "--count", paramLabel = "N", description = "At most this many messages. Default: 1.")
    @Nullable
    Long count;

    @Option(names = "--all", description = "Go on until there are no more.")
    boolean all;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "How long to wait for each message. Default: 0.")
    long waitMillis;

    @Option(names = "--browse", description = "Leave the messages on the queue.")
    boolean browse;

    @Option(names = "--raw", description = "Add no newline after a body.")
    boolean raw;

    @Option(names = "--json", description = "Print each message as a JSON object, with its descriptor and properties.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    private int unsettled;
    private long unsettledBytes;

    @Override
    public Integer call() throws Failure, MqException {
        if (count != null && all) throw misuse("--count and --all exclude each other");
        if (count != null && count < 1) throw misuse("--count must be at least 1, not " + count);
        if (raw && json) throw misuse("--raw and --json exclude each other");
        long limit = all ? Long.MAX_VALUE : Objects.requireNonNullElse(count, 1L);
        // Closing backs out whatever a failure has left unsettled.
        try (QueueManager queueManager = url.connect()) {
            Messages messages = open(queueManager);
            long got = 0;
            for (Delivery delivery; got < limit && (delivery = next(messages, queueManager)) != null; got++) {
                print(delivery);
                unsettledBytes += delivery.message().length();
                if (++unsettled == BATCH_MESSAGES || unsettledBytes >= BATCH_BYTES) settle(queueManager);
            }
            settle(queueManager);
            if (got == 0) throw nothingToGet(queueManager);
        }
        return 0;
    }

    private Messages open(QueueManager queueManager) throws MqException {
        if (!browse) return queueManager.receiver(queue, selector)::receive;
        return queueManager.open(queue, Mqi.MQOO_BROWSE, selector)::browseNext;
    }

    /** Settles what was printed before any wait, so that a reader sees each message as it comes. */
    private @Nullable Delivery next(Messages messages, QueueManager queueManager) throws Failure, MqException {
        if (unsettled > 0) {
            try {
                Delivery ready = messages.next(0);
                if (ready != null || waitMillis == 0) return ready;
            } catch (MqException e) {
                // Asked again below, where a low MAXUMSGS no longer stands in the way and any other refusal is thrown.
                if (e.reason() == Reason.CONNECTION_BROKEN) throw e;
            }
            settle(queueManager);
        }
        return messages.next(waitMillis);
    }

    private void print(Delivery delivery) throws Failure {
        Message message = delivery.message();
        if (!json) out().write(message.encoded(), message.headerLength(), message.bodyLength());
        if (!raw) out().line(json ? MessageJson.of(delivery) : "");
    }

    private void settle(QueueManager queueManager) throws Failure, MqException {
        out().flush();
        if (unsettled > 0 && !browse) queueManager.commit();
        unsettled = 0;
        unsettledBytes = 0;
    }

    private MqException nothingToGet(QueueManager queueManager) {
        return new MqException(Reason.NO_MSG_AVAILABLE.because("no message on " + queue + " of " + queueManager.name()
                + (selector == null ? "" : " matches " + selector) + "; put one, or "
                + (waitMillis == 0 ? "wait for one with --wait" : "wait longer")));
    }
}
