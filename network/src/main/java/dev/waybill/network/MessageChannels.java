package dev.waybill.network;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Engine;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.QueueStatus;
import dev.waybill.engine.Right;
import dev.waybill.network.Node.Memo;
import dev.waybill.network.Transmission.Admitted;
import dev.waybill.network.Transmission.Greeting;
import dev.waybill.network.Transmission.Purpose;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A queue manager's channels to and from others: it starts them, takes their calls and says how they are. */
public final class MessageChannels {
    /** Kept with a channel that STOP CHANNEL has closed, so that it stays closed through a restart. */
    public static final String STOPPED = "STOPPED";

    /** How soon an inactive channel notices a message. Nothing is looked at while none has a reason to start. */
    private static final long WATCH_MILLIS = 200;

    private static final Outcome HALTED = Reason.NONE.because("the channel was stopped");

    public final Repository repository;
    public final ClusterSenders clusterSenders;

    private final Node node;
    private final @Nullable Dialler dialler;
    private final Map<String, Outbound> outbound = new TreeMap<>();
    private final Set<Session> inbound = new LinkedHashSet<>();
    private final Set<Session> receiving = new LinkedHashSet<>();
    private boolean open;
    private boolean watching;

    /** With no dialler, no channel makes a connection of its own. */
    public MessageChannels(
            Agents agents,
            Accounting accounting,
            @Nullable Dialler dialler,
            int maxMessageBytes,
            Consumer<String> log) {
        this.repository = new Repository(agents);
        this.node = new Node(agents, accounting, repository, maxMessageBytes, log);
        this.dialler = dialler;
        this.clusterSenders = new ClusterSenders(this, node);
        agents.names.clusters = clusterSenders.workload;
    }

    public static boolean isStopped(Definition channel) {
        return "YES".equals(channel.values().get(STOPPED));
    }

    /** The types of channel that answer a call for this purpose. */
    public static Set<String> answering(Purpose purpose) {
        return purpose == Purpose.REQUEST ? Set.of("SVR", "SDR") : Set.of("RCVR", "RQSTR", "CLUSRCVR");
    }

    /** Resumes the channels that were running. */
    public void open() {
        open = dialler != null;
        repository.open();
        for (Definition channel : node.objects().list(ObjectType.CHANNEL)) {
            if (isStarted(channel)) connect(channel);
        }
        review();
    }

    /** Call this after any change of definitions. */
    public void review() {
        repository.review();
        if (!open) return;
        outbound.values().removeIf(each -> {
            Definition now = node.objects().find(ObjectType.CHANNEL, each.channel.name());
            if (now != null) each.channel = now;
            else stop(each.channel.name(), true, "");
            return now == null && !each.isActive();
        });
        if (!watching) watch();
    }

    /** Answers once it will be resumed after a restart. */
    public void start(Definition channel, Consumer<Outcome> answer) {
        if (channel.variant().equals("CLUSSDR")) clusterSenders.start(channel.name());
        if (!isDialling(channel) && channel.variant().matches("SDR|SVR|RQSTR")) answer.accept(noAddress(channel));
        else if (channel.variant().equals("AMQP"))
            answer.accept(Reason.NONE.because("no port was opened; start --amqp-port does that"));
        else if (!isDialling(channel)) answer.accept(Outcome.OK);
        else if (dialler == null)
            answer.accept(
                    Reason.NONE.because("nothing was started, since this queue manager runs no outbound channels"));
        else {
            Outcome usable = channel.variant().equals("RQSTR")
                    ? Outcome.OK
                    : node.agents().names.checkTransmissionQueue(channel.get("XMITQ"));
            if (usable.failed()) answer.accept(usable);
            else
                node.remember(Memo.STARTED, channel.name(), "YES", _ -> {
                    connect(channel);
                    answer.accept(Outcome.OK);
                });
        }
    }

    /** Stops each instance of the channel, or those to and from one address or queue manager. */
    public void stop(String name, boolean gently, String other) {
        Outbound own = outbound.get(name);
        if (own != null) own.stop(gently, HALTED);
        if (!node.recall(Memo.STARTED, name).isEmpty()) node.remember(Memo.STARTED, name, "", _ -> {});
        clusterSenders.stop(name, gently, HALTED);
        for (Session session : List.copyOf(inbound)) {
            if (session.channel.name().equals(name)
                    && (other.isEmpty() || other.equals(session.caller.address()) || other.equals(session.partner)))
                stop(session, gently, Reason.CHANNEL_NOT_AVAILABLE.because("channel " + name + " has been stopped"));
        }
    }

