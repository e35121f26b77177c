package dev.waybill.engine;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Sets one conversation's answers against its calls, in its connection's account. {@link MeteredParty} tells it of the calls. */
final class Meter {
    private static final long LONG_UNIT_MILLIS = 10_000;
    private static final long SHORT_WAIT_MILLIS = 500;
    private static final int LONG_SCAN = 50;

    /** A read-ahead that runs dry ends in a get with no wait, so one or two prove nothing. */
    private static final int INNOCENT_EMPTIES = 2;

    final Answers answers = new Listener();
    final MeteredTarget none;

    private final Accounting.Account account;
    private final Agents agents;
    private final LongSupplier clock;
    private final Answers client;
    private final Int2ObjectOpenHashMap<MeteredTarget> handles = new Int2ObjectOpenHashMap<>(2);
    private final Int2ObjectOpenHashMap<MeteredCall> waiting = new Int2ObjectOpenHashMap<>(2);
    private @Nullable MeteredCall current;
    private @Nullable MeteredCall spare;
    private int lastHandle;
    private MeteredTarget last;
    private boolean anyMessage;
    private @Nullable Reason refusal;
    private int empties;
    private long unitSinceMillis;
    private String unitQueue = "";
    private boolean unitShared;

    Meter(Accounting.Account account, Agents agents, LongSupplier clock, Answers client) {
        this.account = account;
        this.agents = agents;
        this.clock = clock;
        this.client = client;
        this.none = new MeteredTarget("", "", account.ledger.of(""));
        this.last = none;
    }

    MeteredTarget named(String name, String selector) {
        MeteredTarget target = new MeteredTarget(name, selector, account.ledger.of(name));
        Definition queue = agents.inGroup ? agents.objects.find(ObjectType.QLOCAL, name) : null;
        target.shared = agents.inGroup && (queue == null || queue.isSharedQueue());
        target.persistent = queue == null || queue.is("DEFPSIST", "YES");
        return target;
    }

    MeteredTarget opening(int handle, String name, String selector) {
        MeteredTarget target = named(name, selector);
        handles.put(handle, target);
        lastHandle = handle;
        last = target;
        return target;
    }

    MeteredTarget of(int handle) {
        if (handle != lastHandle) {
            lastHandle = handle;
            last = handles.getOrDefault(handle, none);
        }
        return last;
    }

    private static void withdraw(MeteredTarget target) {
        if (target.rival != null) target.rival.leave();
        target.rival = null;
    }

    private MeteredTarget forget(int handle) {
        if (handle == lastHandle) last = none;
        return Objects.requireNonNullElse(handles.remove(handle), none);
    }

    /** A consumer with a selector is made for one reply by design. */
    MeteredTarget closing(int handle) {
        MeteredTarget target = forget(handle);
        withdraw(target);
        endBorrow(target);
        if (target != none && !account.byRequest && target.messages == 1 && target.selector.isBlank())
            repeat(Habit.OPEN_PER_MESSAGE, target, 1);
        return target;
    }

    /** {@link #made} must follow, once the verb has returned. */
    MeteredCall calling(int number, Tally.Verb verb, MeteredTarget target) {
        MeteredCall call = spare != null ? spare : new MeteredCall(target, target.tally(verb));
        spare = null;
        // A stream of puts changes none of these, and storing a reference is not free.
        if (call.target != target || call.verb != verb) {
            call.target = target;
            call.tally = target.tally(verb);
        }
        call.answered = false;
        call.waiting = false;
        call.impatient = false;
        call.seeking = false;
        call.soughtNanos = 0;
        call.verb = verb;
        call.number = number;
        call.timed = call.tally.timesNextCall();
        if (call.timed || account.traced) call.sinceNanos = clock.getAsLong();
        account.worked |= verb != Tally.Verb.OPEN
                && verb != Tally.Verb.CLOSE
                && verb != Tally.Verb.COMMIT
                && verb != Tally.Verb.BACKOUT;
        current = call;
        return call;
    }

    void made(MeteredCall call) {
        current = null;
        call.waiting = !call.answered && call.number != Verbs.NO_ANSWER;
        long now = call.timed || call.waiting ? clock.getAsLong() : 0;
        if (call.timed) call.tally.timed(now - call.sinceNanos);
        call.engineNanos = now - call.sinceNanos;
        call.sinceNanos = now;
        if (call.waiting) waiting.put(call.number, call);
        else {
            if (!call.answered) succeeded(call);
            call.put = null;
            spare = call;
        }
    }

