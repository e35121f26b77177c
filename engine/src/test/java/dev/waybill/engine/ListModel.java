package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.selector.Selector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What one queue should do, written as plainly as possible: a list that every get scans. */
final class ListModel {
    static final class Entry {
        final Message message;
        final int priority;
        final long expiresAt;
        long order;
        int backouts;

        Entry(Message message, long nowMillis) {
            this.message = message;
            this.priority = message.priority();
            this.expiresAt = message.lifetimeMillis() < 0 ? Long.MAX_VALUE : nowMillis + message.lifetimeMillis();
        }

        @Override
        public String toString() {
            return message.text() + "/" + backouts;
        }
    }

    static final class Work {
        final List<Entry> puts = new ArrayList<>();
        final List<Entry> gets = new ArrayList<>();
    }

    /** A get. Its work is null outside syncpoint. */
    static final class Want {
        final Selector selector;
        final Work work;
        Entry got;

        Want(Selector selector, Work work) {
            this.selector = selector;
            this.work = work;
        }
    }

    private static final Comparator<Entry> ORDER =
            Comparator.<Entry>comparingInt(entry -> -entry.priority).thenComparingLong(entry -> entry.order);

    final List<Entry> queue = new ArrayList<>();
    final List<Want> waiting = new ArrayList<>();

    private long commits;
    private long nowMillis;

    List<Entry> matching(Selector selector) {
        return queue.stream()
                .filter(entry -> selector == null || selector.matches(entry.message))
                .toList();
    }

    void get(Want want, boolean wait) {
        List<Entry> matches = matching(want.selector);
        if (!matches.isEmpty()) give(want, matches.get(0));
        else if (wait) waiting.add(want);
    }

    void commit(Work work) {
        List<Entry> puts = List.copyOf(work.puts);
        for (Entry put : puts) put.order = commits++;
        end(work, puts);
    }

    void backout(Work work) {
        List<Entry> gets = List.copyOf(work.gets);
        for (Entry got : gets) got.backouts++;
        end(work, gets);
    }

    /** Uncommitted gets return uncounted, and all that is not persistent is lost. */
    void crash(List<Work> works) {
        waiting.clear();
        for (Work work : works) end(work, List.copyOf(work.gets));
        queue.removeIf(entry -> !entry.message.isPersistent());
    }

    void setTime(long millis) {
        nowMillis = millis;
        queue.removeIf(entry -> entry.expiresAt <= nowMillis);
    }

    private void end(Work work, List<Entry> appearing) {
        work.puts.clear();
        work.gets.clear();
        queue.addAll(appearing);
        queue.sort(ORDER);
        setTime(nowMillis);
        for (Entry entry : List.copyOf(queue)) {
            waiting.stream()
                    .filter(want -> want.selector == null || want.selector.matches(entry.message))
                    .findFirst()
                    .ifPresent(want -> give(want, entry));
        }
    }

    private void give(Want want, Entry entry) {
        queue.remove(entry);
        waiting.remove(want);
        want.got = entry;
        if (want.work != null) want.work.gets.add(entry);
    }
}
