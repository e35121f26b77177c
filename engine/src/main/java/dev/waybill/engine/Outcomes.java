package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Forgotten;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The last call that each conversation committed, so that a client which lost the answer can ask for it. Each new
 * connection of a conversation has a higher epoch and shuts out the earlier ones, so no delayed call can contradict it.
 */
final class Outcomes {
    private static final int NEVER = Integer.MAX_VALUE;

    static final class Entry {
        final long id;

        /** Lasting, if {@code logged}. */
        private int loggedEpoch;

        private int loggedCall = Verbs.NO_ANSWER;
        private boolean logged;

        /** The last call that committed in this run, persistent or not, and the epochs that this run has seen. */
        int committedCall = Verbs.NO_ANSWER;

        /** Backouts that are with the log, of any epoch, and the gets that must not pass the messages which they return. */
        int backouts;

        final List<Runnable> afterBackouts = new ArrayList<>(0);

        private int firstEpoch = NEVER;
        private int epoch;
        private @Nullable Conversation current;
        private Schedule.@Nullable Timer expiry;

        private Entry(long id) {
            this.id = id;
        }
    }

    private final Context context;
    private final Long2ObjectOpenHashMap<Entry> entries = new Long2ObjectOpenHashMap<>();

    Outcomes(Context context) {
        this.context = context;
    }

    /** Returns null if the conversation has since begun again elsewhere. Otherwise its earlier self is ended. */
    @Nullable
    Entry admit(long id, int epoch) {
        Entry entry = entry(id);
        if (epoch < Math.max(entry.epoch, entry.loggedEpoch)) return null;
        if (entry.current != null) entry.current.supersede();
        if (entry.expiry != null) context.schedule().cancel(entry.expiry);
        entry.expiry = null;
        entry.epoch = epoch;
        entry.firstEpoch = Math.min(entry.firstEpoch, epoch);
        return entry;
    }

    void attach(Entry entry, Conversation conversation) {
        entry.current = conversation;
    }

    /** The client may come back to ask. */
    void lost(Entry entry, @Nullable Conversation conversation) {
        if (entry.current != conversation) return;
        entry.current = null;
        entry.expiry = context.schedule().after(Limits.OUTCOME_MILLIS, () -> ended(entry, null));
    }

    /** The client will not ask. Nothing of the conversation's may still be with the log. */
    void ended(Entry entry, @Nullable Conversation conversation) {
        if (entry.current != conversation) return;
        entry.current = null;
        if (entry.logged) context.pipeline().submit(new Forgotten(entry.id), false, () -> {});
        else entries.remove(entry.id);
    }

    /** Starts the clock on what earlier runs left. */
    void start() {
        entries.values().forEach(entry -> lost(entry, null));
    }

    /** Answers as {@link Verbs#resolve} says. */
    void resolve(Entry entry, int epoch, int call, Consumer<Outcome> answer) {
        afterLoggingEpoch(entry, () -> {
            if (call == entry.loggedCall || call == entry.committedCall) answer.accept(Outcome.OK);
            else answer.accept((entry.firstEpoch <= epoch ? Reason.BACKED_OUT : Reason.CALL_INTERRUPTED).because(""));
        });
    }

    /** Runs the task once no call of this epoch can commit any more. */
    void shutOut(Standing call, Runnable then) {
        Entry entry = entry(call.conversation());
        if (entry.epoch <= call.epoch()) {
            if (entry.current != null) entry.current.supersede();
            entry.epoch = call.epoch() + 1;
        }
        if (entry.expiry == null) lost(entry, null);
        afterLoggingEpoch(entry, then);
    }

    /** So that what is then said stays true through a change of owner. */
    private void afterLoggingEpoch(Entry entry, Runnable then) {
        context.pipeline().submit(new Standing(entry.id, entry.epoch, Verbs.NO_ANSWER), true, then);
    }

    void apply(Standing standing) {
        Entry entry = entry(standing.conversation());
        entry.logged = true;
        entry.loggedEpoch = Math.max(entry.loggedEpoch, standing.epoch());
        if (standing.call() != Verbs.NO_ANSWER) entry.loggedCall = standing.call();
    }

    void apply(Forgotten forgotten) {
        Entry entry = entry(forgotten.conversation());
        entry.logged = false;
        entry.expiry = null;
        if (entry.current == null) entries.remove(entry.id);
    }

    void describe(List<LogRecord> records) {
        for (Entry entry : entries.values()) {
            if (entry.logged) records.add(new Standing(entry.id, entry.loggedEpoch, entry.loggedCall));
        }
    }

    int size() {
        return entries.size();
    }

    private Entry entry(long id) {
        return entries.computeIfAbsent(id, Entry::new);
    }
}
