package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQCBCT_DEREGISTER_CALL;
import static dev.waybill.protocol.Mqi.MQCBCT_EVENT_CALL;
import static dev.waybill.protocol.Mqi.MQCBCT_REGISTER_CALL;
import static dev.waybill.protocol.Mqi.MQCBCT_START_CALL;
import static dev.waybill.protocol.Mqi.MQCBCT_STOP_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_DEREGISTER_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_REGISTER_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_START_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_STOP_CALL;
import static dev.waybill.protocol.Mqi.MQOP_DEREGISTER;
import static dev.waybill.protocol.Mqi.MQOP_REGISTER;
import static dev.waybill.protocol.Mqi.MQOP_RESUME;
import static dev.waybill.protocol.Mqi.MQOP_START;
import static dev.waybill.protocol.Mqi.MQOP_START_WAIT;
import static dev.waybill.protocol.Mqi.MQOP_STOP;
import static dev.waybill.protocol.Mqi.MQOP_SUSPEND;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Reason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** MQCB and MQCTL. One thread gets for all of a connection's consumers in turn, so they share its unit of work. */
final class Callbacks {
    private final Hconn hconn;
    private final Map<Hobj, Registration> consumers = new LinkedHashMap<>();
    private @Nullable Registration eventHandler;

    /** The thread that has the connection to itself. */
    private volatile @Nullable Thread owner;

    /** MQOP_STOP or MQOP_SUSPEND once that has been asked for, else 0. */
    private volatile int halt;

    private volatile boolean started;
    private volatile CompletableFuture<Void> halted = CompletableFuture.completedFuture(null);

    Callbacks(Hconn hconn) {
        this.hconn = hconn;
    }

    void checkCaller() throws MqException {
        Thread running = owner;
        if (running != null && !running.equals(Thread.currentThread()))
            throw new MqException(
                    Reason.HCONN_ASYNC_ACTIVE.because(
                            "the connection's consumers are running; call from one of them, or after MQOP_SUSPEND or MQOP_STOP"));
    }

    /** With no handle, it is the event handler that changes. */
    void change(int operation, @Nullable Hobj hobj, @Nullable MQCBD cbd, MQMD md, MQGMO gmo) throws MqException {
        if ((operation & ~MQOP_SUSPEND) == MQOP_REGISTER && cbd != null) {
            Registration fresh = new Registration(hconn, hobj, cbd, md, gmo);
            fresh.suspended = operation != MQOP_REGISTER;
            if (hobj == null) eventHandler = fresh;
            else consumers.put(hobj, fresh);
            fresh.tellIf(MQCBDO_REGISTER_CALL, MQCBCT_REGISTER_CALL);
            return;
        }
        if (operation != MQOP_DEREGISTER && operation != MQOP_SUSPEND && operation != MQOP_RESUME)
            throw new MqException(Reason.OPERATION_ERROR.because("MQCB operation " + operation
                    + "; give MQOP_REGISTER with an MQCBD, MQOP_DEREGISTER, MQOP_SUSPEND or MQOP_RESUME"));
        Registration present = hobj == null ? eventHandler : consumers.get(hobj);
        if (present == null) throw new MqException(Reason.CALLBACK_NOT_REGISTERED.because("register a callback first"));
        present.suspended = operation != MQOP_RESUME;
        if (operation != MQOP_DEREGISTER) return;
        if (hobj == null) eventHandler = null;
        else consumers.remove(hobj);
        present.tellIf(MQCBDO_DEREGISTER_CALL, MQCBCT_DEREGISTER_CALL);
    }

    void forget(Hobj hobj) throws MqException {
        if (consumers.containsKey(hobj)) change(MQOP_DEREGISTER, hobj, null, new MQMD(), new MQGMO());
    }

    void control(int operation) throws MqException {
        switch (operation) {
            case MQOP_START, MQOP_START_WAIT, MQOP_RESUME -> start(operation);
            case MQOP_STOP, MQOP_SUSPEND -> halt(operation);
            default ->
                throw new MqException(Reason.OPERATION_ERROR.because("MQCTL operation " + operation + " is unknown"));
        }
    }

    void end() throws MqException {
        halt(MQOP_STOP);
        for (Hobj hobj : List.copyOf(consumers.keySet())) forget(hobj);
    }

    private void start(int operation) throws MqException {
        // A consumer may have asked for a halt that is still under way.
        if (halt != 0 && !Thread.currentThread().equals(owner)) halted.join();
        Thread thread =
                operation == MQOP_START_WAIT ? Thread.currentThread() : new Thread(this::run, "waybill-consumer");
        synchronized (this) {
            checkCaller();
            if (operation == MQOP_RESUME && !started)
                throw new MqException(Reason.OPERATION_ERROR.because("the consumers are stopped; give MQOP_START"));
            halt = 0;
            if (owner != null) return;
            if (active().isEmpty())
                throw new MqException(Reason.NO_CALLBACKS_ACTIVE.because("register a message consumer, or resume one"));
            halted = new CompletableFuture<>();
            owner = thread;
        }
        if (operation == MQOP_START_WAIT) run();
        else thread.start();
    }

    /** Returns once no callback is running, unless it is a callback that asks. */
    private void halt(int operation) throws MqException {
        Thread running = owner;
        halt = operation;
        if (Thread.currentThread().equals(running)) return;
        if (running != null) hconn.queueManager.wakeUp();
        halted.join();
        if (operation == MQOP_STOP) announceStop();
    }

    private void run() {
        try {
            try {
                if (!started) {
                    started = true;
                    for (Registration each : List.copyOf(consumers.values()))
                        each.tellIf(MQCBDO_START_CALL, MQCBCT_START_CALL);
                }
                consume();
            } catch (MqException | RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
                halt = MQOP_STOP;
                report(e);
            }
            if (halt != MQOP_SUSPEND) announceStop();
        } catch (MqException e) {
            log(e);
        } finally {
            CompletableFuture<Void> over = halted;
            owner = null;
            over.complete(null);
        }
    }

    private void consume() throws MqException {
        while (halt == 0 && !Thread.currentThread().isInterrupted()) {
            List<Registration> round = active();
            if (round.isEmpty())
                throw new MqException(
                        Reason.NO_CALLBACKS_ACTIVE.because("every consumer is suspended or deregistered"));
            boolean called = false;
            for (Registration consumer : round) {
                if (halt == 0 && !consumer.suspended && consumers.containsValue(consumer))
                    called |= consumer.deliverNext();
            }
            if (!called && halt == 0) Vigil.await(hconn.queueManager, round);
        }
    }

    private void report(Throwable cause) throws MqException {
        if (eventHandler == null || eventHandler.suspended || !(cause instanceof MqException)) log(cause);
        if (eventHandler != null && !eventHandler.suspended)
            eventHandler.tell(
                    MQCBCT_EVENT_CALL,
                    cause instanceof MqException failure
                            ? failure.outcome()
                            : Reason.CALLBACK_ROUTINE_ERROR.because("a callback threw " + cause));
    }

    private void announceStop() throws MqException {
        if (!started) return;
        started = false;
        for (Registration each : List.copyOf(consumers.values())) each.tellIf(MQCBDO_STOP_CALL, MQCBCT_STOP_CALL);
    }

    private List<Registration> active() {
        return consumers.values().stream()
                .filter(consumer -> !consumer.suspended)
                .toList();
    }

    private static void log(Throwable cause) {
        System.getLogger(Callbacks.class.getName())
                .log(System.Logger.Level.WARNING, "A connection's consumers have stopped", cause);
    }
}
