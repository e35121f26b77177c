package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQSO_ALTER;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;
import static dev.waybill.protocol.Mqi.MQSO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQSO_MANAGED;
import static dev.waybill.protocol.Mqi.MQSO_NEW_PUBLICATIONS_ONLY;
import static dev.waybill.protocol.Mqi.MQSO_RESUME;

import dev.waybill.engine.LogRecord.Define;
import dev.waybill.engine.LogRecord.Delete;
import dev.waybill.engine.LogRecord.Undefine;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every subscription. A durable one is lasting state, and one record makes or ends both it and its managed queue. */
final class Subscriptions {
    private static final int OPTIONS = MQSO_ALTER
            | MQSO_CREATE
            | MQSO_RESUME
            | MQSO_DURABLE
            | MQSO_MANAGED
            | MQSO_NEW_PUBLICATIONS_ONLY
            | MQSO_FAIL_IF_QUIESCING
            | Subscribe.SHARED;

    /** Starts each attribute of its managed queue in the record that makes a subscription, so that every replica makes the same queue. */
    private static final String OF_QUEUE = "QUEUE.";

    /** Told of the subscription, or of null and why not. */
    interface Answer extends BiConsumer<@Nullable Subscription, Outcome> {}

    private final Engine engine;
    private final Map<String, Subscription> byName = new LinkedHashMap<>();
    private final TopicTree<Audience> tree = new TopicTree<>();
    private final Turns turns = new Turns();

    Subscriptions(Engine engine) {
        this.engine = engine;
    }

    @Nullable
    Definition definitionOf(String name) {
        Subscription found = byName.get(name);
        return found == null ? null : found.definition;
    }

    Stream<Definition> definitions() {
        return byName.values().stream().map(subscription -> subscription.definition);
    }

    List<Subscription> wanting(String topic, Message publication, String publisher) {
        List<Subscription> found = new ArrayList<>();
        tree.match(
                topic,
                audience -> audience.propose(publication, candidate -> {
                    if (candidate.wants(publication, publisher) && !isBlocked(candidate, topic)) found.add(candidate);
                }));
        return found;
    }

    /** In a group, it is the leader's topic objects that count. */
    boolean isBlocked(Subscription subscription, String topic) {
        Agents agents = engine.host.agents();
        return agents != null && agents.topics.blocks(subscription.topic(), topic);
    }

    /** What SBSTATUS shows. */
    List<Map<String, String>> status() {
        return byName.values().stream()
                .map(subscription -> Map.of(
                        "SUB",
                        subscription.name(),
                        "TOPICSTR",
                        subscription.topic(),
                        "DURABLE",
                        subscription.definition.get(Attribute.DURABLE),
                        "ACTCONN",
                        Integer.toString(subscription.handles),
                        "NUMMSGS",
                        Long.toString(subscription.publications)))
                .toList();
    }

    /** The answer comes at once, unless a durable subscription must be made. {@link #leave} must follow a success. */
    void subscribe(Subscribe request, Answer answer) {
        Definition wanted = definitionOf(request);
        Outcome valid = (request.options() & ~OPTIONS) != 0 || !request.has(MQSO_CREATE | MQSO_RESUME | MQSO_ALTER)
                ? Reason.OPTIONS_ERROR.because(
                        "subscription options " + request.options() + "; give MQSO_CREATE, MQSO_RESUME or MQSO_ALTER")
                : request.name().isEmpty() && request.has(MQSO_DURABLE)
                        ? Reason.SUB_NAME_ERROR.because("a durable subscription needs a name")
                        : Outcome.OK;
        if (valid.failed()) {
            answer.accept(null, valid);
            return;
        }
        turns.take(
                wanted.name(),
                done -> join(request, wanted, (subscription, outcome) -> {
                    if (subscription != null) subscription.handles++;
                    answer.accept(subscription, outcome);
                    done.run();
                }));
    }

    void leave(Subscription subscription) {
        if (--subscription.handles > 0 || subscription.durable) return;
        remove(subscription);
        if (subscription.isManaged()) engine.catalog.dropTemporary(subscription.queue);
    }

    void unsubscribe(String name, Consumer<Outcome> answer) {
        turns.take(
                name,
                done -> end(name, outcome -> {
                    answer.accept(outcome);
                    done.run();
                }));
    }

