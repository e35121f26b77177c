package dev.waybill.amqp;

import dev.waybill.protocol.JmsNames;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.messaging.Terminus;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.jspecify.annotations.Nullable;

/** Puts or publishes what arrives on a link: to its target or, if that has no address, to each message's own. */
final class Putter extends Inlet {
    private @Nullable Address address;

    Putter(Container container, Receiver receiver) {
        super(container, receiver);
    }

    @Override
    void start() {
        listen();
        Target target = receiver.<Terminus>getRemoteTarget() instanceof Target given ? given : new Target();
        boolean topic = Address.asksForTopic(target.getCapabilities());
        if (target.isDynamic() && !topic) {
            Operation make = Address.temporaryQueue(Mqi.MQOO_OUTPUT, "");
            open((verbs, call, number) -> verbs.operate(call, number, make), answer -> opened(target, answer));
            return;
        }
        if (target.isDynamic()) target.setAddress(JmsNames.newTemporaryTopic());
        String text = target.getAddress();
        address = text == null || text.isEmpty() ? null : Address.parse(text, topic);
        if (address == null || address.isTopic()) {
            opened(target, Outcome.OK);
            return;
        }
        String queue = nameOf(address);
        open(
                (verbs, call, number) -> verbs.open(call, number, queue, Mqi.MQOO_OUTPUT, ""),
                answer -> opened(target, answer));
    }

    private void opened(Target target, Object answer) {
        if (failsOn(answer)) return;
        if (answer instanceof Opened made && !made.dynamicName().isEmpty())
            address = Address.queue(target.setAddress(made.dynamicName()).getAddress());
        receiver.setTarget(target);
        accept();
    }

    @Override
    void received(IncomingDelivery delivery, byte[] payload) throws Refusal {
        MessageReader.Arrival arrival = container.reader.read(payload, System.currentTimeMillis());
        Address to = address != null ? address : arrival.to();
        if (to == null)
            throw new Refusal(
                    AmqpError.PRECONDITION_FAILED,
                    "neither the link nor the message has an address; set the message's to");
        Message message = arrival.message();
        container.checkLength(message);
        if (delivery.getRemoteState() instanceof TransactionalState sent) {
            container.units.use(container.transactions.find(sent.getTxnId()).unit);
            // Unanswered, so that a refusal fails the commit, which is the one outcome that every client heeds.
            conversation.tell(verbs -> put(verbs, Verbs.NO_ANSWER, to, Mqi.MQPMO_SYNCPOINT, message));
            settle(delivery, new TransactionalState().setTxnId(sent.getTxnId()).setOutcome(Accepted.getInstance()));
            return;
        }
        conversation.ask((verbs, call) -> put(verbs, call, to, Mqi.MQPMO_NO_SYNCPOINT, message), answer -> {
            Outcome outcome = Conversation.outcomeOf(answer);
            if (outcome.failed()) reject(delivery, Refusal.error(outcome));
            else settle(delivery, Accepted.getInstance());
        });
    }

    private void put(Verbs verbs, int call, Address to, int syncpoint, Message message) {
        int options = syncpoint | Verbs.EVEN_IF_TEMPORARY;
        if (to.isTopic()) verbs.publish(call, Topic.of(to.name()), JmsNames.ofClient(container.id()), options, message);
        else if (handle != NO_HANDLE) verbs.put(call, handle, options, message);
        else verbs.put1(call, nameOf(to), options, message);
    }

    private String nameOf(Address queue) {
        return queue.at(container.channel.entrance.queueManager());
    }
}