    public void ping(Definition channel, Consumer<Outcome> answer) {
        if (dialler == null)
            answer.accept(Reason.FUNCTION_NOT_SUPPORTED.because("this queue manager runs no outbound channels"));
        else if (!channel.variant().matches("SDR|SVR|CLUSSDR"))
            answer.accept(Reason.OBJECT_TYPE_ERROR.because(
                    "ping a channel from its sending end; " + channel.name() + " is a " + channel.variant()));
        else ping(channel, 0, answer);
    }

    private void ping(Definition channel, int address, Consumer<Outcome> answer) {
        var _ = call(channel, address, Purpose.PING, admitted -> admitted.end(Outcome.OK), why -> {
            if (why.failed()
                    && address + 1 < Conname.parse(channel.get("CONNAME")).size()) ping(channel, address + 1, answer);
            else answer.accept(why.failed() ? why : Outcome.OK);
        });
    }

    /** An operator's word on messages that may have reached a queue manager which is gone for good. */
    public void resolve(Definition channel, boolean commit, Consumer<Outcome> answer) {
        Outbound own = outbound.containsKey(channel.name())
                ? outbound.get(channel.name())
                : clusterSenders.byChannel(channel.name());
        String queue = (own == null ? channel : own.channel).values().getOrDefault("XMITQ", "");
        Runnable settled = () -> node.remember(Memo.IN_DOUBT_WITH, queue, "", answer);
        if (own != null && own.isActive())
            answer.accept(Reason.OBJECT_IN_USE.because(
                    "channel " + channel.name() + " is active, and settles its own doubts; stop it first"));
        else if (!commit || node.recall(Memo.IN_DOUBT_WITH, queue).isEmpty()) settled.run();
        else if (own == null || own.inDoubt().isEmpty())
            answer.accept(Reason.FUNCTION_NOT_SUPPORTED.because("only " + node.recall(Memo.IN_DOUBT_WITH, queue)
                    + " knows which messages it has; connect to it again, or give ACTION(BACKOUT)"));
        else
            new Resolution(node, queue, own.inDoubt(), outcome -> {
                        if (outcome.failed()) answer.accept(outcome);
                        else settled.run();
                    })
                    .next();
    }

    /** Serves a caller that has signed in. {@code whenEnded} runs once, at the end. */
    public Wire.Listener accept(Greeting greeting, Definition channel, Caller signedIn, Wire wire, Runnable whenEnded) {
        Caller caller =
                new Caller(signedIn.user(), signedIn.groups(), channel.name(), channel.name(), signedIn.address());
        Session session = new Session(node, channel, caller, why -> {
            inbound.removeIf(Session::isReleased);
            receiving.removeIf(Session::isOver);
            if (why.failed())
                node.log().accept("Channel " + channel.name() + " from " + greeting.queueManager() + " ended: " + why);
            whenEnded.run();
        });

        inbound.add(session);
        session.attach(wire);
        session.post(() -> serve(session, greeting));
        return session;
    }

    /** Rows of DISPLAY CHSTATUS, as {@link ChannelStatus} has them. */
    public List<Map<String, Object>> status() {
        return Stream.concat(
                        Stream.concat(outbound.values().stream(), clusterSenders.all())
                                .map(Outbound::status)
                                .filter(Objects::nonNull),
                        inbound.stream().map(ChannelStatus::of))
                .toList();
    }

    /** Ends every channel, to be resumed at the next start. */
    public void close(boolean gently) {
        open = false;
        Stream.concat(outbound.values().stream(), clusterSenders.all())
                .forEach(each -> each.stop(gently, Engine.QUIESCING));
        List.copyOf(inbound).forEach(session -> stop(session, gently, Engine.QUIESCING));
    }

    public boolean isClosed() {
        return inbound.isEmpty()
                && Stream.concat(outbound.values().stream(), clusterSenders.all())
                        .noneMatch(Outbound::isActive);
    }

    boolean isOpen() {
        return open;
    }

    static void stop(Session session, boolean gently, Outcome why) {
        session.post(() -> {
            if (gently) session.role().finish(why);
            else session.end(why);
        });
    }

    /** Connects to one of the channel's addresses, and signs in. */
    Session call(
            Definition channel, int address, Purpose purpose, Consumer<Session> admitted, Consumer<Outcome> ended) {
        List<Conname> addresses = Conname.parse(channel.get("CONNAME"));
        Conname to = address < addresses.size() ? addresses.get(address) : null;
        // A requester puts what a stranger sends, so its MCAUSER applies.
        String user =
                purpose == Purpose.REQUEST && !channel.is("MCAUSER", "") ? channel.get("MCAUSER") : LocalToken.USER;
        Session session = new Session(
                node,
                channel,
                new Caller(
                        user,
                        node.agents().authority.groupsOf(user),
                        channel.name(),
                        channel.name(),
                        String.valueOf(to)),
                why -> {
                    receiving.removeIf(Session::isOver);
                    ended.accept(why);
                });
        session.play(new Session.Idle(session, frame -> {
            if (!(frame instanceof Admitted welcome)) throw Session.unexpected();
            session.meet(welcome.queueManager());
            admitted.accept(session);
        }));
        if (to == null) session.closed(noAddress(channel));
        else session.attach(Objects.requireNonNull(dialler).dial(channel, to, session));
        session.send(
                new Greeting(channel.name(), node.name(), channel.get("USERID"), channel.get("PASSWORD"), purpose));
        return session;
    }