    /** Whether a put can be counted with no {@link MeteredCall}, as most of a stream of unanswered ones are. {@link #streamed} must then follow. */
    boolean streams(MeteredTarget target) {
        Tally puts = target.puts;
        if (puts == null) puts = target.puts = target.tally(Tally.Verb.PUT);
        refusal = null;
        return puts.skipsTiming();
    }

    void streamed(MeteredTarget target, Message message, boolean syncpoint) {
        Tally puts = Objects.requireNonNull(target.puts);
        if (refusal != null) puts.failed(refusal);
        else put(target, puts, message, syncpoint);
    }

    /** A get or a borrow is about to be made. */
    void asking(MeteredCall call, String selector, long waitMillis) {
        MeteredTarget target = call.target;
        call.selector = selector;
        call.impatient = waitMillis >= 0 && waitMillis < SHORT_WAIT_MILLIS;
        call.seeking = waitMillis != 0 || !target.shared;
        String chosen = selector.isEmpty() ? target.selector : selector;
        if (!chosen.isEmpty()) call.tally.selector = chosen;
        else if (target.rival == null && target.contested && call.verb == Tally.Verb.GET)
            target.rival = account.compete(target.name);
    }

    /** The message is counted only when the application takes it. */
    void taking(int handle, int count, boolean idle) {
        MeteredTarget target = of(handle);
        Loans loans = target.loans;
        if (loans == null) return;
        Tally tally = target.tally(Tally.Verb.GET);
        for (int i = 0; i < count && !loans.isEmpty(); i++)
            received(target, tally, loans.next(), loans.next(), target.selector, true);
        if (idle && loans.isEmpty() && target.idleSinceNanos == 0) target.idleSinceNanos = clock.getAsLong();
    }

    void endBorrow(MeteredTarget target) {
        if (target.borrow != Verbs.NO_ANSWER) {
            var _ = answered(target.borrow);
        }
        target.borrow = Verbs.NO_ANSWER;
        target.idleSinceNanos = 0;
        if (target.loans != null) target.loans.clear();
    }

    /** Returns what the end of the unit of work is counted against. */
    MeteredTarget endingUnitOfWork() {
        judgeUnitOfWork();
        none.shared = unitShared;
        unitSinceMillis = 0;
        unitShared = false;
        return none;
    }

    void judgeUnitOfWork() {
        if (unitSinceMillis <= 0 || agents.nowMillis() - unitSinceMillis <= LONG_UNIT_MILLIS) return;
        account.streaks.repeat(Habit.LONG_UNIT_OF_WORK, unitQueue, Streaks.ENOUGH, agents.nowMillis());
        // Once for each.
        unitSinceMillis = -1;
    }

    void commanding() {
        account.worked = true;
    }

    void lost() {
        account.broken |= account.meters.contains(this);
        ending();
    }

    void ending() {
        judgeUnitOfWork();
        account.meters.remove(this);
        handles.values().forEach(Meter::withdraw);
    }

    private @Nullable MeteredCall answered(int number) {
        MeteredCall call = current != null && current.number == number && !current.answered
                ? current
                : waiting.isEmpty() ? null : waiting.remove(number);
        if (call == null) return null;
        call.answered = true;
        if (!call.waiting && !account.traced) return call;
        long nanos = clock.getAsLong() - call.sinceNanos;
        Tally.Wait what = call.seeking ? Tally.Wait.MESSAGE : call.target.shared ? Tally.Wait.GROUP : Tally.Wait.LOG;
        long waited = call.waiting ? nanos : 0;
        if (call.waiting) call.tally.waited(what, waited);
        if (account.traced && number != Verbs.NO_ANSWER)
            client.timed(
                    number,
                    call.waiting ? call.engineNanos : nanos,
                    what == Tally.Wait.LOG ? waited : 0,
                    what == Tally.Wait.GROUP ? waited : 0,
                    what == Tally.Wait.MESSAGE ? waited : call.soughtNanos);
        return call;
    }

    private void wake(MeteredTarget target) {
        Tally gets = target.tally(Tally.Verb.GET);
        gets.waited(Tally.Wait.MESSAGE, clock.getAsLong() - target.idleSinceNanos);
        gets.handed();
        target.idleSinceNanos = 0;
    }

    private void succeeded(MeteredCall call) {
        Message put = call.put;
        if (put == null) {
            call.tally.succeeded();
            return;
        }
        put(call.target, call.tally, put, call.syncpoint);
    }

    private void put(MeteredTarget target, Tally tally, Message message, boolean syncpoint) {
        tally.moved(
                message.bodyLength(),
                message.isPersistent() || (target.persistent && message.persistence() == Persistence.AS_Q_DEF));
        agents.puts++;
        moved(target, tally, syncpoint);
    }

