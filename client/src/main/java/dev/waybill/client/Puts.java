package dev.waybill.client;

import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Verbs;

/** What all kinds of put have in common. The caller holds the channel's lock. */
final class Puts {
    private Puts() {}

    static PutResult put(Target target, Message message, int options) throws MqException {
        Conversation conversation = target.conversation;
        boolean shared = target.isShared();
        Message sent = identified(target, message, options);
        boolean syncpoint = (options & Mqi.MQPMO_SYNCPOINT) != 0;
        if (syncpoint) {
            conversation.receipts.payUp();
            conversation.expectedReply.put(sent);
        }
        if ((options & Mqi.MQPMO_ASYNC_RESPONSE) != 0) {
            if (syncpoint) conversation.work.put(sent, shared);
            else conversation.unconfirmedPuts |= !isTransitory(sent);
            write(target, Verbs.NO_ANSWER, options, sent);
            conversation.link().send(syncpoint ? Urgency.LATER : Urgency.SOON);
            return new PutResult(sent, Outcome.OK);
        }
        Call call = syncpoint
                ? conversation.repeat(number -> write(target, number, options, sent))
                : once(target, options, sent);
        MqException.check(call.outcome);
        if (syncpoint) conversation.work.put(sent, shared);
        if (syncpoint && conversation.isStale(call)) conversation.work.cutOff();
        return new PutResult(sent, call.outcome);
    }

    static PendingPut start(Target target, Message message, int options) throws MqException {
        Message sent = identified(target, message, options);
        Call call = target.conversation.newCall();
        write(target, call.number, options, sent);
        target.conversation.link().send(Urgency.SOON);
        return new PendingPut(target.conversation, call, sent);
    }

    private static Message identified(Target target, Message message, int options) throws MqException {
        ClientChannel channel = target.conversation.channel;
        channel.checkLength(message);
        target.conversation.putting(message);
        return (options & Mqi.MQPMO_NEW_MSG_ID) != 0 || Ids.isNone(message.msgId())
                ? message.withMsgId(channel.newMsgId())
                : message;
    }

    /** Sends the put again only when it is certain that it did not happen. */
    private static Call once(Target target, int options, Message sent) throws MqException {
        Conversation conversation = target.conversation;
        while (true) {
            // A long message is certain not to have been put until its last frame has gone.
            if (isLong(sent) && !sendAhead(conversation, sent)) {
                conversation.awaitService();
                continue;
            }
            Call call = conversation.doubts.attempt(isTransitory(sent), target.isShared(), next -> {
                target.write(next.number, options, isLong(sent) ? Message.SENT_AHEAD : sent);
                conversation.finish(next);
            });
            if (call != null && !conversation.channel.ridesOut(call.outcome)) return call;
            conversation.awaitService();
        }
    }

    private static void write(Target target, int call, int options, Message sent) {
        if (!isLong(sent)) target.write(call, options, sent);
        else if (sendAhead(target.conversation, sent)) target.write(call, options, Message.SENT_AHEAD);
    }

    /** Returns false if the conversation was cut off meanwhile. Each write lets go of the lock, and so lets others in. */
    private static boolean sendAhead(Conversation conversation, Message message) {
        byte[] bytes = message.encoded();
        Call room = conversation.newCall();
        conversation.verbs.reserve(room.number, bytes.length);
        conversation.finish(room);
        for (int at = 0; at < bytes.length && isCurrent(conversation, room); at += Limits.PIECE_BYTES) {
            conversation.verbs.piece(bytes.length, at, bytes, at, Math.min(Limits.PIECE_BYTES, bytes.length - at));
            conversation.link().send(Urgency.LATER);
        }
        return isCurrent(conversation, room);
    }

    private static boolean isCurrent(Conversation conversation, Call call) {
        return conversation.isUsable() && !conversation.isStale(call);
    }

    private static boolean isLong(Message message) {
        return message.length() > Limits.MAX_WHOLE_BYTES;
    }

    private static boolean isTransitory(Message message) {
        return message.persistence() == Persistence.NOT_PERSISTENT;
    }
}