    /** For MQSC. A managed queue is kept, with its publications, through a change. */
    void define(Definition wanted, Consumer<Outcome> answer) {
        turns.take(wanted.name(), done -> {
            Answer then = (subscription, outcome) -> {
                answer.accept(outcome);
                done.run();
            };
            Subscription present = byName.get(wanted.name());
            if (wanted.name().isEmpty() || wanted.get(Attribute.TOPICSTR).isEmpty())
                then.accept(
                        null,
                        Reason.TOPIC_STRING_ERROR.because("a subscription needs a name, and a TOPICSTR or a TOPICOBJ"));
            else if (present == null) create(wanted, null, true, then);
            else if (present.handles > 0) then.accept(null, inUse(present));
            else if (present.isManaged() == wanted.is(Attribute.DESTCLAS, "MANAGED"))
                create(wanted, present.isManaged() ? present.queue : null, false, then);
            else
                then.accept(
                        null,
                        Reason.OPTIONS_ERROR.because(
                                "the DESTCLAS of " + wanted.name() + " cannot change; delete it first"));
        });
    }

    /** The record's id is that of the managed queue that it makes, if it makes one. */
    void apply(Define define) {
        Definition definition = define.definition();
        String destination = definition.get(Attribute.DEST);
        if (define.id() != Catalog.NOT_A_QUEUE)
            engine.catalog.apply(new Define(define.id(), engine.catalog.placed(managedQueue(definition))));
        Subscription replaced = byName.get(definition.name());
        if (replaced != null) remove(replaced);
        add(new Subscription(definition, Objects.requireNonNull(engine.catalog.queue(destination))));
    }

    void applyEnd(String name) {
        Subscription subscription = Objects.requireNonNull(byName.get(name));
        remove(subscription);
        if (subscription.isManaged()) engine.catalog.apply(new Delete(subscription.queue.id));
    }

    /** These must follow the queues' records. */
    void describe(List<LogRecord> records) {
        for (Subscription subscription : byName.values()) {
            if (subscription.durable) records.add(new Define(Catalog.NOT_A_QUEUE, subscription.definition));
        }
    }

    private void join(Subscribe request, Definition wanted, Answer answer) {
        Subscription present = byName.get(wanted.name());
        boolean withRetained = !request.has(MQSO_NEW_PUBLICATIONS_ONLY);
        if (present == null) {
            if (request.has(MQSO_CREATE)) create(wanted, null, withRetained, answer);
            else answer.accept(null, missing(wanted.name()));
            return;
        }
        boolean changes = request.has(MQSO_ALTER) && !present.isLike(wanted);
        if (present.handles > 0 && (changes || !present.isShared() || !request.has(Subscribe.SHARED))) {
            answer.accept(null, inUse(present));
        } else if (!request.has(MQSO_RESUME | MQSO_ALTER)
                || present.isShared() != request.has(Subscribe.SHARED)
                || (present.durable != request.has(MQSO_DURABLE) && request.has(MQSO_CREATE | MQSO_ALTER))) {
            answer.accept(
                    null,
                    Reason.SUB_ALREADY_EXISTS.because("there is already a " + (present.isShared() ? "shared " : "")
                            + (present.durable ? "durable " : "") + "subscription " + present.name()));
        } else if (!changes && !present.topic().equals(request.topic().string())) {
            answer.accept(
                    null,
                    Reason.TOPIC_NOT_ALTERABLE.because("subscription " + present.name() + " is to another topic"));
        } else if (!changes) {
            answer.accept(present, Outcome.OK);
        } else if (check(wanted).failed()) {
            answer.accept(null, check(wanted));
        } else {
            end(present.name(), ended -> {
                if (ended.failed()) answer.accept(null, ended);
                else create(wanted, null, withRetained, answer);
            });
        }
    }

    private void create(Definition wanted, @Nullable LocalQueue kept, boolean withRetained, Answer answer) {
        Outcome valid = check(wanted);
        if (valid.failed()) {
            answer.accept(null, valid);
            return;
        }
        boolean durable = wanted.is(Attribute.DURABLE, "YES");
        boolean makesQueue = kept == null && wanted.is(Attribute.DESTCLAS, "MANAGED");
        String destination = makesQueue
                ? "SYSTEM.MANAGED." + (durable ? "DURABLE." : "NDURABLE.") + uniqueText()
                : kept != null ? kept.name() : wanted.get(Attribute.DEST);
        Map<String, String> given = new HashMap<>(Map.of(Attribute.DEST.keyword(), destination));
        Agents agents = engine.host.agents();
        if (makesQueue && agents != null)
            agents.topics
                    .managedQueue(wanted.get(Attribute.TOPICSTR), durable)
                    .forEach((keyword, value) -> given.put(OF_QUEUE + keyword, value));
        Definition definition = wanted.with(given);
        Runnable made = () -> {
            Subscription subscription = Objects.requireNonNull(byName.get(wanted.name()));
            if (withRetained) engine.retained.giveTo(subscription, () -> answer.accept(subscription, Outcome.OK));
            else answer.accept(subscription, Outcome.OK);
        };
        LocalQueue provided = makesQueue ? null : engine.catalog.queue(destination);
        if (durable) {
            // Counted meanwhile, so that it cannot be deleted under the record.
            if (provided != null) provided.subscriptions++;
            engine.context
                    .pipeline()
                    .submit(
                            new Define(makesQueue ? engine.catalog.newId() : Catalog.NOT_A_QUEUE, definition),
                            true,
                            () -> {
                                if (provided != null) provided.subscriptions--;
                                made.run();
                            });
        } else {
            add(new Subscription(
                    definition,
                    provided != null ? provided : engine.catalog.createTemporary(managedQueue(definition))));
            made.run();
        }
    }

