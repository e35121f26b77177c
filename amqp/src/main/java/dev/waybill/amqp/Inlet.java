package dev.waybill.amqp;

import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Welcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.apache.qpid.protonj2.types.transport.ReceiverSettleMode;
import org.jspecify.annotations.Nullable;

/** A link on which the client sends. It gives credit, and puts each delivery together from its frames. */
abstract class Inlet extends Attachment {
    private static final int CREDIT = 1000;
    private static final ErrorCondition ENDED = Refusal.error(LinkError.DETACH_FORCED, "its link had ended");

    final Receiver receiver;
    private final int maxBytes;
    private final List<ProtonBuffer> pieces = new ArrayList<>();
    private int piecesBytes;
    private long chargedBytes;
    private int unanswered;
    private int strays;

    Inlet(Container container, Receiver receiver) {
        super(container, receiver);
        this.receiver = receiver;
        Welcome terms = container.connection.terms();
        this.maxBytes = Math.min(terms.maxMessageBytes(), terms.maxBodyBytes() + Limits.MAX_HEADER_BYTES);
    }

    /** Takes a whole delivery, for which {@link #settle} must follow unless it throws. */
    abstract void received(IncomingDelivery delivery, byte[] payload) throws Refusal;

    /** Answers the attach, once the target has been set. */
    final void accept() {
        receiver.setSource(receiver.getRemoteSource())
                .setSenderSettleMode(receiver.getRemoteSenderSettleMode())
                .setReceiverSettleMode(ReceiverSettleMode.FIRST)
                .setMaxMessageSize(UnsignedLong.valueOf(maxBytes))
                .open()
                .addCredit(CREDIT);
    }

    /** Until this, protonj2 would keep whatever is sent. */
    final void listen() {
        receiver.deliveryReadHandler(this::read);
    }

    final void settle(IncomingDelivery delivery, @Nullable DeliveryState state) {
        unanswered--;
        if (isOver()) return;
        delivery.disposition(state, true);
        int room = CREDIT - receiver.getCredit() - unanswered;
        if (room >= CREDIT / 2) receiver.addCredit(room);
    }

    /** A sender that has settled hears no outcome, so its link is ended to tell it. */
    final void reject(IncomingDelivery delivery, ErrorCondition why) {
        if (delivery.isRemotelySettled()) fail(why);
        else if (delivery.getRemoteState() instanceof TransactionalState sent)
            settle(delivery, new TransactionalState().setTxnId(sent.getTxnId()).setOutcome(new Rejected(why)));
        else settle(delivery, new Rejected(why));
    }

    @Override
    void stop() {
        dropPieces();
    }

    @Override
    final void leave() {
        super.leave();
        container.stray(-strays);
        strays = 0;
    }

    private void read(IncomingDelivery delivery) {
        ProtonBuffer piece = delivery.readAll();
        if (!isOver() && unanswered >= CREDIT)
            fail(Refusal.error(LinkError.TRANSFER_LIMIT_EXCEEDED, "received a transfer with no credit"));
        if (!isOver() && piece != null) add(piece, delivery.isPartial());
        if (isOver() && delivery.getRemoteState() instanceof TransactionalState sent)
            container.transactions.doom(sent.getTxnId(), Objects.requireNonNullElse(receiver.getCondition(), ENDED));
        boolean last = delivery.isAborted() || !delivery.isPartial();
        if (!last) return;
        if (isOver()) {
            strays++;
            container.stray(1);
            return;
        }
        unanswered++;
        try {
            if (delivery.isAborted()) settle(delivery, null);
            else if (delivery.getMessageFormat() != 0)
                throw new Refusal(AmqpError.NOT_IMPLEMENTED, "only message format 0 is understood");
            else received(delivery, joined());
        } catch (Refusal refusal) {
            if (delivery.getRemoteState() instanceof TransactionalState sent)
                container.transactions.doom(sent.getTxnId(), refusal.error);
            reject(delivery, refusal.error);
        }
        dropPieces();
    }

    private void add(ProtonBuffer piece, boolean more) {
        int length = piece.getReadableBytes();
        if (length > maxBytes - piecesBytes) {
            fail(Refusal.error(LinkError.MESSAGE_SIZE_EXCEEDED, "a message may have " + maxBytes + " bytes; split it"));
            return;
        }
        // One that must wait is copied, since it would keep its whole frame alive, and is charged for its objects too.
        int cost = !more ? 0 : length + 256;
        if (more && !container.arriving.take(cost)) {
            fail(Refusal.error(
                    AmqpError.RESOURCE_LIMIT_EXCEEDED,
                    "long messages that are arriving fill their share of the heap; try again"));
            return;
        }
        chargedBytes += cost;
        piecesBytes += length;
        pieces.add(more ? piece.copy(false) : piece);
    }

    private byte[] joined() {
        byte[] whole = new byte[piecesBytes];
        int at = 0;
        for (ProtonBuffer piece : pieces) {
            int length = piece.getReadableBytes();
            piece.readBytes(whole, at, length);
            at += length;
        }
        pieces.clear();
        return whole;
    }

    private void dropPieces() {
        pieces.clear();
        piecesBytes = 0;
        if (chargedBytes > 0) container.arriving.give(chargedBytes);
        chargedBytes = 0;
    }
}
