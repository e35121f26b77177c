package dev.waybill.server;

import dev.waybill.protocol.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The clients that are connected. */
final class Channels {
    private static final int MEMORY_TURNS = 32;
    final Output output = new Output();

    private final Set<ServerChannel> all = new LinkedHashSet<>();
    private final List<ServerChannel> unflushed = new ArrayList<>();
    private boolean congested;
    private double meanAnswered;

    void add(ServerChannel channel) {
        all.add(channel);
    }

    void remove(ServerChannel channel) {
        all.remove(channel);
    }

    void willFlush(ServerChannel channel) {
        unflushed.add(channel);
    }

    /** Each client gets one write for all that a turn had to tell it. */
    void flush() {
        if (unflushed.isEmpty()) return;
        meanAnswered += (unflushed.size() - meanAnswered) / MEMORY_TURNS;
        for (int i = 0; i < unflushed.size(); i++) unflushed.get(i).flush();
        unflushed.clear();
    }

    /** Whether turns have lately answered several clients each, whose threads need the processor more than a poll does. */
    boolean isCrowded() {
        return meanAnswered > 2;
    }

    boolean isCongested() {
        return congested;
    }

    /** While the disk is behind, nothing is read, so TCP slows the senders. */
    void setCongested(boolean now) {
        if (congested == now) return;
        congested = now;
        List.copyOf(all).forEach(ServerChannel::regulate);
    }

    void forget(String queue) {
        all.forEach(channel -> channel.forget(queue));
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
