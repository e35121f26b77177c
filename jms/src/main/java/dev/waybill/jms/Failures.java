package dev.waybill.jms;

import dev.waybill.client.MqException;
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
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.TransactionRolledBackRuntimeException;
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

    private Failures() {}

    static JMSException of(MqException cause) {
        String text = cause.getMessage();
        String code = Integer.toString(cause.reason().code());
        JMSException failure = switch (cause.reason()) {
            case UNKNOWN_OBJECT_NAME, OBJECT_NAME_ERROR, Q_DELETED -> new InvalidDestinationException(text, code);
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

    static JMSException unsupported(String feature) {
        return new JMSException("Waybill does not support " + feature);
    }

    static JMSException noTopics() {
        return unsupported("topics");
    }

    static JMSException noAsynchronousSend() {
        return unsupported("asynchronous send");
    }

    static void checkNoDelay(long deliveryDelay) throws JMSException {
        if (deliveryDelay != 0) throw unsupported("delivery delay");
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
        if (e instanceof TransactionRolledBackException)
            return new TransactionRolledBackRuntimeException(text, code, e);
        return new JMSRuntimeException(text, code, e);
    }

    private static JMSException linked(JMSException failure, Exception cause) {
        failure.setLinkedException(cause);
        failure.initCause(cause);
        return failure;
    }
}
