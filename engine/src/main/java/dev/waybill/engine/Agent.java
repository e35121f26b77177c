package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQSO_ALTER;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.DeleteQueue;
import dev.waybill.protocol.Operation.Inquire;
import dev.waybill.protocol.Operation.OpenModel;
import dev.waybill.protocol.Operation.RefusePut;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Operation.Unsubscribe;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Serves one conversation on the queue manager that its client is connected to. It checks authority, resolves aliases, models and topic
 * objects, which are that queue manager's own, and follows XA's protocol. The engines see only queues and topic strings.
 */
final class Agent implements Party {
    /** What DISPLAY CONN calls it. Its id is a secret, since whoever has that can take its place. */
    final long serial;

    long id;
    final Answers client;
    final Replies replies;
    final Guard guard;

    private final Agents agents;
    private final Aliases aliases;
    private final Models models;
    private final Remotes remotes;
    private @Nullable Party inner;

    Agent(Agents agents, Caller caller, long serial, Answers client) {
        this.serial = serial;
        this.guard = new Guard(agents, caller);
        this.agents = agents;
        this.client = client;
        this.replies = new Replies(client, guard, () -> {
            agents.monitors.interrupted(guard.inputs());
            forget();
        });
        this.aliases = new Aliases(this, agents);
        this.models = new Models(this, agents);
        this.remotes = new Remotes(this, agents);
    }

    boolean begin(Agents.Conversations conversations, long id, int epoch) {
        this.id = id;
        inner = conversations.begin(id, epoch, replies);
        return inner != null;
    }

    boolean isRunning() {
        return agents.all.contains(this);
    }

    Party inner() {
        return Objects.requireNonNull(inner);
    }

    @Override
    public void open(int call, int handle, String address, int asked, String selector) {
        int given = asked & ~Verbs.NOT_A_MODEL;
        Definition other = agents.indirect(address);
        Route route = agents.names.unusual(address, other);
        if (route != null && Remotes.handles(route, given)) {
            remotes.open(call, handle, address, route, given);
            return;
        }
        String queue = NameResolution.queueOf(address);
        int options = given & ~Remotes.BINDING;
        if (!queue.equals(address)) {
            other = agents.indirect(queue);
            // Clients are told to forget a queue by its bare name.
            replies.amend(call, outcome -> outcome, opened -> new Opened(false, opened.shared()));
        }
        boolean isModel = other != null && other.type() == ObjectType.QMODEL;
        if (isModel && given == asked) {
            operate(call, handle, new OpenModel(queue, "AMQ.*", options, selector));
            return;
        }
        Outcome refusal = guard.checkOpen(queue, options);
        if (isModel && !refusal.failed())
            refusal = Reason.OPTION_NOT_VALID_FOR_TYPE.because(
                    queue + " is a model, and holds no messages; name a local queue");
        if (!opening(call, handle, queue, options, HandleBudget.bytesFor(queue, selector), refusal)) return;
        if (other == null) inner().open(call, handle, queue, options, selector);
        else aliases.open(call, handle, other, options, selector);
    }

    @Override
    public void close(int call, int handle) {
        guard.closed(handle);
        aliases.close(handle);
        remotes.close(handle);
        inner().close(call, handle);
    }

    @Override
    public void put(int call, int handle, int options, Message message) {
        Outcome refusal = guard.refusalOf(handle);
        if (!refusal.failed()) refusal = guard.checkMessage(options, message);
        if (refusal.failed()) refusePut(call, options, refusal);
        else if (remotes.has(handle)) remotes.put(call, handle, options, message);
        else if (aliases.has(handle)) aliases.put(call, handle, options, message);
        else inner().put(call, handle, options, message);
    }

