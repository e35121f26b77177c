package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQSO_ALTER;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.Inquire;
import dev.waybill.protocol.Operation.OpenModel;
import dev.waybill.protocol.Operation.RefusePut;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Serves one conversation on the queue manager that its client is connected to. It resolves aliases, models and topic
 * objects, which are that queue manager's own, and follows XA's protocol. The engines see only queues and topic strings.
 */
final class Agent implements Party {
    final Answers client;
    final Replies replies;

    private final Agents agents;
    private final Aliases aliases;
    private final Models models;
    private @Nullable Party inner;

    Agent(Agents agents, Answers client) {
        this.agents = agents;
        this.client = client;
        this.replies = new Replies(client, this::forget);
        this.aliases = new Aliases(this, agents);
        this.models = new Models(this, agents);
    }

    boolean begin(Agents.Conversations conversations, long id, int epoch) {
        inner = conversations.begin(id, epoch, replies);
        return inner != null;
    }

    Party inner() {
        return Objects.requireNonNull(inner);
    }

    @Override
    public void open(int call, int handle, String queue, int options, String selector) {
        Definition alias = agents.own.catalog.find(ObjectType.QALIAS, queue);
        if (alias != null) aliases.open(call, handle, alias, options, selector);
        else if (agents.own.catalog.find(ObjectType.QMODEL, queue) == null)
            inner().open(call, handle, queue, options, selector);
        else models.open(call, handle, new OpenModel(queue, "AMQ.*", options, selector));
    }

    @Override
    public void close(int call, int handle) {
        aliases.close(handle);
        inner().close(call, handle);
    }

    @Override
    public void put(int call, int handle, int options, Message message) {
        if (aliases.has(handle)) aliases.put(call, handle, options, message);
        else inner().put(call, handle, options, message);
    }

    @Override
    public void put1(int call, String queue, int options, Message message) {
        Definition alias = agents.own.catalog.find(ObjectType.QALIAS, queue);
        if (alias != null) aliases.put1(call, alias, options, message);
        else if (agents.own.catalog.find(ObjectType.QMODEL, queue) == null) inner().put1(call, queue, options, message);
        else
            refusePut(
                    call,
                    options,
                    Reason.OPTION_NOT_VALID_FOR_TYPE.because(queue + " is a model; open it to make a queue"));
    }

    @Override
    public void publish(int call, Topic topic, String publisher, int options, Message message) {
        String string = TopicObjects.resolve(topic, agents.own.catalog);
        Outcome refusal = TopicObjects.checkString(topic, string);
        if (string != null && !refusal.failed()) refusal = agents.topics.publishing(string, message);
        if (string == null || refusal.failed()) refusePut(call, options, refusal);
        else inner().publish(call, Topic.of(string), publisher, options, message);
    }

    @Override
    public void operate(int call, int handle, Operation operation) {
        if (operation instanceof Operation.Internal)
            throw new MalformedException("an operation that no client may ask for");
        if (operation instanceof Xa xa) agents.xa.operate(this, call, xa);
        else if (operation instanceof OpenModel open) models.open(call, handle, open);
        else if (operation instanceof Subscribe request) subscribe(call, handle, request);
        else if (operation instanceof Inquire && handle == 0)
            client.inquired(call, agents.own.catalog.queueManager().shown(null));
        else if (aliases.has(handle)) aliases.operate(call, handle, operation);
        else inner().operate(call, handle, operation);
    }

    @Override
    public void get(int call, int handle, GetOptions options) {
        if (aliases.allowsGet(call, handle, false)) inner().get(call, handle, options);
    }

    @Override
    public void borrow(int call, int handle, long waitMillis, int window) {
        if (aliases.allowsGet(call, handle, true)) inner().borrow(call, handle, waitMillis, window);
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
        inner().command(call, mqsc);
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
        if (call != NO_ANSWER) client.done(call, outcome);
    }

    /** A resumption, and a subscription that only holds its name, need give no topic. */
    private void subscribe(int call, int handle, Subscribe request) {
        Topic topic = request.topic();
        String string = TopicObjects.resolve(topic, agents.own.catalog);
        boolean needsNone = !request.name().isEmpty()
                && "".equals(string)
                && !(request.has(MQSO_DURABLE) && request.has(MQSO_CREATE | MQSO_ALTER));
        Outcome refusal = needsNone ? Outcome.OK : TopicObjects.checkString(topic, string);
        if (string != null && !refusal.failed() && call != NO_ANSWER)
            refusal = agents.topics.subscribing(string, request.has(MQSO_DURABLE));
        if (string == null || refusal.failed()) answer(call, refusal);
        else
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

    private void forget() {
        agents.aliasUsers.remove(aliases);
        agents.xa.forget(this);
    }
}
