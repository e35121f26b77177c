package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Event;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Outcome;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One command being run for one caller. Each step that returns false or null has answered it. */
record Job(CommandServer server, Caller caller, Request request, Consumer<CommandResult> answer) {
    /** Authority over these is authority over everything, so no record can give it. */
    private static final Set<ObjectType> FOR_ADMINISTRATORS = Set.of(
            ObjectType.PROCESS,
            ObjectType.SERVICE,
            ObjectType.AUTHINFO,
            ObjectType.USER,
            ObjectType.AUTHREC,
            ObjectType.CHLAUTH,
            ObjectType.CFSTRUCT,
            ObjectType.MEMBER);

    Agents agents() {
        return server.agents;
    }

    Administration objects() {
        return server.agents.objects;
    }

    Parameters parameters() {
        return request.parameters();
    }

    boolean passes(Outcome outcome) {
        if (outcome.failed()) answer.accept(Results.failed(outcome));
        return !outcome.failed();
    }

    boolean may(Right right, ObjectType type, String name) {
        return passes(check(right, type, name));
    }

    Outcome check(Right right, ObjectType type, String name) {
        boolean reserved = type == ObjectType.USER
                || (FOR_ADMINISTRATORS.contains(type) && right != Right.DSP && right != Right.CTRL);
        if (reserved)
            return agents().authority.checkAdministrator(caller, name, request.verb() + " " + request.subject());
        return agents().authority.check(caller, judgedAs(type), name, right);
    }

    /** Like {@link #check}, but a refusal is no event: a generic name just leaves the object out. */
    boolean sees(ObjectType type, String name) {
        return type == ObjectType.USER
                ? caller.isAdministrator()
                : agents().authority.allows(caller, judgedAs(type), name, Right.DSP);
    }

    @Nullable
    Definition existing(ObjectType type, String name) {
        Definition definition = objects().find(type, name);
        if (definition == null) answer.accept(Results.notFound(objects(), type, name));
        return definition;
    }

    Consumer<Outcome> answering(Notice success) {
        return outcome -> answer.accept(Results.of(outcome, success));
    }

    /** Stores an object with the time of the change. */
    void store(Definition definition, Consumer<Outcome> then) {
        boolean isNew = objects().find(definition.type(), definition.name()) == null;
        objects()
                .define(
                        definition.with(Stamps.of("ALTDATE", "ALTTIME", agents().nowMillis())),
                        announcing(isNew ? Event.CONFIG_CREATE_OBJECT : Event.CONFIG_CHANGE_OBJECT, definition, then));
    }

    void delete(Definition definition, boolean purge, Consumer<Outcome> then) {
        Consumer<Outcome> announced = announcing(Event.CONFIG_DELETE_OBJECT, definition, then);
        if (definition.type() == ObjectType.QLOCAL) objects().deleteQueue(definition.name(), purge, announced);
        else objects().delete(definition.type(), definition.name(), announced);
    }

    /** Takes a step for each in turn, up to the first that fails. */
    static <T> void each(Iterator<T> items, BiConsumer<T, Consumer<Outcome>> step, Consumer<Outcome> then) {
        if (!items.hasNext()) then.accept(Outcome.OK);
        else
            step.accept(items.next(), outcome -> {
                if (outcome.failed()) then.accept(outcome);
                else each(items, step, then);
            });
    }

    private Consumer<Outcome> announcing(Event event, Definition object, Consumer<Outcome> then) {
        return outcome -> {
            if (!outcome.failed() && agents().events.wants(event)) {
                Map<String, String> details = caller.details();
                details.put("OBJNAME", object.name());
                details.put("OBJTYPE", object.type().name());
                agents().events.raise(event, details);
            }
            then.accept(outcome);
        };
    }

    /** What no record can name comes under the queue manager. */
    private static ObjectType judgedAs(ObjectType type) {
        return switch (type) {
            case SUB, CHLAUTH, AUTHREC, CFSTRUCT, MEMBER -> ObjectType.QMGR;
            default -> type;
        };
    }
}
