package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Authority;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.engine.SystemObjects;
import dev.waybill.engine.TopicObjects;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** DEFINE, ALTER and DELETE. Each finds all its mistakes before it changes anything. */
final class Changes {
    /** The queue manager puts messages, with its own authority, on the queue that one of these names. */
    private static final List<String> DESTINATIONS = List.of("TARGET", "BOQNAME", "STREAMQ", "INITQ", "DEST", "DEADQ");

    private final Job job;
    private final Administration objects;
    private final Parameters parameters;
    private ObjectType type;

    /** The CHLTYPE or AUTHTYPE, if the command has one. */
    private String variant = "";

    Changes(Job job) throws Mistake {
        this.job = job;
        this.objects = job.objects();
        this.parameters = job.parameters();
        this.type = job.request().subject().type;
        String keyword = type.variantKeyword();
        Word given = keyword.isEmpty()
                ? null
                : job.request().verb() == Verb.DEFINE ? parameters.require(keyword) : parameters.take(keyword);
        if (given != null) variant = Values.check(Attribute.named(type, keyword), given.value());
        if (variant.equals("CLNTCONN")
                || (type == ObjectType.CHANNEL
                        && parameters
                                .takeChoice("CHLTABLE", "QMGRTBL", "CLNTTBL")
                                .equals("CLNTTBL"))) type = ObjectType.CLNTCONN;
    }

    void define() throws Mistake {
        String name = job.request().name();
        boolean replace = parameters.takeFlag("REPLACE").orElse(false);
        Word like = parameters.take("LIKE");
        String modelName = like == null
                ? SystemObjects.defaultOf(type, variant)
                : type == ObjectType.SUB ? like.value().text() : like.value().name();
        Map<String, String> values = takeValues(variant);
        Definition present = type.isQueue() ? objects.findQueue(name) : objects.find(type, name);
        if (!job.may(present == null && type != ObjectType.SUB ? Right.CRT : Right.CHG, type, name)
                || (like != null && !job.may(Right.DSP, type, modelName))) return;
        Definition model = objects.find(type, modelName);
        if (model == null && like != null) job.answer().accept(Results.notFound(objects, type, modelName));
        else if (present != null && (!replace || present.type() != type))
            job.answer().accept(Results.alreadyExists(present, type));
        else if (isOfVariant(present) && isOfVariant(model))
            store(
                    present,
                    new Definition(type, name, copied(model)).with(kept(present)),
                    values,
                    Kind.of(type).created());
    }

    void alter() throws Mistake {
        String name = type == ObjectType.QMGR
                ? objects.queueManager().name()
                : job.request().name();
        Definition present = objects.find(type, name);
        Map<String, String> values = takeValues(variant.isEmpty() && present != null ? present.variant() : variant);
        if (!job.may(Right.CHG, type, name)) return;
        if (present == null) job.answer().accept(Results.notFound(objects, type, name));
        else if (isOfVariant(present))
            store(present, present, values, Kind.of(type).changed());
    }

    void delete() throws Mistake {
        String name = job.request().name();
        boolean purge =
                type == ObjectType.QLOCAL && parameters.takeFlag("PURGE").orElse(false);
        String disposition = type.isQueue() ? QueueActions.takeDisposition(parameters) : "";
        boolean mayBeGone = parameters.takeIgnoreState();
        boolean withRecords = (type.isQueue() || type == ObjectType.TOPIC)
                && parameters.takeChoice("AUTHREC", "NO", "YES").equals("YES");
        parameters.checkAllTaken();
        if (!job.may(Right.DLT, type, name) || (withRecords && !job.may(Right.CHG, ObjectType.AUTHREC, name))) return;
        Notice deleted = Kind.of(type).deleted();
        if (mayBeGone && objects.find(type, name) == null) {
            job.answer().accept(Results.done(deleted));
            return;
        }
        Definition present = job.existing(type, name);
        if (present == null || !job.passes(QueueActions.checkDisposition(present, disposition))) return;
        boolean runs = (type == ObjectType.LISTENER || type == ObjectType.SERVICE)
                && job.server().controls.running(type).containsKey(name);
        if (job.passes(runs ? Reason.OBJECT_IN_USE.because(name + " is running; stop it first") : Outcome.OK))
            job.delete(present, purge, outcome -> {
                if (outcome.failed() || !withRecords) job.answering(deleted).accept(outcome);
                else deleteRecordsOf(name, job.answering(deleted));
            });
    }

    private void deleteRecordsOf(String name, Consumer<Outcome> done) {
        List<Definition> records = objects.list(ObjectType.AUTHREC).stream()
                .filter(record -> record.is("PROFILE", name) && record.is("OBJTYPE", Authority.objectTypeOf(type)))
                .toList();
        Job.each(records.iterator(), (record, then) -> job.delete(record, false, then), done);
    }

