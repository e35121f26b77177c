package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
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
        Word like = type == ObjectType.QLOCAL ? parameters.take("LIKE") : null;
        String modelName =
                like == null ? Attribute.DEFAULT_LOCAL_QUEUE : like.value().name();
        Map<String, String> values = Values.take(request);
        parameters.checkAllTaken();
        Definition model = objects.find(type, modelName);
        if (model == null && !modelName.equals(Attribute.DEFAULT_LOCAL_QUEUE)) {
            answer.accept(Results.notFound(objects, type, modelName));
        } else if (!replace && objects.find(type, name) != null) {
            answer.accept(Results.alreadyExists(name));
        } else {
            Definition fresh = new Definition(type, name, model == null ? Map.of() : model.values());
            objects.define(fresh.with(values), answering(Notice.QUEUE_CREATED));
        }
    }

    void alter() throws Mistake {
        String name = type == ObjectType.QMGR ? objects.queueManager().name() : request.name();
        // A change never has to wait for applications to close the object, so there is nothing to force.
        var unused = parameters.takeBare("FORCE");
        Map<String, String> values = Values.take(request);
        parameters.checkAllTaken();
        Definition existing = existing(name);
        if (existing == null) return;
        objects.define(
                existing.with(values),
                answering(type == ObjectType.QMGR ? Notice.QUEUE_MANAGER_CHANGED : Notice.QUEUE_CHANGED));
    }

    void clear() throws Mistake {
        String name = request.name();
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
        else objects.delete(type, name, answering(Notice.GROUP_CHANGED));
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

    private Consumer<Outcome> answering(Notice usual) {
        Notice success = type == ObjectType.QLOCAL || type == ObjectType.QMGR ? usual : Notice.GROUP_CHANGED;
        return outcome -> answer.accept(outcome.failed() ? Results.failed(outcome) : Results.done(success));
    }
}
