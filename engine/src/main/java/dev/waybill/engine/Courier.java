package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQRO_DISCARD_MSG;

import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import java.util.function.Consumer;

/** Takes the messages on a pending queue to their destinations. What is refused is dead-lettered; if that fails too, it is tried again later. */
final class Courier extends Mover {
    private static final long RETRY_MILLIS = 10_000;

    private final String queue;

    Courier(Agents agents, String queue, Runnable finished) {
        super(agents, queue, "", outcome -> finished.run());
        this.queue = queue;
    }

    @Override
    void deliver(Delivery delivery) {
        Definition queueManager = agents.own.catalog.queueManager();
        String destination = delivery.message().get(Field.PENDING_Q, "");
        String owner = delivery.message().get(Field.PENDING_Q_MGR, "");
        Message message = delivery.again()
                .without(Field.PENDING_Q)
                .without(Field.PENDING_Q_MGR)
                .build();
        Consumer<Message> bury = dead -> attempt(
                queueManager.get(Attribute.DEADQ),
                dead,
                why -> put(queue, delivery.again().delayMillis(RETRY_MILLIS).build(), this::end));
        Consumer<Outcome> refused = why -> {
            if ((message.report() & MQRO_DISCARD_MSG) != 0) next();
            else
                bury.accept(DeadLetterHeader.of(
                                message,
                                why.reason().code(),
                                destination,
                                owner,
                                queueManager.name(),
                                agents.nowMillis())
                        .addTo(message));
        };
        if (destination.isEmpty()) bury.accept(message);
        else attempt(Names.at(destination, owner), message, refused);
    }

    /** A refusal that says nothing of the destination ends this round, and the message stays pending. */
    private void attempt(String destination, Message message, Consumer<Outcome> refused) {
        put(destination, message, why -> {
            switch (why.reason()) {
                case CF_NOT_AVAILABLE,
                        Q_MGR_QUIESCING,
                        Q_SPACE_NOT_AVAILABLE,
                        STORAGE_NOT_AVAILABLE,
                        SYNCPOINT_LIMIT_REACHED,
                        OBJECT_IN_USE -> end(why);
                default -> refused.accept(why);
            }
        });
    }
}