    private Map<String, String> takeValues(String ofVariant) throws Mistake {
        // A change never has to wait for applications to close the object, so there is nothing to force.
        var _ = parameters.takeBare("FORCE");
        Map<String, String> values = Values.take(parameters, Attribute.of(type, ofVariant));
        parameters.checkAllTaken();
        if (!variant.isEmpty()) values.put(type.variantKeyword(), variant);
        return values;
    }

    private boolean isOfVariant(@Nullable Definition other) {
        return other == null
                || variant.isEmpty()
                || other.variant().equals(variant)
                || job.passes(Reason.OBJECT_TYPE_ERROR.because(other.name() + " has " + type.variantKeyword() + "("
                        + other.variant() + "), which cannot change"));
    }

    private void store(@Nullable Definition present, Definition base, Map<String, String> values, Notice success) {
        Definition next = base.with(values);
        if (!job.passes(Values.checkHonoured(next.attributes(), values)) || !job.passes(checkAuthority(present, next)))
            return;
        if (type == ObjectType.SUB
                && next.name().equals(SystemObjects.DEFAULT_SUB)
                && next.is("TOPICSTR", "")
                && next.is("TOPICOBJ", "")
                && next.is("DEST", "")
                && next.is("SELECTOR", "")) {
            // Every dump of an IBM queue manager has it. With these blank, it says nothing that is not so already.
            job.answer().accept(Results.done(success));
            return;
        }
        // A subscription keeps its whole topic string, so that it needs no object later.
        if (type == ObjectType.SUB && !values.getOrDefault("TOPICOBJ", "").isEmpty()) {
            String object = next.get(Attribute.TOPICOBJ);
            String whole = TopicObjects.resolve(new Topic(object, values.getOrDefault("TOPICSTR", "")), objects);
            if (whole == null) {
                job.answer().accept(Results.notFound(objects, ObjectType.TOPIC, object));
                return;
            }
            next = next.with("TOPICSTR", whole);
        }
        if (type == ObjectType.SUB
                && !job.passes(job.agents().authority.checkTopic(job.caller(), next.get("TOPICSTR"), Right.SUB)))
            return;
        job.store(next, job.answering(success));
    }

    /** Some changes would give the caller more than it has. */
    private Outcome checkAuthority(@Nullable Definition present, Definition next) {
        if (job.caller().isAdministrator()) return Outcome.OK;
        for (Attribute attribute : next.attributes()) {
            String keyword = attribute.keyword();
            String value = next.get(attribute);
            boolean retargeted =
                    keyword.equals("TARGET") && present != null && !present.is("TARGTYPE", next.get("TARGTYPE"));
            if (!retargeted && value.equals(present == null ? attribute.initial() : present.get(attribute))) continue;
            Outcome refusal = Outcome.OK;
            if (attribute.privileged())
                refusal = job.agents().authority.checkAdministrator(job.caller(), next.name(), "set " + keyword);
            else if (DESTINATIONS.contains(keyword) && !value.isEmpty())
                refusal = job.check(
                        Right.CHG,
                        keyword.equals("TARGET") && next.is("TARGTYPE", "TOPIC") ? ObjectType.TOPIC : ObjectType.QLOCAL,
                        value);
            else if (keyword.equals("PROCESS") && !value.isEmpty())
                refusal = job.check(Right.DSP, ObjectType.PROCESS, value);
            else if (type == ObjectType.TOPIC && keyword.equals("TOPICSTR"))
                refusal = job.agents().authority.checkTopic(job.caller(), value, Right.CHG);
            if (refusal.failed()) return refusal;
        }
        return Outcome.OK;
    }

    /** What LIKE copies. A topic's string is its own, and so is a secret. */
    private Map<String, String> copied(@Nullable Definition model) {
        Map<String, String> values = new HashMap<>();
        if (model == null) return values;
        for (Attribute attribute : model.attributes()) {
            if (attribute.isSettable()
                    && !attribute.isSecret()
                    && model.values().containsKey(attribute.keyword()))
                values.put(attribute.keyword(), model.displayed(attribute));
        }
        if (type == ObjectType.TOPIC) values.remove("TOPICSTR");
        return values;
    }

    /** What stays through a REPLACE: what only the queue manager gives, and secrets, which no dump has. */
    private static Map<String, String> kept(@Nullable Definition present) {
        if (present == null) return Map.of();
        Map<String, String> values = new HashMap<>(present.values());
        for (Attribute attribute : present.attributes()) {
            if (attribute.isSettable() && !attribute.isSecret()) values.remove(attribute.keyword());
        }
        return Map.copyOf(values);
    }
}