    /** A sender that calls again has given up on its earlier connection, though that may look alive from here. */
    void receive(Session session) {
        receiving.add(session);
        session.play(new Receiver(
                session,
                queue -> {
                    for (Session other : List.copyOf(receiving)) {
                        if (other.role() instanceof Receiver earlier && earlier.keepsStateOn(queue))
                            other.end(Reason.CONNECTION_BROKEN.because("the sender has connected again"));
                    }
                },
                () -> node.maxMessageBytes() / Math.max(1, receiving.size())));
    }

    private void serve(Session session, Greeting greeting) {
        Definition channel = session.channel;
        // Without this every put would be refused, and yet leave a dead letter with any context, or a cluster's record.
        Outcome trusted = greeting.purpose() == Purpose.REQUEST
                ? Outcome.OK
                : node.agents().authority.check(session.caller, ObjectType.QMGR, "", Right.SETALL);
        if (trusted.failed()) {
            session.end(trusted);
            return;
        }
        session.send(new Admitted(node.name()));
        if (greeting.purpose() == Purpose.PING) return;
        session.meet(greeting.queueManager());
        if (greeting.purpose() == Purpose.SEND) receive(session);
        else if (channel.variant().equals("SVR")) new Sender(session).start();
        else {
            Outcome allowed =
                    node.agents().authority.check(session.caller, ObjectType.QLOCAL, channel.get("XMITQ"), Right.GET);
            if (allowed.failed()) session.end(allowed);
            else
                start(
                        channel,
                        outcome -> session.post(() -> session.end(
                                outcome.failed() ? outcome : Reason.NONE.because("the sender will call back"))));
        }
    }

    private void connect(Definition channel) {
        if (!open) return;
        Outbound own = outbound.computeIfAbsent(channel.name(), name -> new Outbound(this, node, channel));
        own.channel = channel;
        own.start();
        if (!watching) watch();
    }

    /** Starts each inactive sender that has messages, if it was started before or its transmission queue triggers. */
    private void watch() {
        watching = open && clusterSenders.review();
        for (Definition channel : open ? node.objects().list(ObjectType.CHANNEL) : List.<Definition>of()) {
            Definition queue = isDialling(channel)
                    ? node.objects().find(ObjectType.QLOCAL, channel.values().getOrDefault("XMITQ", ""))
                    : null;
            if (queue == null || isStopped(channel) || !(isStarted(channel) || triggers(queue, channel))) continue;
            watching = true;
            Outbound own = outbound.get(channel.name());
            if (own != null && (own.isActive() || own.hasGivenUp())) continue;
            Runnable look = () -> {
                if (node.objects().findQueue(queue.name()) == null
                        || isStopped(Objects.requireNonNullElse(
                                node.objects().find(ObjectType.CHANNEL, channel.name()), channel))) return;
                QueueStatus status = node.objects().status(queue.name());
                if (status.depth() > 0 && status.inputHandles() == 0) connect(channel);
            };
            if (queue.isSharedQueue()) node.objects().refresh(queue.name(), look);
            else look.run();
        }
        if (watching) node.agents().after(WATCH_MILLIS, this::watch);
    }

    private boolean isStarted(Definition channel) {
        return isDialling(channel)
                && !isStopped(channel)
                && !node.recall(Memo.STARTED, channel.name()).isEmpty();
    }

    private static boolean triggers(Definition queue, Definition channel) {
        return !queue.is("TRIGGER", "NO")
                && !queue.is("TRIGTYPE", "NONE")
                && !queue.is("INITQ", "")
                && (queue.is("TRIGDATA", "") || queue.get("TRIGDATA").strip().equals(channel.name()));
    }

    private static boolean isDialling(Definition channel) {
        return channel.variant().matches("SDR|SVR|RQSTR")
                && !Conname.parse(channel.get("CONNAME")).isEmpty();
    }

    private static Outcome noAddress(Definition channel) {
        return Reason.HOST_NOT_AVAILABLE.because("the CONNAME of " + channel.name() + " is '" + channel.get("CONNAME")
                + "'; give one such as 'host(1414)'");
    }
}
