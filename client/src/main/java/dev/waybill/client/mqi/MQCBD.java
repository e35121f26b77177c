package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQCBDO_NONE;
import static dev.waybill.protocol.Mqi.MQCBT_EVENT_HANDLER;
import static dev.waybill.protocol.Mqi.MQCBT_MESSAGE_CONSUMER;

import dev.waybill.client.MqException;

/**
 * Describes a callback.
 *
 * @param callbackType MQCBT_MESSAGE_CONSUMER or MQCBT_EVENT_HANDLER
 * @param options {@code MQCBDO_} bits, which ask for calls besides those for messages and events
 */
public record MQCBD(int callbackType, int options, Callback callbackFunction) {
    /** It may use the connection. If it throws, consumption stops and the event handler is told 2486. */
    @FunctionalInterface
    public interface Callback {
        void call(Hconn hconn, MQMD md, MQGMO gmo, byte[] data, MQCBC context) throws MqException;
    }

    public static MQCBD consumer(Callback callback) {
        return new MQCBD(MQCBT_MESSAGE_CONSUMER, MQCBDO_NONE, callback);
    }

    public static MQCBD eventHandler(Callback callback) {
        return new MQCBD(MQCBT_EVENT_HANDLER, MQCBDO_NONE, callback);
    }
}