    private void failed(MeteredCall call, Reason why) {
        call.tally.failed(why);
        if (call.verb == Tally.Verb.OPEN) forget(call.handle);
        if (why == Reason.NO_MSG_AVAILABLE && call.impatient && ++empties > INNOCENT_EMPTIES)
            repeat(Habit.POLLING, call.target, empties == INNOCENT_EMPTIES + 1 ? empties : 1);
    }

    private void received(
            MeteredTarget target, Tally tally, long facts, long putMillis, String selector, boolean syncpoint) {
        empties = 0;
        agents.gets++;
        int examined = Loans.examined(facts);
        tally.moved(Loans.length(facts), Loans.isPersistent(facts));
        tally.found(examined, Math.max(0, agents.nowMillis() - putMillis));
        moved(target, tally, syncpoint);
        if (target.rival != null) target.rival.took(agents.nowMillis());
        if (Loans.isPoison(facts)) repeat(Habit.POISON_LOOP, target, 1);
        if (examined >= LONG_SCAN && (scans(selector) || scans(target.selector)))
            repeat(Habit.SCANNING_SELECTOR, target, 1 + examined / 1000);
    }

    private void moved(MeteredTarget target, Tally tally, boolean syncpoint) {
        if (!anyMessage) tally.movedFirst();
        anyMessage = true;
        target.messages++;
        account.messages++;
        if (!syncpoint) return;
        unitShared |= target.shared;
        if (unitSinceMillis == 0) {
            unitSinceMillis = agents.nowMillis();
            unitQueue = target.name;
        }
    }

    private void repeat(Habit habit, MeteredTarget target, long weight) {
        account.streaks.repeat(habit, target.name, weight, agents.nowMillis());
    }

    private static boolean scans(String selector) {
        return !selector.isBlank() && Tally.indexFor(selector).equals("SCAN");
    }

    private final class Listener implements Answers {
        @Override
        public void done(int number, Outcome outcome) {
            MeteredCall call = answered(number);
            if (call != null && outcome.failed()) failed(call, outcome.reason());
            else if (call != null) succeeded(call);
            else if (number == Verbs.NO_ANSWER && outcome.failed()) refusal = outcome.reason();
            client.done(number, outcome);
        }

        @Override
        public void opened(int number, Opened opened) {
            MeteredCall call = answered(number);
            if (call != null) {
                call.target.shared = opened.shared();
                succeeded(call);
            }
            client.opened(number, opened);
        }

        @Override
        public void inquired(int number, Map<String, String> values) {
            MeteredCall call = answered(number);
            if (call != null) succeeded(call);
            client.inquired(number, values);
        }

        @Override
        public void delivered(int number, int handle, Delivery delivery) {
            MeteredCall call = answered(number);
            MeteredTarget target = of(handle);
            if (call != null && call.waiting && call.seeking) call.tally.handed();
            else if (target.idleSinceNanos != 0) wake(target);
            if (target.borrow == number) {
                if (target.loans == null) target.loans = new Loans();
                target.loans.add(delivery);
            } else if (call != null && delivery.warning() == Reason.TRUNCATED_MSG_FAILED) {
                call.tally.failed(Reason.TRUNCATED_MSG_FAILED);
                repeat(Habit.BUFFER_TOO_SMALL, target, 1);
            } else if (call != null)
                received(
                        target,
                        call.tally,
                        Loans.factsOf(delivery),
                        delivery.message().putTimeMillis(),
                        call.selector,
                        call.syncpoint);
            else if (target.page == number)
                received(
                        target,
                        target.tally(Tally.Verb.BROWSE),
                        Loans.factsOf(delivery),
                        delivery.message().putTimeMillis(),
                        "",
                        false);
            client.delivered(number, handle, delivery);
        }

        @Override
        public void found(int number) {
            MeteredCall call = current != null && current.number == number ? current : waiting.get(number);
            if (call == null || !call.seeking) return;
            call.seeking = false;
            if (!call.waiting) return;
            call.soughtNanos = clock.getAsLong() - call.sinceNanos;
            call.sinceNanos += call.soughtNanos;
            call.tally.waited(Tally.Wait.MESSAGE, call.soughtNanos);
            call.tally.handed();
        }

        @Override
        public void recalled(int number, int handle) {
            client.recalled(number, handle);
        }

        @Override
        public void commanded(int number, CommandResult result) {
            client.commanded(number, result);
        }

        @Override
        public boolean hasRoom(int messageBytes) {
            return client.hasRoom(messageBytes);
        }

        @Override
        public void emptied() {
            client.emptied();
        }

        @Override
        public void interrupted() {
            ending();
            client.interrupted();
        }
    }
}
