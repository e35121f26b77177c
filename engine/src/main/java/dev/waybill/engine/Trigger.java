package dev.waybill.engine;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.TriggerMessage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Decides when a queue's program is to be started. Only committed messages count, so a trigger never finds none. */
final class Trigger {
    static final String TRIGGER = "TRIGGER";

    /**
     * Shown as NOTRIGGER. A DEPTH trigger has fired and its program has not yet opened the queue, so it fires again if
     * its trigger message may have been lost.
     */
    private static final String FIRED = "FIRED";

    /** A queue manager on which the initiation queue is open. */
    record Monitor(Answers answers, int call) {}

    record Settings(
            String state,
            String type,
            int depth,
            int priority,
            String initiationQueue,
            String process,
            boolean getInhibited) {
        static Settings of(Definition queue) {
            return new Settings(
                    queue.get(TRIGGER),
                    queue.get("TRIGTYPE"),
                    queue.number("TRIGDPTH"),
                    queue.number("TRIGMPRI"),
                    queue.get("INITQ"),
                    queue.get("PROCESS"),
                    queue.is(Attribute.GET, "DISABLED"));
        }

        boolean isOn() {
            return state.equals("YES") && canFire();
        }

        boolean canFire() {
            return !type.equals("NONE") && !getInhibited && !initiationQueue.isEmpty();
        }

        int needed() {
            return type.equals("DEPTH") ? depth : 1;
        }
    }

    private final LocalQueue queue;
    private long firedAtNanos;
    private boolean amending;

    Trigger(LocalQueue queue) {
        this.queue = queue;
    }

    /** Tells an engine of a monitor, and fires for each queue that is waiting for one. Returns what withdraws it. */
    static Runnable watch(Engine engine, String initiationQueue, Monitor monitor) {
        engine.monitors
                .computeIfAbsent(initiationQueue, name -> new LinkedHashSet<>())
                .add(monitor);
        for (LocalQueue queue : List.copyOf(engine.catalog.queues())) {
            Settings settings = queue.settings.trigger();
            boolean armed = !settings.state.equals("NO")
                    && settings.canFire()
                    && settings.initiationQueue.equals(initiationQueue);
            if (armed && queue.trigger.isWaiting()) queue.trigger.fire(monitor);
        }
        return () -> engine.monitors.computeIfPresent(
                initiationQueue, (name, all) -> all.remove(monitor) && all.isEmpty() ? null : all);
    }

    void arrived(List<UnitOfWork.Put> puts) {
        if (!settings().isOn()) return;
        int count = (int) puts.stream()
                .filter(put -> counts(put.position) && !queue.delays.holds(put.position) && !feedsItself(put.message))
                .count();
        added(count, count);
    }

    void returned(List<Claim> claims) {
        if (!settings().isOn()) return;
        List<Claim> counted =
                claims.stream().filter(claim -> counts(claim.position)).toList();
        added(counted.size(), (int)
                counted.stream().filter(claim -> claim.unseen).count());
    }

    void opened() {
        if (settings().state.equals(FIRED) && !queue.deleted)
            queue.context.engine().catalog.define(queue.settings.definition().with(TRIGGER, "NO"), outcome -> {});
    }

    void lastClosed() {
        if (settings().isOn() && !settings().type.equals("EVERY") && isWaiting()) fire();
    }

    void altered(QueueSettings before) {
        if (settings().isOn() && !settings().equals(before.trigger()) && isWaiting()) fire();
    }

    private void added(int count, int forTheFirstTime) {
        Settings settings = settings();
        if (settings.type.equals("EVERY")) {
            for (int i = 0; i < forTheFirstTime; i++) fire();
        } else if (count > 0 && isWaiting()) {
            Agents agents = queue.context.engine().host.agents();
            long intervalNanos = TimeUnit.MILLISECONDS.toNanos(
                    agents == null ? 0 : agents.own.catalog.queueManager().number("TRIGINT"));
            if (settings.type.equals("DEPTH")
                    || countUpTo(count + 1) <= count
                    || queue.context.schedule().elapsedNanos() - firedAtNanos >= intervalNanos) fire();
        }
    }

    /** Whether it has enough messages and, unless each has a trigger of its own, nobody to get them. */
    private boolean isWaiting() {
        Settings settings = settings();
        return (queue.openers.inputs() == 0 || settings.type.equals("EVERY"))
                && countUpTo(settings.needed()) >= settings.needed();
    }

    private int countUpTo(int most) {
        if (settings().priority == 0 || queue.available.size() < settings().needed()) return queue.available.size();
        int count = 0;
        for (boolean more = queue.available.seek(0);
                more && count < most && counts(queue.available.first());
                more = queue.available.next()) count++;
        return count;
    }

    /** On an initiation or dead-letter queue of TRIGTYPE(EVERY), each trigger message would make another for ever. */
    private boolean feedsItself(Message message) {
        if (!settings().type.equals("EVERY")) return false;
        DeadLetterHeader dead = DeadLetterHeader.read(message);
        return TriggerMessage.FORMAT.equals(dead == null ? message.get(Field.FORMAT) : dead.format());
    }

    private boolean counts(long position) {
        return Position.priority(position) >= settings().priority;
    }

    /** The monitors take turns. */
    private void fire() {
        Set<Monitor> monitors = queue.context.engine().monitors.get(settings().initiationQueue);
        if (monitors == null || amending) return;
        Monitor next = monitors.iterator().next();
        monitors.remove(next);
        monitors.add(next);
        fire(next);
    }

    private void fire(Monitor monitor) {
        firedAtNanos = queue.context.schedule().elapsedNanos();
        Runnable tell = () -> monitor.answers.inquired(
                monitor.call,
                Map.of(
                        "QUEUE",
                        queue.name(),
                        "PROCESS",
                        settings().process,
                        "TRIGDATA",
                        queue.settings.definition().get("TRIGDATA")));
        if (!settings().type.equals("DEPTH") || settings().state.equals(FIRED)) {
            tell.run();
            return;
        }
        // The program must not start, and set the trigger again, before it has been unset.
        amending = true;
        queue.context.engine().catalog.amend(queue, Map.of(TRIGGER, FIRED), () -> {
            amending = false;
            tell.run();
        });
    }

    private Settings settings() {
        return queue.settings.trigger();
    }
}
