package dev.waybill.group;

import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.ssl.SSLContext;

/** Reaches the other members by name. Any thread may call it, and waits for the answer. */
final class Peers implements AutoCloseable {
    /** The member answered, and would not or could not do it. */
    static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;

        Refused(String why) {
            super(why);
        }
    }

    private static final int CONNECT_MILLIS = 1000;
    private static final int FEWEST_SPARE = 3;
    static final int MOST_SPARE = 16;

    private final SSLContext key;

    private final Map<String, Deque<Line>> idle = new ConcurrentHashMap<>();
    private volatile Map<String, InetSocketAddress> addresses;
    private volatile boolean closed;

    Peers(SSLContext key, Map<String, InetSocketAddress> given) {
        this.key = key;
        this.addresses = Map.copyOf(given);
    }

    void setAddresses(Map<String, InetSocketAddress> defined) {
        addresses = defined;
    }

    /** Those that the group defines or, before this member has its definitions, those that it was given. */
    List<String> names() {
        return addresses.keySet().stream().sorted().toList();
    }

    int count() {
        return addresses.size();
    }

    Decoder call(String member, Encoder request, int timeoutMillis) throws IOException {
        Deque<Line> spare = idle.computeIfAbsent(member, name -> new ConcurrentLinkedDeque<>());
        Line line = take(member);
        Decoder answer;
        try {
            line.send(request);
            answer = line.receive(timeoutMillis);
        } catch (IOException e) {
            line.close();
            // The others are likely to be as dead, and each would cost a timeout to find out.
            if (!Thread.currentThread().isInterrupted()) closeAll(spare);
            throw e;
        }
        spare.push(line);
        if (closed) closeAll(spare);
        if (!answer.getBoolean()) throw new Refused(answer.getString());
        return answer;
    }

    /** A line for the caller to keep. */
    Line take(String member) throws IOException {
        Deque<Line> spare = idle.get(member);
        Line line = spare == null ? null : spare.poll();
        return line != null ? line : dial(member);
    }

    /** Has a line ready, since a handshake would add to the stall of a failover. */
    void keepSpare(String member) throws IOException {
        Deque<Line> spare = idle.computeIfAbsent(member, name -> new ConcurrentLinkedDeque<>());
        // Each costs the other member a thread, so those left by a burst of calls are given up.
        for (int surplus = spare.size() - MOST_SPARE; surplus > 0; surplus--) {
            Line line = spare.pollLast();
            if (line != null) line.close();
        }
        // Taken from the far end, so that each line in turn is used before it can idle out.
        Line oldest = spare.size() < FEWEST_SPARE ? dial(member) : spare.pollLast();
        if (oldest != null) spare.push(oldest);
    }

    @Override
    public void close() {
        closed = true;
        idle.values().forEach(Peers::closeAll);
    }

    private Line dial(String member) throws IOException {
        InetSocketAddress address = addresses.get(member);
        if (address == null || closed) throw new IOException(member + " is not in this member's group");
        // A channel's socket heeds an interrupt. A deposed leader answers nobody until Ratis has stopped its senders
        // so.
        Socket socket = SocketChannel.open().socket();
        try {
            socket.connect(new InetSocketAddress(address.getHostString(), address.getPort()), CONNECT_MILLIS);
            Line line = new Line(socket, key, true);
            Decoder greeting = line.receive(Line.HANDSHAKE_MILLIS);
            if (greeting.getInt() != MemberPort.VERSION)
                throw new GroupException(member + " runs a release that this one cannot talk to");
            String name = greeting.getString();
            if (name.equals(member)) return line;
            throw new GroupException(
                    GroupOptions.show(address) + " is " + name + ", not " + member + "; check --members");
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static void closeAll(Deque<Line> lines) {
        for (Line line; (line = lines.poll()) != null; ) line.close();
    }
}
