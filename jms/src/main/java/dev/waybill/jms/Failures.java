package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Reason;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.lang.System.Logger.Level;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns reasons into the exceptions of the classic API, and those into the simplified API's. */
final class Failures {
    @FunctionalInterface
    interface Call<T> {
        @Nullable
        T call() throws JMSException;
    }

    @FunctionalInterface
    interface Action {
        void run() throws JMSException;
    }

    @FunctionalInterface
    interface Step<T> {
        void apply(T item) throws JMSException;
    }

    private Failures() {}

    static JMSException of(MqException cause) {
        String text = cause.getMessage();
        String code = Integer.toString(cause.reason().code());
        JMSException failure = switch (cause.reason()) {
            case UNKNOWN_OBJECT_NAME,
                    OBJECT_NAME_ERROR,
                    Q_DELETED,
                    UNKNOWN_ALIAS_BASE_Q,
                    UNKNOWN_REMOTE_Q_MGR,
                    UNKNOWN_XMIT_Q,
                    XMIT_Q_TYPE_ERROR,
                    XMIT_Q_USAGE_ERROR,
                    REMOTE_Q_NAME_ERROR,
                    TOPIC_STRING_ERROR,
                    NO_SUBSCRIPTION -> new InvalidDestinationException(text, code);
            case SELECTOR_SYNTAX_ERROR -> new InvalidSelectorException(text, code);
            case NOT_AUTHORIZED -> new JMSSecurityException(text, code);
            case BACKED_OUT -> new TransactionRolledBackException(text, code);
            case HCONN_ERROR, HOBJ_ERROR -> new IllegalStateException(text, code);
            case Q_FULL,
                    Q_SPACE_NOT_AVAILABLE,
                    STORAGE_NOT_AVAILABLE,
                    HANDLE_NOT_AVAILABLE,
                    MAX_CONNS_LIMIT_REACHED,
                    SYNCPOINT_LIMIT_REACHED -> new ResourceAllocationException(text, code);
            default -> new JMSException(text, code);
        };
        return linked(failure, cause);
    }

    static JMSException badFormat(String what, Exception cause) {
        return linked(new MessageFormatException(what + ": " + cause.getMessage()), cause);
    }

    static JMSException closed(String what) {
        return new IllegalStateException("the " + what + " is closed");
    }

    static JMSException ofAny(Throwable cause) {
        if (cause instanceof JMSException failure) return failure;
        if (cause instanceof MqException failure) return of(failure);
        JMSException failure = new JMSException(cause.toString());
        failure.initCause(cause);
        return failure;
    }

    static boolean isMissingQueue(MqException failure) {
        return failure.reason() == Reason.UNKNOWN_OBJECT_NAME || failure.reason() == Reason.Q_DELETED;
    }

    /** For the methods of one domain, on an object that serves both. */
    static <T> T as(Class<T> kind, WaybillDestination destination) throws JMSException {
        if (kind.isInstance(destination)) return kind.cast(destination);
        throw new IllegalStateException(destination + " is not a " + kind.getSimpleName());
    }

    /** Goes on past a failure, and then throws the first. */
    static <T> void forAll(Iterable<T> items, Step<T> step) throws JMSException {
        JMSException first = null;
        for (T item : items) {
            try {
                step.apply(item);
            } catch (JMSException e) {
                if (first == null) first = e;
                else first.addSuppressed(e);
            }
        }
        if (first != null) throw first;
    }

    /** For a failure that there is nobody to throw to. */
    static void log(String what, Throwable failure) {
        System.getLogger(Failures.class.getPackageName()).log(Level.WARNING, what, failure);
    }

    static <T> T call(Call<T> call) {
        return Objects.requireNonNull(callOrNull(call));
    }

    static <T> @Nullable T callOrNull(Call<T> call) {
        try {
            return call.call();
        } catch (JMSException e) {
            throw unchecked(e);
        }
    }

    static void run(Action action) {
        try {
            action.run();
        } catch (JMSException e) {
            throw unchecked(e);
        }
    }

    static JMSRuntimeException unchecked(JMSException e) {
        String text = e.getMessage();
        String code = e.getErrorCode();
        if (e instanceof IllegalStateException) return new IllegalStateRuntimeException(text, code, e);
        if (e instanceof InvalidClientIDException) return new InvalidClientIDRuntimeException(text, code, e);
        if (e instanceof InvalidDestinationException) return new InvalidDestinationRuntimeException(text, code, e);
        if (e instanceof InvalidSelectorException) return new InvalidSelectorRuntimeException(text, code, e);
        if (e instanceof JMSSecurityException) return new JMSSecurityRuntimeException(text, code, e);
        if (e instanceof MessageFormatException) return new MessageFormatRuntimeException(text, code, e);
        if (e instanceof MessageNotWriteableException) return new MessageNotWriteableRuntimeException(text, code, e);
        if (e instanceof ResourceAllocationException) return new ResourceAllocationRuntimeException(text, code, e);
        if (e instanceof TransactionInProgressException)
            return new TransactionInProgressRuntimeException(text, code, e);
        if (e instanceof TransactionRolledBackException)
            return new TransactionRolledBackRuntimeException(text, code, e);
        return new JMSRuntimeException(text, code, e);
    }

    static JMSException linked(JMSException failure, Exception cause) {
        failure.setLinkedException(cause);
        failure.initCause(cause);
        return failure;
    }
}