    @Override
    public void put1(int call, String address, int options, Message message) {
        Definition other = agents.indirect(address);
        Route route = agents.names.unusual(address, other);
        String queue = route == null ? address : NameResolution.queueOf(address);
        if (route != null) other = agents.indirect(queue);
        Outcome refusal = guard.checkPut1(route == null ? queue : route.guarded(), options, message);
        if (refusal.failed()) refusePut(call, options, refusal);
        else if (route != null && !route.isPlain()) remotes.put1(call, address, route, options, message);
        else if (other == null) inner().put1(call, queue, options, message);
        else if (other.type() == ObjectType.QALIAS) aliases.put1(call, other, options, message);
        else
            refusePut(
                    call,
                    options,
                    Reason.OPTION_NOT_VALID_FOR_TYPE.because(queue + " is a model; open it to make a queue"));
    }

    @Override
    public void asQueueManager(Consumer<Verbs> verbs) {
        boolean before = guard.trusted;
        guard.trusted = true;
        verbs.accept(this);
        guard.trusted = before;
    }

    @Override
    public void publish(int call, Topic topic, String publisher, int options, Message message) {
        String string = TopicObjects.resolve(topic, agents.own.catalog);
        Outcome refusal = TopicObjects.checkString(topic, string);
        if (string != null && !refusal.failed()) refusal = guard.checkPublish(string, options, message);
        if (string != null && !refusal.failed()) refusal = agents.topics.publishing(string, message);
        if (string == null || refusal.failed()) refusePut(call, options, refusal);
        else inner().publish(call, Topic.of(string), publisher, options, message);
    }

    @Override
    public void operate(int call, int handle, Operation operation) {
        if (operation instanceof Operation.Internal) {
            if (!guard.trusted) throw new MalformedException("an operation that no client may ask for");
            inner().operate(call, handle, operation);
            return;
        }
        Outcome refusal = checkAuthority(handle, operation);
        if (refusal.failed()) answer(call, refusal);
        else if (operation instanceof Xa xa) agents.xa.operate(this, call, xa);
        else if (operation instanceof OpenModel open) models.open(call, handle, open);
        else if (operation instanceof Subscribe request) subscribe(call, handle, request);
        else if (operation instanceof Inquire && handle == 0)
            client.inquired(
                    call,
                    agents.own
                            .catalog
                            .queueManager()
                            .with("QSGNAME", agents.objects.groupName())
                            .shown(null));
        else if (remotes.has(handle)) remotes.operate(call, handle, operation);
        else if (aliases.has(handle)) aliases.operate(call, handle, operation);
        else inner().operate(call, handle, operation);
    }

    @Override
    public void get(int call, int handle, GetOptions options) {
        if (allowsGet(call, handle, false)) inner().get(call, handle, options);
    }

    @Override
    public void borrow(int call, int handle, long waitMillis, int window) {
        if (allowsGet(call, handle, true)) inner().borrow(call, handle, waitMillis, window);
    }

    @Override
    public void take(int handle, int count, int window, boolean idle) {
        inner().take(handle, count, window, idle);
    }

    @Override
    public void giveBack(int handle) {
        inner().giveBack(handle);
    }

    @Override
    public void commit(int call) {
        inner().commit(call);
    }

    @Override
    public void backout(int call) {
        inner().backout(call);
    }

    @Override
    public void end(int call) {
        forget();
        inner().end(call);
    }

    @Override
    public void resolve(int call, int doubtfulEpoch, int doubtfulCall, boolean shared) {
        inner().resolve(call, doubtfulEpoch, doubtfulCall, shared);
    }

    @Override
    public void command(int call, String mqsc) {
        agents.commands.run(guard.caller, mqsc, result -> client.commanded(call, result));
    }

    @Override
    public void stopWaiting() {
        inner().stopWaiting();
    }

    @Override
    public void lost() {
        forget();
        inner().lost();
    }

    @Override
    public void roomAgain() {
        inner().roomAgain();
    }

    @Override
    public boolean isInUnitOfWork() {
        return inner().isInUnitOfWork() || agents.xa.involves(this);
    }

    @Override
    public boolean isFull() {
        return inner().isFull();
    }

    void refusePut(int call, int options, Outcome why) {
        inner().operate(call, 0, new RefusePut(options, why));
    }

    void answer(int call, Outcome outcome) {
        if (call != NO_ANSWER) replies.done(call, outcome);
    }

