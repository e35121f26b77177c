package dev.waybill.server;

import dev.waybill.protocol.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The clients that are connected. */
final class Channels {
    private static final int MEMORY_TURNS = 32;
    private static final long HOLD_NANOS = 2_000_000;
    final Output output = new Output();

    private final Set<Connection> all = new LinkedHashSet<>();
    private final List<ServerChannel> unflushed = new ArrayList<>();
    private final Map<ServerChannel, Long> held = new LinkedHashMap<>();
    private boolean congested;
    private double meanAnswered;

    void add(Connection client) {
        all.add(client);
    }

    void remove(Connection client) {
        all.remove(client);
    }

    void willFlush(ServerChannel channel) {
        unflushed.add(channel);
        if (!held.isEmpty()) held.remove(channel);
    }

    /** Leaves an answer unsent for a moment, in the hope that a message will share its write and its wake-up. */
    void hold(ServerChannel channel) {
        held.putIfAbsent(channel, System.nanoTime() + HOLD_NANOS);
    }

    /** How long until a held answer must go, or Long.MAX_VALUE. */
    long nanosUntilDue() {
        return held.isEmpty()
                ? Long.MAX_VALUE
                : Math.max(0, held.values().iterator().next() - System.nanoTime());
    }

    /** Each client gets one write for all that a turn had to tell it. */
    void flush() {
        while (nanosUntilDue() == 0) willFlush(held.keySet().iterator().next());
        if (unflushed.isEmpty()) return;
        meanAnswered += (unflushed.size() - meanAnswered) / MEMORY_TURNS;
        for (int i = 0; i < unflushed.size(); i++) unflushed.get(i).flush();
        unflushed.clear();
    }

    /** Whether turns have lately answered several clients each, whose threads need the processor more than a poll does. */
    boolean isCrowded() {
        return meanAnswered > 2;
    }

    /** Whether so many are answered in each turn that the cost of each write is what limits them all. */
    boolean isThronged() {
        return meanAnswered > 8;
    }

    boolean isCongested() {
        return congested;
    }

    /** While the disk is behind, nothing is read, so TCP slows the senders. */
    void setCongested(boolean now) {
        if (congested == now) return;
        congested = now;
        List.copyOf(all).forEach(client -> client.peer.regulate());
    }

    void forget(String queue) {
        all.forEach(client -> client.peer.forget(queue));
    }

    /** Sends away the clients that have no unit of work open, and says whether that was all of them. */
    boolean dismissIdle(Outcome why) {
        all.stream().filter(channel -> !channel.isInUnitOfWork()).toList().forEach(channel -> channel.dismiss(why));
        return all.isEmpty();
    }

    void dismissAll(Outcome why) {
        List.copyOf(all).forEach(channel -> channel.dismiss(why));
    }
}
