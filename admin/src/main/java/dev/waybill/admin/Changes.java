package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.SystemObjects;
import dev.waybill.engine.TopicObjects;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** DEFINE, ALTER, CLEAR and DELETE. Each finds all its mistakes before it changes anything. */
final class Changes {
    private final Administration objects;
    private final Request request;
    private final Parameters parameters;
    private final ObjectType type;
    private final Consumer<CommandResult> answer;

    Changes(Administration objects, Request request, Consumer<CommandResult> answer) {
        this.objects = objects;
        this.request = request;
        this.parameters = request.parameters();
        this.type = request.subject().type;
        this.answer = answer;
    }

    void define() throws Mistake {
        String name = request.name();
        boolean replace = parameters.takeFlag("REPLACE").orElse(false);
        String usual = SystemObjects.defaultOf(type);
        Word like = usual.isEmpty() ? null : parameters.take("LIKE");
        String modelName = like == null ? usual : like.value().name();
        Map<String, String> values = Values.take(request);
        parameters.checkAllTaken();
        if (type == ObjectType.CHANNEL && !values.containsKey(Attribute.CHLTYPE.keyword()))
            throw request.object().mistake("a channel needs CHLTYPE(SVRCONN)");

        Definition model = objects.find(type, modelName);
        Definition present = type.isQueue() ? objects.findQueue(name) : objects.find(type, name);
        if (model == null && like != null) answer.accept(Results.notFound(objects, type, modelName));
        else if (present != null && (!replace || present.type() != type))
            answer.accept(Results.alreadyExists(present, type));
        else
            store(
                    new Definition(type, name, givenValues(model, false)).with(givenValues(present, true)),
                    values,
                    Kind.of(type).created());
    }

    void alter() throws Mistake {
        String name = type == ObjectType.QMGR ? objects.queueManager().name() : request.name();
        // A change never has to wait for applications to close the object, so there is nothing to force.
        var unused = parameters.takeBare("FORCE");
        Map<String, String> values = Values.take(request);
        parameters.checkAllTaken();
        Definition existing = existing(name);
        if (existing == null) return;
        store(existing, values, Kind.of(type).changed());
    }

    void clear() throws Mistake {
        String name = request.name();
        if (request.subject() == Subject.TOPICSTR) {
            Word what = parameters.take("CLTRTYPE");
            if (what != null) {
                var unused = what.value().oneOf(List.of("RETAINED"), "a CLTRTYPE");
            }
            parameters.checkAllTaken();
            objects.clearRetained(name, answering(Notice.TOPIC_STRING_CLEARED));
            return;
        }
        Word disposition = parameters.take("QSGDISP");
        parameters.checkAllTaken();
        if (existing(name, disposition) != null) objects.clearQueue(name, answering(Notice.QUEUE_CLEARED));
    }

    void delete() throws Mistake {
        String name = request.name();
        boolean purge = parameters.takeFlag("PURGE").orElse(false);
        Word disposition = type == ObjectType.QLOCAL ? parameters.take("QSGDISP") : null;
        parameters.checkAllTaken();
        if (existing(name, disposition) == null) return;
        if (type == ObjectType.QLOCAL) objects.deleteQueue(name, purge, answering(Notice.QUEUE_DELETED));
        else objects.delete(type, name, answering(Kind.of(type).deleted()));
    }

    private @Nullable Definition existing(String name, @Nullable Word disposition) throws Mistake {
        String wanted = disposition == null ? null : Values.check(Attribute.QSGDISP, disposition.value());
        Definition found = existing(name);
        if (found == null || wanted == null || found.get(Attribute.QSGDISP).equals(wanted)) return found;
        answer.accept(Results.failed(Reason.UNKNOWN_OBJECT_NAME.because(
                name + " has QSGDISP(" + found.get(Attribute.QSGDISP) + "), not " + wanted)));
        return null;
    }

    /** Answers the command if there is no such object. */
    private @Nullable Definition existing(String name) {
        Definition definition = objects.find(type, name);
        if (definition == null) answer.accept(Results.notFound(objects, type, name));
        return definition;
    }

    /** A subscription keeps its whole topic string, so that it needs no object later. */
    private void store(Definition base, Map<String, String> values, Notice success) {
        Definition next = base.with(values);
        if (type == ObjectType.SUB && values.containsKey(Attribute.TOPICOBJ.keyword())) {
            String object = next.get(Attribute.TOPICOBJ);
            String whole = TopicObjects.resolve(
                    new Topic(object, values.getOrDefault(Attribute.TOPICSTR.keyword(), "")), objects);
            if (whole == null) {
                answer.accept(Results.notFound(objects, ObjectType.TOPIC, object));
                return;
            }
            next = next.with(Map.of(Attribute.TOPICSTR.keyword(), whole));
        }
        objects.define(next, answering(success));
    }

    /** The values that only the queue manager gives, which stay through a REPLACE; or the rest, which a LIKE copies. */
    private Map<String, String> givenValues(@Nullable Definition definition, boolean given) {
        Map<String, String> values = new HashMap<>();
        for (Attribute attribute : Attribute.of(type)) {
            String value = definition == null ? null : definition.values().get(attribute.keyword());
            if (value != null && attribute.domain() instanceof Attribute.Given == given)
                values.put(attribute.keyword(), value);
        }
        return values;
    }

    private Consumer<Outcome> answering(Notice success) {
        return outcome -> answer.accept(outcome.failed() ? Results.failed(outcome) : Results.done(success));
    }
}
