package dev.waybill.server;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Keeps the sockets of all ports within the heap and the limit on open files. A quarter of those files is left for the
 * store, which would otherwise fail to open one and stop the queue manager.
 */
final class Sockets {
    private static final int HEAP_BYTES_FOR_A_CLIENT = 16 << 10;

    /** Eight times the most that can be sent before a sign-in. */
    private static final int HEAP_BYTES_FOR_A_STRANGER = 512 << 10;

    private static final String OPEN_FILES = "Max open files";

    private final long mostSignedIn;
    private final long mostStrangers;
    private final Outcome full;
    private final Set<Channel> signedIn = new HashSet<>();

    /** Those that have not signed in, by address, oldest first. */
    private final Map<String, SequencedSet<Channel>> strangers = new LinkedHashMap<>();

    private int strangerCount;
    private BiConsumer<String, Map<String, String>> auditor = (_, _) -> {};

    Sockets(long heapBytes) {
        long files = openFilesLimit();
        boolean forFiles = files / 8 * 5 < heapBytes / HEAP_BYTES_FOR_A_CLIENT;
        mostSignedIn = forFiles ? files / 8 * 5 : heapBytes / HEAP_BYTES_FOR_A_CLIENT;
        mostStrangers = Math.min(files / 8, heapBytes / HEAP_BYTES_FOR_A_STRANGER);
        full = Reason.CHANNEL_NOT_AVAILABLE.because("the queue manager has reached its limit of " + mostSignedIn
                + " connections; close some, or " + (forFiles ? "raise its ulimit -n" : "give it a larger heap"));
    }

    void auditWith(BiConsumer<String, Map<String, String>> auditor) {
        this.auditor = auditor;
    }

    /** Never turns the newcomer away, or a flood would shut everyone out. */
    void accepted(Channel socket) {
        if (strangerCount >= mostStrangers) evict();
        String address = addressOf(socket);
        strangers.computeIfAbsent(address, _ -> new LinkedHashSet<>()).add(socket);
        strangerCount++;
        socket.closeFuture().addListener(_ -> {
            if (!signedIn.remove(socket)) forgetStranger(address, socket);
        });
    }

    /** For a client whose credentials are good. One in this JVM has no socket, and one over HTTP signs in many times. */
    Outcome admit(Channel socket) {
        if (socket instanceof InProcessChannel || !socket.isOpen() || signedIn.contains(socket)) return Outcome.OK;
        String address = addressOf(socket);
        if (signedIn.size() >= mostSignedIn) return audited(address, full);
        forgetStranger(address, socket);
        signedIn.add(socket);
        return Outcome.OK;
    }

    private void evict() {
        var busiest = Collections.max(
                strangers.entrySet(),
                Comparator.comparingInt(from -> from.getValue().size()));
        Channel oldest = busiest.getValue().getFirst();
        forgetStranger(busiest.getKey(), oldest);
        Outcome why = audited(
                busiest.getKey(),
                Reason.CHANNEL_NOT_AVAILABLE.because("the queue manager has reached its limit of " + mostStrangers
                        + " connections that have not signed in; try again"));
        ServerChannel channel = oldest.pipeline().get(ServerChannel.class);
        if (channel != null) channel.dismiss(why);
        // From the head, since TLS would keep the socket for seconds to say goodbye.
        ChannelHandlerContext first = oldest.pipeline().firstContext();
        var _ = first == null ? oldest.close() : first.close();
    }

    private void forgetStranger(String address, Channel socket) {
        Set<Channel> from = strangers.get(address);
        if (from == null || !from.remove(socket)) return;
        strangerCount--;
        if (from.isEmpty()) strangers.remove(address);
    }

    private Outcome audited(String address, Outcome refusal) {
        auditor.accept("REFUSED", Map.of("CONNAME", address, "RULE", refusal.detail()));
        return refusal;
    }

    private static String addressOf(Channel socket) {
        return socket.remoteAddress() instanceof InetSocketAddress from
                ? from.getAddress().getHostAddress()
                : "";
    }

    /** The JDK's own way to ask would add its management classes to every start. */
    private static long openFilesLimit() {
        try {
            for (String line : Files.readAllLines(Path.of("/proc/self/limits"))) {
                if (line.startsWith(OPEN_FILES))
                    return Long.parseLong(
                            line.substring(OPEN_FILES.length()).strip().split(" ", 2)[0]);
            }
        } catch (IOException | NumberFormatException _) {
            // Another system, or no limit.
        }
        return Long.MAX_VALUE;
    }
}
