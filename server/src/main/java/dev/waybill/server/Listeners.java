package dev.waybill.server;

import dev.waybill.admin.Stamps;
import dev.waybill.engine.Definition;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ports of LISTENER objects. */
@SuppressWarnings("FutureReturnValueIgnored") // Each step answers for itself.
final class Listeners {
    private static final int DEFAULT_PORT = 1414;

    /** It has no port of its own if the queue manager's first one serves for it. */
    private record Running(
            InetSocketAddress address, @Nullable Channel port, String token, long sinceMillis) {}

    private final Map<String, Running> running = new TreeMap<>();
    private final Listener network;
    private final String bind;
    private final Collection<String> tokens;
    private final Executor worker;
    private final Executor engineThread;

    Listeners(Listener network, String bind, Collection<String> tokens, Executor worker, Executor engineThread) {
        this.network = network;
        this.bind = bind;
        this.tokens = tokens;
        this.worker = worker;
        this.engineThread = engineThread;
    }

    void start(Definition listener, Consumer<Outcome> answer) {
        String host = listener.is("IPADDR", "") ? bind : listener.get("IPADDR");
        int number = listener.number("PORT") == 0 ? DEFAULT_PORT : listener.number("PORT");
        worker.execute(() -> {
            InetSocketAddress address = new InetSocketAddress(host, number);
            engineThread.execute(() -> open(listener, address, answer));
        });
    }

    void stop(String name, Consumer<Outcome> answer) {
        Running stopped = running.remove(name);
        Channel port = stopped == null ? null : stopped.port;
        if (stopped == null || port == null) {
            answer.accept(Outcome.OK);
            return;
        }
        tokens.remove(stopped.token);
        worker.execute(() -> {
            // While the port is still held, so that this cannot be a successor's token.
            if (!stopped.token.isEmpty())
                LocalToken.file(stopped.address.getPort()).toFile().delete();
            engineThread.execute(() ->
                    port.close().addListener(closed -> engineThread.execute(() -> answer.accept(Outcome.OK))));
        });
    }

    Map<String, Map<String, Object>> status() {
        Map<String, Map<String, Object>> rows = new TreeMap<>();
        running.forEach((name, each) -> rows.put(name, statusOf(each.address, each.sinceMillis)));
        return rows;
    }

    static Map<String, Object> statusOf(InetSocketAddress address, long sinceMillis) {
        Map<String, Object> row = new HashMap<>(Stamps.of("STARTDA", "STARTTI", sinceMillis));
        row.putAll(Map.of(
                "STATUS", "RUNNING", "IPADDR", address.getAddress().getHostAddress(), "PORT", address.getPort()));
        return row;
    }

    private void open(Definition listener, InetSocketAddress address, Consumer<Outcome> answer) {
        InetSocketAddress first = network.address();
        if (address.isUnresolved()) answer.accept(failure(address, "no such host"));
        else if (first != null
                && overlap(first, address)
                && !first.equals(address)
                && !first.getAddress().isAnyLocalAddress())
            answer.accept(failure(
                    address,
                    "--port has it on " + first.getHostString() + " alone; start with --bind "
                            + address.getHostString()));
        else if (first != null && overlap(first, address)) {
            running.put(listener.name(), new Running(first, null, "", System.currentTimeMillis()));
            answer.accept(Outcome.OK);
        } else {
            ChannelFuture bound = network.open(address, listener.number("BACKLOG"));
            bound.addListener(done -> {
                if (bound.isSuccess()) worker.execute(() -> serve(listener.name(), address, bound.channel(), answer));
                else
                    engineThread.execute(() -> answer.accept(
                            failure(address, String.valueOf(bound.cause().getMessage()))));
            });
        }
    }

    /** On the worker. Tokens are found by port, so each has its own. */
    private void serve(String name, InetSocketAddress address, Channel port, Consumer<Outcome> answer) {
        try {
            InetSocketAddress first = network.address();
            String token = first != null && first.getPort() == address.getPort() ? "" : LocalToken.issue(address);
            engineThread.execute(() -> {
                if (!token.isEmpty()) tokens.add(token);
                running.put(name, new Running(address, port, token, System.currentTimeMillis()));
                network.acceptOn(port);
                answer.accept(Outcome.OK);
            });
        } catch (IOException e) {
            port.close();
            engineThread.execute(() -> answer.accept(failure(address, "cannot write its token: " + e)));
        }
    }

    private static boolean overlap(InetSocketAddress one, InetSocketAddress other) {
        return one.equals(other)
                || (one.getPort() == other.getPort()
                        && (one.getAddress().isAnyLocalAddress()
                                || other.getAddress().isAnyLocalAddress()));
    }

    private static Outcome failure(InetSocketAddress address, String why) {
        return Reason.HOST_NOT_AVAILABLE.because("cannot listen on port " + address.getPort() + " of "
                + address.getHostString() + " (" + why + "); check PORT and IPADDR");
    }
}