    /** Notes an open, and answers it if it is refused. Returns whether it may go on. */
    boolean opening(int call, int handle, String name, int options, int bytes, Outcome given) {
        Outcome refusal = guard.opening(call, handle, name, options, bytes, given);
        if (refusal.failed()) answer(call, refusal);
        return !refusal.failed();
    }

    private boolean allowsGet(int call, int handle, boolean borrowing) {
        Outcome refusal = remotes.has(handle) ? remotes.refusalOfGet(handle) : guard.refusalOf(handle);
        if (refusal.failed()) client.done(call, refusal);
        return !refusal.failed() && aliases.allowsGet(call, handle, borrowing);
    }

    private Outcome checkAuthority(int handle, Operation operation) {
        if (operation instanceof Inquire && handle == 0) return guard.check(ObjectType.QMGR, "", Right.INQ);
        if (operation instanceof Unsubscribe end) return checkExisting(end.name());
        if (operation instanceof Xa xa && (xa.step() == Xa.Step.FORCE_COMMIT || xa.step() == Xa.Step.FORCE_ROLLBACK))
            return agents.authority.checkAdministrator(guard.caller, xa.xid(), "force an XA branch");
        Guard.Use use = guard.uses.get(handle);
        if (use == null) return Outcome.OK;
        return operation instanceof DeleteQueue && !use.refusal.failed()
                ? guard.check(ObjectType.QLOCAL, use.name, Right.DLT)
                : use.refusal;
    }

    /** Whoever may subscribe to a subscription's topic may use or end it. */
    private Outcome checkExisting(String name) {
        Definition existing = name.isEmpty() ? null : agents.objects.find(ObjectType.SUB, name);
        return existing == null || existing.is(Attribute.TOPICSTR, "")
                ? Outcome.OK
                : guard.checkTopic(existing.get(Attribute.TOPICSTR), Right.SUB);
    }

    /** A resumption, and a subscription that only holds its name, need give no topic. */
    private void subscribe(int call, int handle, Subscribe request) {
        Topic topic = request.topic();
        String given = TopicObjects.resolve(topic, agents.own.catalog);
        Definition resumed = "".equals(given) ? agents.objects.find(ObjectType.SUB, request.name()) : null;
        String string = resumed == null ? given : resumed.get(Attribute.TOPICSTR);
        boolean needsNone = !request.name().isEmpty()
                && "".equals(string)
                && !(request.has(MQSO_DURABLE) && request.has(MQSO_CREATE | MQSO_ALTER));
        Outcome refusal = needsNone ? Outcome.OK : TopicObjects.checkString(topic, string);
        if (string != null && !refusal.failed() && !needsNone)
            refusal = checkSubscriber(request, string, call == NO_ANSWER);
        int bytes = HandleBudget.QUEUE_BYTES
                + HandleBudget.bytesFor(
                        request.name()
                                + topic.objectName()
                                + topic.string()
                                + request.destination()
                                + request.notFrom(),
                        request.selector());
        if (!opening(call, handle, request.name().isEmpty() ? topic.string() : request.name(), 0, bytes, refusal)
                || string == null) return;
        inner().operate(
                        call,
                        handle,
                        new Subscribe(
                                Topic.of(string),
                                request.name(),
                                request.options(),
                                request.selector(),
                                request.destination(),
                                request.notFrom()));
    }

    private Outcome checkSubscriber(Subscribe request, String topic, boolean reconnecting) {
        Outcome refusal = guard.checkTopic(topic, Right.SUB);
        if (!refusal.failed()) refusal = checkExisting(request.name());
        if (!refusal.failed() && !request.destination().isEmpty())
            refusal = guard.check(ObjectType.QLOCAL, request.destination(), Right.PUT);
        return refusal.failed() || reconnecting ? refusal : agents.topics.subscribing(topic, request.has(MQSO_DURABLE));
    }

    private void forget() {
        agents.all.remove(this);
        guard.closeAll();
        agents.aliasUsers.remove(aliases);
        agents.xa.forget(this);
    }
}
