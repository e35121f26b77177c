package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQEI_UNLIMITED;
import static dev.waybill.protocol.Mqi.MQMT_REPORT;
import static dev.waybill.protocol.Mqi.MQRO_COA;
import static dev.waybill.protocol.Mqi.MQRO_COD;
import static dev.waybill.protocol.Mqi.MQRO_DISCARD_MSG;
import static dev.waybill.protocol.Mqi.MQRO_EXCEPTION;
import static dev.waybill.protocol.Mqi.MQRO_EXPIRATION;
import static dev.waybill.protocol.Mqi.MQRO_NAN;
import static dev.waybill.protocol.Mqi.MQRO_PAN;
import static dev.waybill.protocol.Mqi.MQRO_PASS_CORREL_ID;
import static dev.waybill.protocol.Mqi.MQRO_PASS_DISCARD_AND_EXPIRY;
import static dev.waybill.protocol.Mqi.MQRO_PASS_MSG_ID;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import java.util.List;

/** Makes the report messages that a message's {@code MQRO_} options ask for. */
final class Reports {
    private static final int KINDS = MQRO_COA | MQRO_COD | MQRO_EXPIRATION | MQRO_EXCEPTION | MQRO_PAN | MQRO_NAN;
    private static final int SOME_DATA_BYTES = 100;

    private static final List<Field<?>> INHERITED = List.of(
            Field.FORMAT,
            Field.ENCODING,
            Field.CODED_CHAR_SET_ID,
            Field.USER_IDENTIFIER,
            Field.ACCOUNTING_TOKEN,
            Field.APPL_IDENTITY_DATA,
            Field.GROUP_ID,
            Field.MSG_SEQ_NUMBER,
            Field.OFFSET,
            Field.MSG_FLAGS);

    private Reports() {}

    static boolean wantsAny(Message message) {
        return (message.report() & KINDS) != 0;
    }

    /** In each kind, the next bit asks for some of the data, and the one after it for all. */
    static boolean wantsData(Message message, int kind) {
        return (message.report() & kind << 1) != 0;
    }

    /** @param original its header alone will do, unless it {@link #wantsData} */
    static Message of(Message original, int kind, int feedback, MessageBuilder report, long nowMillis) {
        int options = original.report();
        int present = original.encoded().length - original.headerLength();
        int wanted = (options & kind << 2) != 0
                ? present
                : wantsData(original, kind) ? Math.min(present, SOME_DATA_BYTES) : 0;
        report.set(Field.MSG_TYPE, MQMT_REPORT)
                .set(Field.FEEDBACK, feedback)
                .set(Field.ORIGINAL_LENGTH, original.bodyLength())
                .body(original.encoded(), original.headerLength(), wanted);
        if ((options & MQRO_PASS_MSG_ID) != 0) report.msgId(original.msgId());
        if ((options & MQRO_PASS_CORREL_ID) == 0) report.correlId(original.msgId());
        else report.copy(Field.CORREL_ID, original).copy(Field.JMS_CORRELATION_ID, original);
        for (Field<?> field : INHERITED) report.copy(field, original);
        if (wanted == original.bodyLength()) report.copy(Field.JMS_BODY, original);
        if (wantsData(original, kind)) original.properties().forEach(report::property);
        if ((options & MQRO_PASS_DISCARD_AND_EXPIRY) != 0) {
            report.report(options & MQRO_DISCARD_MSG)
                    .lifetimeMillis(kind == MQRO_EXPIRATION ? 60_000 : remainingMillis(original, nowMillis));
        }
        Message built = report.build();
        built.accept(nowMillis, original.priority(), original.isPersistent());
        return built;
    }

    static long remainingMillis(Message message, long nowMillis) {
        return message.expiresAtMillis() == Long.MAX_VALUE
                ? MQEI_UNLIMITED
                : Math.max(1, message.expiresAtMillis() - nowMillis);
    }
}
