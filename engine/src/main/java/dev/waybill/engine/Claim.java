package dev.waybill.engine;

import dev.waybill.protocol.Message;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A message that a get has found. Unless it was a browse, no other get can find the message until it is released. */
final class Claim {
    final LocalQueue queue;
    final long position;
    final int length;
    final long expiresAtMillis;
    int examined;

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
        if (message != null && message.bodyLength() > 2 * message.headerLength()) {
            message = Message.wrap(Arrays.copyOf(message.encoded(), message.headerLength()));
        }
    }
}
