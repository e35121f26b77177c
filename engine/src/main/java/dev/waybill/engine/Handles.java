package dev.waybill.engine;

import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A conversation's open queues. A handle whose unanswered open failed tries again at each use, as does one to a temporary queue that has been made anew. */
final class Handles {
    private static final Outcome NO_HANDLE = Reason.HOBJ_ERROR.because("the queue is not open; open it first");

    private final Conversation conversation;
    private final Catalog catalog;
    private final Int2ObjectOpenHashMap<Handle> open = new Int2ObjectOpenHashMap<>(4);
    private final Int2ObjectOpenHashMap<Supplier<Outcome>> unopened = new Int2ObjectOpenHashMap<>(0);
    private Outcome whyNot = NO_HANDLE;

    Handles(Conversation conversation, Catalog catalog) {
        this.conversation = conversation;
        this.catalog = catalog;
    }

    static Outcome deleted(LocalQueue queue) {
        return Reason.Q_DELETED.because(queue.name() + " has been deleted");
    }

    List<Handle> all() {
        return List.copyOf(open.values());
    }

    void open(int call, int number, String name, int options, String selector) {
        Supplier<Outcome> attempt = () -> tryOpen(number, name, options, selector);
        Outcome outcome = attempt.get();
        if (outcome.failed()) refuse(call, number, outcome, attempt);
        else if (call != Verbs.NO_ANSWER)
            conversation.answers.opened(
                    call, new Opened(open.get(number).queue.openers.promise(), false));
    }

    void refuse(int call, int number, Outcome why) {
        refuse(call, number, why, () -> why);
    }

    /** Whether one more can be opened under this number. */
    Outcome roomFor(int number) {
        if (open.containsKey(number)) throw new MalformedException("handle " + number + " is open already");
        return room();
    }

    Outcome room() {
        if (conversation.mustStop()) return Engine.QUIESCING;
        int limit = conversation.quota().maxHandles();
        return open.size() < limit
                ? Outcome.OK
                : Reason.HANDLE_NOT_AVAILABLE.because(
                        "the conversation has reached MAXHANDS, " + limit + " open queues; close some");
    }

    Outcome tryOpen(int number, String name, int options, String text) {
        Outcome room = roomFor(number);
        if (room.failed()) return room;
        LocalQueue queue = catalog.queue(name);
        return queue == null ? catalog.unknown(name) : tryOpen(number, queue, options, text);
    }

    Outcome tryOpen(int number, LocalQueue queue, int options, String text) {
        if (open.containsKey(number)) return NO_HANDLE;
        @Nullable Selector selector;
        try {
            selector = Selector.parseOrNull(text);
        } catch (InvalidSelector e) {
            return Reason.SELECTOR_SYNTAX_ERROR.because(String.valueOf(e.getMessage()));
        }
        Outcome outcome = queue.openers.open(options);
        if (outcome.failed()) return outcome;
        if (queue.openers.isExclusive()) catalog.withdrawPromise(queue);
        open.put(number, new Handle(conversation, number, queue, options, selector));
        if (!unopened.isEmpty()) unopened.remove(number);
        return outcome;
    }

    /** Even if its queue has been deleted. */
    @Nullable
    Handle get(int number) {
        return open.get(number);
    }

    /** Null if it cannot be used, and {@link #whyNot} then says why. */
    @Nullable
    Handle usable(int number) {
        Handle handle = open.get(number);
        if (handle != null && !handle.queue.deleted) return handle;
        if (handle == null) {
            whyNot = unopened.getOrDefault(number, () -> NO_HANDLE).get();
        } else {
            LocalQueue anew = catalog.queue(handle.queue.name());
            whyNot = deleted(handle.queue);
            if (anew == null || !anew.isTemporary() || !handle.loans.isEmpty()) return null;
            close(number);
            whyNot = tryOpen(number, anew, handle.options, handle.selectorText());
        }
        return whyNot.failed() ? null : open.get(number);
    }

    Outcome whyNot() {
        return whyNot;
    }

    void close(int number) {
        Handle handle = open.remove(number);
        if (handle != null) handle.close();
        else unopened.remove(number);
    }

    void closeAll() {
        List<Handle> closing = all();
        open.clear();
        closing.forEach(Handle::close);
    }

    private void refuse(int call, int number, Outcome why, Supplier<Outcome> again) {
        if (call != Verbs.NO_ANSWER) conversation.answers.done(call, why);
        else if (unopened.size() < conversation.quota().maxHandles()) unopened.put(number, again);
    }
}
