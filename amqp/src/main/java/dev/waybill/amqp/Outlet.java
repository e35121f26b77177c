package dev.waybill.amqp;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.engine.impl.ProtonDeliveryTagGenerator;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.messaging.Terminus;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.apache.qpid.protonj2.types.transport.SenderSettleMode;
import org.jspecify.annotations.Nullable;

/** A link on which the client receives. It writes one message at a time, as fast as the session and the socket allow. */
abstract class Outlet extends Attachment {
    private static final long RETRY_MILLIS = 250;

    final Sender sender;
    private final int openOptions;
    private final ArrayDeque<ProtonBuffer> unwritten = new ArrayDeque<>(2);
    private @Nullable Feed feed;
    private Address address = Address.queue("");
    private @Nullable Object subject;
    private int leavingBytes;
    private boolean due;
    private boolean resting;

    Outlet(Container container, Sender sender, int openOptions) {
        super(container, sender);
        this.sender = sender;
        this.openOptions = openOptions;
    }

    /** Does what the link's credit calls for. Nothing is being written. */
    abstract void fetch();

    abstract void settled(OutgoingDelivery delivery);

    final boolean presettles() {
        return sender.getSenderSettleMode() == SenderSettleMode.SETTLED;
    }

    /** Whether the engine has lately refused a get for a reason that may pass. */
    final boolean isResting() {
        return resting;
    }

    final boolean isWriting() {
        return !unwritten.isEmpty();
    }

    final Address address() {
        return address;
    }

    @Override
    final void start() throws Refusal {
        Feed wanted = new Feed(container, sender);
        feed = wanted;
        open(wanted.opener(openOptions), answer -> {
            // An attach with no source need not say that the subscription is shared.
            if (wanted.resumes && Conversation.outcomeOf(answer).reason() == Reason.SUB_ALREADY_EXISTS)
                open(wanted.subscriber(true), again -> opened(wanted, again));
            else opened(wanted, answer);
        });
    }

    private void opened(Feed wanted, Object answer) {
        if (failsOn(answer)) return;
        if (answer instanceof Opened made && !made.dynamicName().isEmpty())
            wanted.source.setAddress(made.dynamicName());
        address = wanted.address();
        if (sender.<Terminus>getRemoteTarget() instanceof Target target) sender.setTarget(target);
        if (Container.has(sender.getRemoteDesiredCapabilities(), Container.SHARED_SUBS))
            sender.setOfferedCapabilities(Container.SHARED_SUBS);
        sender.setSource(wanted.source)
                .setSenderSettleMode(
                        sender.getRemoteSenderSettleMode() == SenderSettleMode.SETTLED
                                ? SenderSettleMode.SETTLED
                                : SenderSettleMode.UNSETTLED)
                .setReceiverSettleMode(sender.getRemoteReceiverSettleMode())
                .setDeliveryTagGenerator(ProtonDeliveryTagGenerator.BUILTIN.SEQUENTIAL.createGenerator())
                .creditStateUpdateHandler(_ -> serveSoon())
                .deliveryStateUpdatedHandler(this::settled)
                .open();
    }

    @Override
    final void closed(Consumer<Outcome> then) {
        String durable = feed == null ? null : feed.durableName();
        if (durable == null) then.accept(Outcome.OK);
        else
            conversation.ask(
                    (verbs, call) -> verbs.operate(call, NO_HANDLE, new Operation.Unsubscribe(durable)),
                    answer -> then.accept(Conversation.outcomeOf(answer)));
    }

    @Override
    void stop() {
        written();
    }

    final void serveSoon() {
        if (due || isOver()) return;
        due = true;
        container.serveSoon(this);
    }

    final void serve() {
        due = false;
        if (!isOver() && write()) fetch();
    }

    /** Null, with the link ended, if the channel or the client takes no message this long. */
    final @Nullable List<ProtonBuffer> encode(Delivery delivery) {
        try {
            container.checkLength(delivery.message());
        } catch (Refusal tooLong) {
            fail(tooLong.error);
            return null;
        }
        List<ProtonBuffer> parts = container.writer.write(delivery, address);
        UnsignedLong limit = sender.getRemoteMaxMessageSize();
        if (limit == null || limit.longValue() <= 0 || lengthOf(parts) <= limit.longValue()) return parts;
        fail(Refusal.error(
                LinkError.MESSAGE_SIZE_EXCEEDED,
                "the next message has " + lengthOf(parts) + " bytes, which is over the link's max-message-size"));
        return null;
    }

    /** @param about is linked to the delivery, for {@link #settled} */
    final void send(List<ProtonBuffer> parts, @Nullable Object about) {
        unwritten.addAll(parts);
        subject = about;
        leavingBytes = lengthOf(parts);
        conversation.leaving(leavingBytes);
        serveSoon();
    }

    /** Acts on a get that brought no message. */
    @SuppressWarnings("FutureReturnValueIgnored") // The timer only asks for a turn.
    final void refused(Outcome why, boolean wasDraining) {
        switch (why.reason()) {
            case NO_MSG_AVAILABLE -> {
                if (wasDraining) sender.drained();
            }
            case GET_INHIBITED, SYNCPOINT_LIMIT_REACHED, Q_MGR_QUIESCING -> {
                resting = true;
                container
                        .channel
                        .socket
                        .eventLoop()
                        .schedule(
                                () -> {
                                    resting = false;
                                    serveSoon();
                                },
                                RETRY_MILLIS,
                                TimeUnit.MILLISECONDS);
            }
            default -> fail(Refusal.error(why));
        }
        serveSoon();
    }

    /** Returns whether all is written. */
    private boolean write() {
        while (!unwritten.isEmpty()) {
            if (!sender.isSendable()) return false;
            if (!container.channel.socket.isWritable()) {
                serveSoon();
                return false;
            }
            OutgoingDelivery delivery = sender.current();
            if (delivery == null) {
                delivery = sender.next().setLinkedResource(subject);
                if (presettles()) delivery.settle();
            }
            delivery.streamBytes(unwritten.element(), unwritten.size() == 1);
            if (!unwritten.element().isReadable()) unwritten.remove();
        }
        written();
        return true;
    }

    private void written() {
        unwritten.clear();
        subject = null;
        conversation.leaving(-leavingBytes);
        leavingBytes = 0;
    }

    private static int lengthOf(List<ProtonBuffer> parts) {
        int length = 0;
        for (ProtonBuffer part : parts) length += part.getReadableBytes();
        return length;
    }
}
