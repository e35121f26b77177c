package dev.waybill.client;

import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Verbs;
import org.jspecify.annotations.Nullable;

/** How a handle is opened, the first time and after each reconnection. */
sealed interface Opening {
    /** What to call the object in a message. */
    String name();

    /** If it asks for no answer, it says what the first open came to. */
    void write(Conversation conversation, int call, int handle, @Nullable Opened expected);

    /** How to open the same object again. */
    Opening after(Opened opened);

    /** Whether someone else may be waiting for the close. */
    boolean mayBeExclusive(Opened opened);

    record OfQueue(String name, String dynamicName, int options, String selector) implements Opening {
        private static final int INPUT = Mqi.MQOO_INPUT_AS_Q_DEF | Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_INPUT_EXCLUSIVE;

        OfQueue(String name, int options, String selector) {
            this(name, "", options, selector);
        }

        @Override
        public void write(Conversation conversation, int call, int handle, @Nullable Opened expected) {
            if (!dynamicName.isEmpty()) {
                conversation.verbs.operate(call, handle, new Operation.OpenModel(name, dynamicName, options, selector));
                return;
            }
            int expectation = expected == null || !conversation.isInGroup()
                    ? 0
                    : expected.shared() ? Verbs.WAS_SHARED : Verbs.WAS_PRIVATE;
            conversation.verbs.open(call, handle, name, options | expectation, selector);
        }

        /** A temporary queue went with the connection, and is made again under its name. */
        @Override
        public Opening after(Opened opened) {
            if (opened.temporary()) return new OfQueue(name, opened.dynamicName(), options, selector);
            return new OfQueue(opened.dynamicName().isEmpty() ? name : opened.dynamicName(), options, selector);
        }

        @Override
        public boolean mayBeExclusive(Opened opened) {
            return opened.temporary() || (!opened.repeatable() && (options & INPUT) != 0);
        }
    }

    record OfSubscription(Operation.Subscribe request) implements Opening {
        @Override
        public String name() {
            return request.name().isEmpty()
                    ? "the subscription to " + request.topic().string()
                    : request.name();
        }

        @Override
        public void write(Conversation conversation, int call, int handle, @Nullable Opened expected) {
            conversation.verbs.operate(call, handle, request);
        }

        /** A durable one that has been deleted meanwhile must not come back empty, as though nothing had been missed. */
        @Override
        public Opening after(Opened opened) {
            int kept = request.options() & ~(Mqi.MQSO_CREATE | Mqi.MQSO_ALTER);
            int again = Mqi.MQSO_RESUME
                    | Mqi.MQSO_NEW_PUBLICATIONS_ONLY
                    | (request.has(Mqi.MQSO_DURABLE) ? 0 : Mqi.MQSO_CREATE);
            return new OfSubscription(request.withOptions(kept | again));
        }

        @Override
        public boolean mayBeExclusive(Opened opened) {
            return true;
        }
    }
}
