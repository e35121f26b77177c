package dev.waybill.http.console;

import dev.waybill.http.Conversation;
import dev.waybill.http.Refusal;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32C;

/** Names one message on a queue. Messages may share a MsgId, so a checksum of its header and first bytes goes with it. */
record MessageKey(String msgId, String checksum) {
    /** Enough for a dead letter's header and a line of its text. */
    static final int BODY_BYTES = 512;

    /** The message may have been cut short, but not below {@link #BODY_BYTES}. */
    static MessageKey of(Message message) {
        CRC32C sum = new CRC32C();
        // Past the two lengths, of which the body's changes when it is cut.
        int start = 2 * Integer.BYTES;
        sum.update(
                message.encoded(), start, message.headerLength() - start + Math.min(BODY_BYTES, message.bodyLength()));
        return new MessageKey(Ids.toText(message.msgId()), Long.toHexString(sum.getValue()));
    }

    static MessageKey parse(String text) {
        String[] parts = text.split("-", 2);
        if (parts.length != 2 || Ids.fromText(parts[0]) == null)
            throw Refusal.badRequest("the key is not one that a browse gave");
        return new MessageKey(parts[0], parts[1]);
    }

    /** Browses on until the message is under the cursor. */
    CompletableFuture<Delivery> find(Conversation conversation, int handle, int options, int bufferLength) {
        GetOptions next = new GetOptions(Mqi.MQGMO_BROWSE_NEXT | options, 0, msgId, null, "", bufferLength);
        return conversation.get(handle, next).thenCompose(found -> {
            Delivery delivery = found.orElseThrow(() -> new Refusal(
                    Reason.NO_MSG_AVAILABLE.because("the message has gone, or an application is working on it")));
            return of(delivery.message()).equals(this)
                    ? CompletableFuture.completedFuture(delivery)
                    : find(conversation, handle, options, bufferLength);
        });
    }

    @Override
    public String toString() {
        return msgId + "-" + checksum;
    }
}
