package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQRO_COD;

import dev.waybill.protocol.Message;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message that a get has found. Unless it was a browse, no other get can find the message until it is released. */
final class Claim {
    final LocalQueue queue;
    final long position;
    final int length;
    final long expiresAtMillis;
    int examined;

    /** Set while it is delayed, since its release is then its arrival. */
    boolean unseen;

    /** The whole message, its header alone, or null before anything has been read. */
    @Nullable
    Message message;

    Claim(LocalQueue queue, long position, int length, long expiresAtMillis) {
        this.queue = queue;
        this.position = position;
        this.length = length;
        this.expiresAtMillis = expiresAtMillis;
    }

    boolean isPersistent() {
        return Position.isPersistent(position);
    }

    @Nullable
    Message whole() {
        return message != null && message.encoded().length == length ? message : null;
    }

    /** A release needs the header, to index the message again and to find its waiter. */
    void dropBody() {
        if (message != null
                && message.bodyLength() > 2 * message.headerLength()
                && !Reports.wantsData(message, MQRO_COD)) {
            message = Message.wrap(Arrays.copyOf(message.encoded(), message.headerLength()));
        }
    }

    /** Reads the messages, or their headers. One that is damaged is left as it was, and whoever meets it is told. */
    static void load(List<Claim> claims, boolean headersOnly, Runnable then) {
        if (claims.isEmpty()) {
            then.run();
            return;
        }
        long[] positions = claims.stream().mapToLong(claim -> claim.position).toArray();
        claims.get(0).queue.context.bodies().read(positions, headersOnly, read -> {
            int count = read.messages().size();
            for (int i = 0; i < count; i++)
                claims.get(i).message = read.messages().get(i);
            load(claims.subList(Math.min(count + 1, claims.size()), claims.size()), headersOnly, then);
        });
    }
}
