package dev.waybill.client;

import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;

/** What put and put1 have in common. The caller holds the channel's lock. */
final class Puts {
    @FunctionalInterface
    interface Verb {
        void write(int call, Message message);
    }

    private Puts() {}

    static PutResult put(Conversation conversation, Message message, int options, Verb verb) throws MqException {
        conversation.channel.checkLength(message);
        Message sent = (options & Mqi.MQPMO_NEW_MSG_ID) != 0 || Ids.isNone(message.msgId())
                ? message.withMsgId(conversation.channel.newMsgId())
                : message;
        if ((options & Mqi.MQPMO_ASYNC_RESPONSE) != 0) {
            verb.write(Verbs.NO_ANSWER, sent);
            conversation.channel.send((options & Mqi.MQPMO_SYNCPOINT) != 0 ? Urgency.LATER : Urgency.SOON);
            return new PutResult(sent, Outcome.OK);
        }
        Conversation.Call call = conversation.newCall();
        verb.write(call.number, sent);
        Outcome outcome = conversation.finish(call);
        MqException.check(outcome);
        return new PutResult(sent, outcome);
    }
}
