package dev.waybill.server;

import dev.waybill.admin.Admissions;
import dev.waybill.admin.Applicant;
import dev.waybill.engine.Accounting;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Party;
import dev.waybill.engine.Right;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.MessageContext;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Welcome;
import io.netty.channel.Channel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client of any front door, with its account and its conversations. It may outlast the socket that signed it in. */
public final class Connection implements Applicant.Link {
    /** The front door's end of it. */
    public interface Peer {
        /** The queue manager is stopping, or the channel is. Tell the client, and call {@link Connection#end}. */
        void dismiss(Outcome why);

        /** Whether a stop should wait a moment for it, though it has no unit of work open. */
        default boolean isBusy() {
            return false;
        }

        /** As {@link Applicant.Link#partner}. */
        default String partner() {
            return "";
        }

        /** As {@link Applicant.Link#channelTypes}. */
        default Set<String> channelTypes() {
            return Set.of("SVRCONN");
        }

        /** {@link Entrance#isCongested} has changed. */
        default void regulate() {}

        /** What an earlier open of this queue came to may no longer hold. */
        default void forget(String queue) {}
    }

    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    final Peer peer;

    private final ServerChannel.Shared shared;
    private final Set<Party> conversations = new LinkedHashSet<>(2);
    private @Nullable Caller caller;
    private @Nullable Welcome terms;
    private Accounting.@Nullable Account account;
    private MessageContext context = MessageContext.AS_SENT;
    private boolean accounted = true;
    private boolean over;

    Connection(ServerChannel.Shared shared, Peer peer) {
        this.shared = shared;
        this.peer = peer;
        shared.channels().add(this);
    }

    /** Before the sign-in, keeps it out of accounting and advice. For the queue manager's own means of watching itself. */
    public Connection unaccounted() {
        accounted = false;
        return this;
    }

    /** Answers at once or in a later turn, and not at all if it has ended or the socket has closed by then. */
    public void signIn(Hello hello, Channel socket, Consumer<Outcome> answer) {
        shared.signIn().check(hello, socket, this, verdict -> judged(hello, socket, verdict, answer));
    }

    /** Who it is, once it has signed in. */
    public Caller caller() {
        return Objects.requireNonNull(caller);
    }

    /** The longest message and body that its channel takes, once it has signed in. The front door enforces them. */
    public Welcome terms() {
        return Objects.requireNonNull(terms);
    }

    /** The local queues that DISPLAY would show it, in order of name. */
    public List<Definition> displayableQueues() {
        return shared.agents().objects.list(ObjectType.QLOCAL).stream()
                .filter(queue -> shared.agents().authority.allows(caller(), ObjectType.QLOCAL, queue.name(), Right.DSP))
                .toList();
    }

    /** Every message that it puts must be stamped with this. */
    public MessageContext context() {
        return context;
    }

    /**
     * Starts a conversation, or returns null if a later epoch of it has started. One that is never resumed can have
     * {@code Ids.uniqueNumber()} and epoch 0. Call {@link #ended} when it has ended, or been lost or interrupted.
     */
    public @Nullable Party begin(long id, int epoch, Answers answers) {
        Party conversation = account != null
                ? account.begin(id, epoch, answers)
                : shared.agents().begin(caller(), id, epoch, answers);
        if (conversation != null) conversations.add(conversation);
        return conversation;
    }

    public void ended(@Nullable Party conversation) {
        conversations.remove(conversation);
    }

    /** The client has gone, or was refused. Its open units of work are backed out. */
    public void end() {
        if (over) return;
        over = true;
        shared.channels().remove(this);
        shared.signIn().admissions().leave(this);
        try {
            shared.readClock().run();
            // None may be handed what another gives up.
            conversations.forEach(Party::stopWaiting);
            List.copyOf(conversations).forEach(Party::lost);
            conversations.clear();
            if (account != null) account.end();
        } catch (RuntimeException | Error e) {
            shared.fatal().accept(e);
        }
    }

    @Override
    public String partner() {
        return peer.partner();
    }

    @Override
    public Set<String> channelTypes() {
        return peer.channelTypes();
    }

    @Override
    public int conversations() {
        return conversations.size();
    }

    @Override
    public boolean isInUnitOfWork() {
        return peer.isBusy() || conversations.stream().anyMatch(Party::isInUnitOfWork);
    }

    @Override
    public void dismiss(Outcome why) {
        peer.dismiss(why);
        end();
    }

    /** Once it has signed in: as {@link Accounting.Account#byRequest}. */
    public void byRequest() {
        account().byRequest();
    }

    Accounting.Account account() {
        return Objects.requireNonNull(account);
    }

    private void judged(Hello hello, Channel socket, Admissions.Verdict verdict, Consumer<Outcome> answer) {
        if (over) {
            shared.signIn().admissions().leave(this);
            return;
        }
        Outcome outcome = verdict.outcome().failed()
                ? verdict.outcome()
                : shared.sockets().admit(socket);
        if (outcome.failed()) {
            LOG.warn("Refused a sign-in from {}: {}", socket.remoteAddress(), outcome.reason());
        } else {
            caller = Objects.requireNonNull(verdict.caller());
            terms = shared.signIn().welcome(Objects.requireNonNull(verdict.channel()));
            if (accounted) account = shared.accounting().connect(caller);
            // Code in this JVM has every authority, and may put under any name.
            String user = socket instanceof InProcessChannel && !hello.user().isEmpty() ? hello.user() : caller.user();
            context = new MessageContext(user, hello.application(), Mqi.MQAT_JAVA);
        }
        answer.accept(outcome);
    }
}
