package dev.waybill.engine;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Reason;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each application has done since the start. A connection that ends is added to its application's totals. */
public final class Accounting {
    /** The system property with which the benchmark of accounting's cost starts its baseline. */
    public static final String BASELINE = "waybill.benchmark.unmetered";

    private static final boolean UNMETERED = Boolean.getBoolean(BASELINE);
    private static final int MOST_APPLICATIONS = 256;

    private static final class Application {
        final Ledger ledger = new Ledger();
        final Streaks streaks = new Streaks();

        void add(Ledger theirs, Streaks found) {
            ledger.add(theirs);
            streaks.add(found);
        }
    }

    /** One connection's, which all its conversations share. */
    public final class Account {
        final Ledger ledger = new Ledger();
        final Streaks streaks = new Streaks();
        final Set<Meter> meters = new HashSet<>(2);
        long messages;
        boolean worked;
        boolean traced;
        boolean byRequest;

        /** Whether a conversation was lost, and not ended. */
        boolean broken;

        private final Caller caller;
        private final long number = ++lastNumber;

        private Account(Caller caller) {
            this.caller = caller;
        }

        /** As {@link Agents#begin}. */
        public @Nullable Party begin(long id, int epoch, Answers answers) {
            if (UNMETERED) return agents.begin(caller, id, epoch, answers);
            Meter meter = new Meter(this, agents, clock, answers);
            Party party = agents.begin(caller, id, epoch, meter.answers);
            if (party == null) return null;
            meters.add(meter);
            return new MeteredParty(party, meter);
        }

        Rivals.Rival compete(String queue) {
            return rivals.computeIfAbsent(queue, first -> new Rivals(queue, () -> rivals.remove(queue)))
                    .join(streaks);
        }

        /** From now on every call is timed, and the client is told by {@link Answers#timed}. */
        public void trace() {
            traced = true;
        }

        /** Its connections and handles are its front door's doing, so they are no habit of the application's. */
        public void byRequest() {
            byRequest = true;
        }

        /** Call this after its conversations have ended. */
        public void end() {
            if (!open.remove(this)) return;
            Tally disconnects = Ledger.tally(ledger.of(""), Tally.Verb.DISC);
            if (broken) disconnects.failed(Reason.CONNECTION_BROKEN);
            else disconnects.succeeded();
            Application application = applicationIn(ended, caller.application());
            application.add(ledger, streaks);
            if (!byRequest && (!worked || (messages > 0 && messages <= 2)))
                application.streaks.repeat(
                        worked ? Habit.CONNECT_PER_MESSAGE : Habit.IDLE_CONNECT, "", 1, agents.nowMillis());
        }
    }

    private final Agents agents;
    private final LongSupplier clock;
    private final Set<Account> open = new LinkedHashSet<>();
    private final Map<String, Application> ended = new HashMap<>();
    private final Map<String, Rivals> rivals = new HashMap<>();
    private long lastNumber;

    /** The clock gives nanoseconds. The engine's own stands still within a turn. */
    public Accounting(Agents agents, LongSupplier clock) {
        this.agents = agents;
        this.clock = clock;
    }

    public Account connect(Caller caller) {
        Account account = new Account(caller);
        Ledger.tally(account.ledger.of(""), Tally.Verb.CONNECT).succeeded();
        open.add(account);
        return account;
    }

    /** A row for each application, queue and verb: since the start, or else in this interval. */
    public Stream<Map<String, Object>> byApplication(boolean sinceStart) {
        return all().entrySet().stream()
                .flatMap(each -> each.getValue().ledger.rows(Map.of("APPLTAG", each.getKey()), sinceStart));
    }

    public void endInterval() {
        ended.values().forEach(application -> application.ledger.endInterval());
        open.forEach(account -> account.ledger.endInterval());
    }

    /** Likewise for each connection that is open. */
    public Stream<Map<String, Object>> byConnection() {
        return open.stream()
                .flatMap(account -> account.ledger.rows(
                        Map.of(
                                "APPLTAG",
                                account.caller.application(),
                                "SOCKET",
                                account.number,
                                "CONNAME",
                                account.caller.address()),
                        true));
    }

    public Stream<Map<String, Object>> findings() {
        rivals.values().forEach(Rivals::judge);
        for (Account account : open) account.meters.forEach(Meter::judgeUnitOfWork);
        return all().entrySet().stream().flatMap(each -> each.getValue().streaks.findings(each.getKey()));
    }

    private Map<String, Application> all() {
        Map<String, Application> all = new TreeMap<>();
        ended.forEach((name, past) ->
                all.computeIfAbsent(name, first -> new Application()).add(past.ledger, past.streaks));
        for (Account account : open)
            applicationIn(all, account.caller.application()).add(account.ledger, account.streaks);
        return all;
    }

    private static Application applicationIn(Map<String, Application> known, String name) {
        return entryFor(known, name, Application::new);
    }

    static <T> T entryFor(Map<String, T> known, String application, Supplier<T> fresh) {
        return known.computeIfAbsent(
                known.size() < MOST_APPLICATIONS || known.containsKey(application) ? application : Ledger.OTHERS,
                first -> fresh.get());
    }
}
