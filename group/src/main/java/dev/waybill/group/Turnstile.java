package dev.waybill.group;

import dev.waybill.protocol.Answers;
import java.util.ArrayDeque;

/** Keeps a conversation's verbs in order while one of them waits for the group. */
final class Turnstile {
    private static final int FULL_BYTES = 4 << 20;
    private static final int VERB_BYTES = 128;

    private record Held(Runnable verb, int bytes) {}

    private final Answers client;
    private final ArrayDeque<Held> held = new ArrayDeque<>(0);
    private long heldBytes;
    private boolean shut;
    private boolean draining;
    private boolean closed;

    Turnstile(Answers client) {
        this.client = client;
    }

    void pass(Runnable verb) {
        pass(verb, 0);
    }

    void pass(Runnable verb, int messageBytes) {
        if (closed) return;
        if (!shut && held.isEmpty()) {
            verb.run();
        } else {
            held.add(new Held(verb, VERB_BYTES + messageBytes));
            heldBytes += VERB_BYTES + messageBytes;
        }
    }

    /** For the rest of the verb that is being carried out, which may just have shut it. */
    void passFirst(Runnable rest) {
        if (closed) return;
        if (shut) held.addFirst(new Held(rest, 0));
        else rest.run();
    }

    /** Holds later verbs until {@link #open}. */
    void shut() {
        shut = true;
    }

    /** Finishes the verb that was waiting, which may shut it again, and goes on with those that were held. */
    void open(Runnable rest) {
        if (closed) return;
        shut = false;
        rest.run();
        if (draining || held.isEmpty()) return;
        draining = true;
        while (!shut && !held.isEmpty()) {
            Held next = held.remove();
            heldBytes -= next.bytes;
            next.verb.run();
        }
        draining = false;
        client.emptied();
    }

    void close() {
        closed = true;
        held.clear();
        heldBytes = 0;
    }

    boolean isShut() {
        return shut;
    }

    boolean isFull() {
        return heldBytes >= FULL_BYTES;
    }
}
