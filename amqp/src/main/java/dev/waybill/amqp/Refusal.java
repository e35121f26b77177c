package dev.waybill.amqp;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.Map;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transactions.TransactionErrors;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.LinkError;

/** Why a frame, a link or a message is not taken, as AMQP says it. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;
    /** A peer may take frames of only 512 bytes. */
    private static final int MOST_CHARACTERS = 360;

    private static final Symbol REASON = Symbol.valueOf("reason");

    final transient ErrorCondition error;

    Refusal(Symbol condition, String description) {
        super(description, null, false, false);
        error = error(condition, description);
    }

    static ErrorCondition error(Symbol condition, String description) {
        return new ErrorCondition(condition, cut(description));
    }

    static ErrorCondition error(Outcome why) {
        return new ErrorCondition(
                conditionOf(why.reason()),
                cut(why.toString()),
                Map.of(REASON, why.reason().code()));
    }

    private static Symbol conditionOf(Reason reason) {
        return switch (reason) {
            case NOT_AUTHORIZED -> AmqpError.UNAUTHORIZED_ACCESS;
            case UNKNOWN_OBJECT_NAME, UNKNOWN_ALIAS_BASE_Q, UNKNOWN_REMOTE_Q_MGR, OBJECT_NAME_ERROR, NO_SUBSCRIPTION ->
                AmqpError.NOT_FOUND;
            case Q_DELETED -> AmqpError.RESOURCE_DELETED;
            case OBJECT_IN_USE, SUBSCRIPTION_IN_USE, SUB_ALREADY_EXISTS -> AmqpError.RESOURCE_LOCKED;
            case Q_FULL, Q_SPACE_NOT_AVAILABLE, STORAGE_NOT_AVAILABLE, SYNCPOINT_LIMIT_REACHED, HANDLE_NOT_AVAILABLE ->
                AmqpError.RESOURCE_LIMIT_EXCEEDED;
            case MSG_TOO_BIG_FOR_Q, MSG_TOO_BIG_FOR_Q_MGR, PROPERTIES_TOO_BIG -> LinkError.MESSAGE_SIZE_EXCEEDED;
            case SELECTOR_SYNTAX_ERROR, TOPIC_STRING_ERROR, SUB_NAME_ERROR -> AmqpError.INVALID_FIELD;
            case BACKED_OUT -> TransactionErrors.TRANSACTION_ROLLBACK;
            case OBJECT_DAMAGED, UNEXPECTED_ERROR -> AmqpError.INTERNAL_ERROR;
            default -> AmqpError.NOT_ALLOWED;
        };
    }

    private static String cut(String text) {
        return text.length() <= MOST_CHARACTERS ? text : text.substring(0, MOST_CHARACTERS);
    }
}
