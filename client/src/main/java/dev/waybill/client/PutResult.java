package dev.waybill.client;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;

/**
 * A put that was not refused.
 *
 * @param message what was sent, with its MsgId
 * @param outcome success or a warning
 */
public record PutResult(Message message, Outcome outcome) {
    public byte[] msgId() {
        return message.msgId();
    }
}
