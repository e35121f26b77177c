package dev.waybill.client;

import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Verbs;

/** What put and put1 have in common. The caller holds the channel's lock. */
final class Puts {
    @FunctionalInterface
    interface Verb {
        void write(int call, Message message);
    }

    private Puts() {}

    static PutResult put(Conversation conversation, boolean shared, Message message, int options, Verb verb)
            throws MqException {
        conversation.channel.checkLength(message);
        Message sent = (options & Mqi.MQPMO_NEW_MSG_ID) != 0 || Ids.isNone(message.msgId())
                ? message.withMsgId(conversation.channel.newMsgId())
                : message;
        boolean syncpoint = (options & Mqi.MQPMO_SYNCPOINT) != 0;
        if (syncpoint) {
            conversation.receipts.payUp();
            conversation.expectedReply.put(sent);
        }
        boolean transitory = sent.persistence() == Persistence.NOT_PERSISTENT;
        if ((options & Mqi.MQPMO_ASYNC_RESPONSE) != 0) {
            if (syncpoint) conversation.work.put(sent, shared);
            else conversation.unconfirmedPuts |= !transitory;
            verb.write(Verbs.NO_ANSWER, sent);
            conversation.link().send(syncpoint ? Urgency.LATER : Urgency.SOON);
            return new PutResult(sent, Outcome.OK);
        }
        Call call = syncpoint
                ? conversation.repeat(number -> verb.write(number, sent))
                : once(conversation, sent, transitory, shared, verb);
        MqException.check(call.outcome);
        if (syncpoint) conversation.work.put(sent, shared);
        if (syncpoint && conversation.isStale(call)) conversation.work.cutOff();
        return new PutResult(sent, call.outcome);
    }

    /** Sends the put again only when it is certain that it did not happen. */
    private static Call once(Conversation conversation, Message sent, boolean transitory, boolean shared, Verb verb)
            throws MqException {
        while (true) {
            Call call = conversation.doubts.attempt(transitory, shared, next -> {
                verb.write(next.number, sent);
                conversation.finish(next);
            });
            if (call != null && !conversation.channel.ridesOut(call.outcome)) return call;
            conversation.awaitService();
        }
    }
}
