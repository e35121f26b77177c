package dev.waybill.amqp;

import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.Map;

/** Moves a message that a receiver has rejected to the dead-letter queue. If that cannot take it, it is backed out. */
final class DeadLetters {
    private DeadLetters() {}

    /** @param unit has the message's get, and is ended here */
    static void send(Container container, Units.Unit unit, Delivery rejected, Address from) {
        Runnable resume = container.channel.pause();
        container.conversation.ask(
                (party, call) -> party.asQueueManager(verbs -> verbs.operate(call, 0, new Operation.Inquire())),
                answer -> {
                    String queue =
                            answer instanceof Map<?, ?> attributes && attributes.get("DEADQ") instanceof String name
                                    ? name.strip()
                                    : "";
                    // One that is rejected from there would only gain another header each time.
                    boolean moves = !queue.isEmpty() && !queue.equals(from.name());
                    if (moves) {
                        Message dead = withHeader(rejected, from, container.channel.entrance.queueManager());
                        container.units.use(unit);
                        container.conversation.tell(party -> party.asQueueManager(verbs ->
                                verbs.put1(Verbs.NO_ANSWER, queue, Mqi.MQPMO_SYNCPOINT | Verbs.FORWARDED, dead)));
                    }
                    container.units.end(unit, moves, outcome -> {});
                    resume.run();
                });
    }

    private static Message withHeader(Delivery rejected, Address from, String here) {
        Message message = rejected.again().build();
        return DeadLetterHeader.of(
                        message,
                        Reason.BACKED_OUT.code(),
                        from.isTopic() ? "" : from.name(),
                        here,
                        here,
                        System.currentTimeMillis())
                .addTo(message);
    }
}
