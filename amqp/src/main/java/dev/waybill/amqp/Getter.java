package dev.waybill.amqp;

import dev.waybill.amqp.Acquisitions.Held;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Verbs;
import java.util.List;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Modified;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.jspecify.annotations.Nullable;

/** Borrows a message for each credit, and carries out the client's outcome for it. */
final class Getter extends Outlet {
    private static final int MOST_UNSETTLED = 100_000;
    /** A wait can be ended only with the return of every loan, so while there are any it is short enough for a drain to sit out. */
    private static final long[] WAITS_MILLIS = {20, 100, 500};

    private final Acquisitions acquired;
    private int borrow = Verbs.NO_ANSWER;
    private boolean waiting;
    private int emptyWaits;
    /** A pre-settled message is being removed, so that no crash can deliver it twice. */
    private boolean removing;

    Getter(Container container, Sender sender) {
        super(container, sender, Mqi.MQOO_INPUT_AS_Q_DEF);
        acquired = new Acquisitions(container, this);
    }

    @Override
    void fetch() {
        if (removing) return;
        boolean hasCredit = sender.getCredit() > 0;
        boolean draining = sender.isDraining();
        if (acquired.areAllLoansSpare() || (waiting && !acquired.hasLoans() && (draining || !hasCredit))) {
            forgetBorrow();
            acquired.giveBack();
        }
        if ((hasCredit || acquired.areAllSpare()) && useSpare(hasCredit)) return;
        if (!hasCredit || borrow != Verbs.NO_ANSWER) return;
        if (isResting() || acquired.size() >= MOST_UNSETTLED) {
            sender.drained();
        } else if (sender.isSendable()) {
            long millis = draining ? 0 : acquired.hasLoans() ? WAITS_MILLIS[emptyWaits] : Mqi.MQWI_UNLIMITED;
            waiting = !draining;
            borrow = conversation.ask(
                    (verbs, call) -> verbs.borrow(call, handle, millis, 0), answer -> answered(answer, draining));
        }
    }

    @Override
    void settled(OutgoingDelivery delivery) {
        if (isOver() || !(delivery.<Object>getLinkedResource() instanceof Held held)) return;
        DeliveryState state = delivery.getRemoteState();
        if (state instanceof TransactionalState enlisted && enlisted.getOutcome() != null) {
            delivery.setLinkedResource(null);
            enlist(delivery, held, enlisted);
        } else if (state instanceof org.apache.qpid.protonj2.types.messaging.Outcome || delivery.isRemotelySettled()) {
            delivery.setLinkedResource(null);
            apply(held, state);
            if (delivery.isRemotelySettled()) settle(delivery, state);
            else container.units.confirm(() -> settle(delivery, state));
        }
    }

    @Override
    void stop() {
        super.stop();
        forgetBorrow();
        if (handle != NO_HANDLE) acquired.end();
    }

    private void forgetBorrow() {
        conversation.ignore(borrow);
        borrow = Verbs.NO_ANSWER;
        waiting = false;
    }

    private void answered(Object answer, boolean wasDraining) {
        forgetBorrow();
        if (!(answer instanceof Delivery delivery)) {
            emptyWaits = Math.min(emptyWaits + 1, WAITS_MILLIS.length - 1);
            refused(Conversation.outcomeOf(answer), wasDraining);
            return;
        }
        emptyWaits = 0;
        Held held = acquired.add(delivery);
        if (sender.getCredit() > 0 && !isWriting()) offer(held, delivery);
        else acquired.spare(held);
        serveSoon();
    }

    /** Sends a spare again or, failing that, backs it out. Returns whether there was one. */
    private boolean useSpare(boolean hasCredit) {
        Held held = acquired.nextSpare();
        if (held == null) return false;
        Delivery copy = held.copy;
        if (hasCredit && copy != null && !hasExpired(copy)) offer(held, copy);
        else acquired.move(held, container.units.failed);
        serveSoon();
        return true;
    }

    private void offer(Held held, Delivery delivery) {
        List<ProtonBuffer> parts = encode(delivery);
        if (parts == null) return;
        if (!presettles()) {
            send(parts, held);
            return;
        }
        removing = true;
        acquired.move(held, container.units.accepted);
        container.units.confirm(() -> {
            removing = false;
            if (!isOver()) send(parts, null);
        });
    }

    /** With no outcome it is released, as the source says. */
    private void apply(Held held, @Nullable Object outcome) {
        if (outcome instanceof Accepted) acquired.move(held, container.units.accepted);
        else if (outcome instanceof Rejected || (outcome instanceof Modified how && how.isUndeliverableHere()))
            deadLetter(held);
        else if (outcome instanceof Modified how && how.isDeliveryFailed()) acquired.move(held, container.units.failed);
        else acquired.spare(held);
        serveSoon();
    }

    private void enlist(OutgoingDelivery delivery, Held held, TransactionalState state) {
        Transactions.Transaction transaction;
        try {
            transaction = container.transactions.find(state.getTxnId());
        } catch (Refusal unknown) {
            fail(unknown.error);
            return;
        }
        boolean accepted = state.getOutcome() instanceof Accepted;
        if (accepted) acquired.move(held, transaction.unit);
        serveSoon();
        if (accepted && delivery.isRemotelySettled()) {
            settle(delivery, state);
            return;
        }
        transaction.afterwards.add(committed -> {
            Modified failed = new Modified(true, false);
            if (!accepted && !isOver()) apply(held, committed ? state.getOutcome() : failed);
            settle(delivery, committed ? (DeliveryState) state.getOutcome() : failed);
        });
    }

    private void settle(OutgoingDelivery delivery, @Nullable DeliveryState state) {
        if (!isOver()) delivery.disposition(state, true);
    }

    private void deadLetter(Held held) {
        Delivery copy = held.copy;
        if (copy == null || hasExpired(copy)) {
            // The engine discards an expired message when it comes back.
            acquired.move(held, container.units.failed);
            return;
        }
        Units.Unit unit = new Units.Unit();
        acquired.move(held, unit);
        DeadLetters.send(container, unit, copy, address());
    }

    private static boolean hasExpired(Delivery delivery) {
        return delivery.message().expiresAtMillis() <= System.currentTimeMillis();
    }
}