    private static Definition managedQueue(Definition subscription) {
        Map<String, String> values = new HashMap<>();
        subscription.values().forEach((keyword, value) -> {
            if (keyword.startsWith(OF_QUEUE)) values.put(keyword.substring(OF_QUEUE.length()), value);
        });
        return new Definition(ObjectType.QLOCAL, subscription.get(Attribute.DEST), values);
    }

    private Outcome check(Definition wanted) {
        try {
            var _ = Selector.parseOrNull(wanted.get(Attribute.SELECTOR));
        } catch (InvalidSelector e) {
            return Reason.SELECTOR_SYNTAX_ERROR.because(String.valueOf(e.getMessage()));
        }
        if (wanted.is(Attribute.DESTCLAS, "MANAGED")) return Outcome.OK;
        String name = wanted.get(Attribute.DEST);
        LocalQueue queue = engine.catalog.queue(name);
        if (name.isEmpty())
            return Reason.UNKNOWN_OBJECT_NAME.because("a subscription needs a DEST, or DESTCLAS(MANAGED)");
        if (queue == null || queue.deleted) {
            return Reason.UNKNOWN_OBJECT_NAME.because("the DEST of a subscription must be a "
                    + (engine.catalog.shared ? "shared queue in the default structure" : "local queue") + ", and '"
                    + name + "' is not; give one, or DESTCLAS(MANAGED)");
        }
        return (queue.isTemporary() && wanted.is(Attribute.DURABLE, "YES")) || name.startsWith("SYSTEM.MANAGED.")
                ? Reason.OPTIONS_ERROR.because(name + " may end before the subscription does")
                : Outcome.OK;
    }

    private void end(String name, Consumer<Outcome> answer) {
        Subscription subscription = byName.get(name);
        if (subscription == null) {
            answer.accept(missing(name));
            return;
        }
        LocalQueue queue = subscription.queue;
        boolean managed = subscription.isManaged();
        if (subscription.handles > 0
                || (managed
                        && (queue.openers.barred
                                || queue.openers.handles() + queue.lent + queue.uncommittedGets > 0))) {
            answer.accept(inUse(subscription));
            return;
        }
        if (managed) {
            engine.catalog.withdrawPromise(queue);
            queue.deleted = true;
            queue.openers.barred = true;
        }
        engine.context.pipeline().submit(new Undefine(ObjectType.SUB, name), true, () -> answer.accept(Outcome.OK));
    }

    private void add(Subscription subscription) {
        byName.put(subscription.name(), subscription);
        if (subscription.durable) subscription.queue.subscriptions++;
        if (!subscription.topic().isEmpty())
            tree.at(subscription.topic(), Audience::new).add(subscription);
    }

    private void remove(Subscription subscription) {
        byName.remove(subscription.name());
        if (subscription.durable) subscription.queue.subscriptions--;
        if (subscription.topic().isEmpty()) return;
        Audience audience = tree.at(subscription.topic(), Audience::new);
        audience.remove(subscription);
        if (audience.isEmpty()) tree.remove(subscription.topic());
    }

    private Definition definitionOf(Subscribe request) {
        Map<String, String> values = new HashMap<>(Map.of(
                Attribute.TOPICSTR.keyword(),
                request.topic().string(),
                Attribute.SELECTOR.keyword(),
                request.selector(),
                Attribute.DEST.keyword(),
                request.destination(),
                Attribute.DESTCLAS.keyword(),
                request.destination().isEmpty() ? "MANAGED" : "PROVIDED",
                Attribute.DURABLE.keyword(),
                request.has(MQSO_DURABLE) ? "YES" : "NO",
                Subscription.NOT_FROM,
                request.notFrom()));
        if (request.has(Subscribe.SHARED)) values.put(Subscription.SHARED, "YES");
        return new Definition(
                ObjectType.SUB, request.name().isEmpty() ? "SYSTEM.SUB." + uniqueText() : request.name(), values);
    }

    private String uniqueText() {
        return HexFormat.of().withUpperCase().toHexDigits(engine.host.uniqueNumber());
    }

    private static Outcome missing(String name) {
        return Reason.NO_SUBSCRIPTION.because("there is no subscription " + name);
    }

    private static Outcome inUse(Subscription subscription) {
        return Reason.SUBSCRIPTION_IN_USE.because(
                "subscription " + subscription.name() + " is in use; close its consumers, and end their units of work");
    }
}
