package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.Authority;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Grant;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SET, DELETE and DISPLAY AUTHREC, and DISPLAY ENTAUTH. */
final class AuthorityRecords {
    private static final List<String> OBJECT_TYPES = List.of(
            "AUTHINFO",
            "CHANNEL",
            "CLNTCONN",
            "COMMINFO",
            "LISTENER",
            "NAMELIST",
            "PROCESS",
            "QMGR",
            "QUEUE",
            "RQMNAME",
            "SERVICE",
            "TOPIC");

    private AuthorityRecords() {}

    static void run(Job job) throws Mistake {
        var _ = job.parameters().take("SERVCOMP");
        if (job.request().subject() == Subject.ENTAUTH) showEntity(job);
        else if (job.request().verb() == Verb.DISPLAY) display(job);
        else change(job);
    }

    static String written(Grant grant) {
        return "SET " + grant.written() + " AUTHADD(" + listed(grant.rights()).replace('\n', ',') + ")";
    }

    private static void change(Job job) throws Mistake {
        Parameters parameters = job.parameters();
        boolean sets = job.request().verb() == Verb.SET;
        String objectType = objectType(parameters.require("OBJTYPE"));
        String profile = profile(
                objectType.equals("QMGR") ? parameters.take("PROFILE") : parameters.require("PROFILE"), objectType);
        List<Grant> named = entities(parameters, profile, objectType);
        Set<Right> added = rights(sets ? parameters.take("AUTHADD") : null, objectType);
        Set<Right> removed = rights(sets ? parameters.take("AUTHRMV") : null, objectType);
        boolean mayBeGone = !sets && parameters.takeIgnoreState();
        parameters.checkAllTaken();
        if (named.isEmpty()) throw job.request().object().mistake("name whom it is for with PRINCIPAL or GROUP");
        if (!job.may(Right.CHG, ObjectType.AUTHREC, profile)) return;
        Kind kind = Kind.of(ObjectType.AUTHREC);
        Job.each(
                named.iterator(),
                (grant, then) -> {
                    Definition present = job.objects()
                            .find(ObjectType.AUTHREC, grant.toDefinition().name());
                    Set<Right> rights = EnumSet.noneOf(Right.class);
                    if (present != null) rights.addAll(Grant.of(present).rights());
                    rights.removeAll(removed);
                    rights.addAll(added);
                    if (sets)
                        job.store(
                                new Grant(profile, objectType, grant.entity(), grant.group(), rights).toDefinition(),
                                then);
                    else if (present != null) job.delete(present, false, then);
                    else
                        then.accept(
                                mayBeGone
                                        ? Outcome.OK
                                        : Reason.UNKNOWN_OBJECT_NAME.because("there is no " + grant.written()));
                },
                job.answering(sets ? kind.changed() : kind.deleted()));
    }

    private static void display(Job job) throws Mistake {
        Parameters parameters = job.parameters();
        String profile = parameters.takeText("PROFILE");
        boolean exact =
                parameters.takeChoice("MATCH", "PROFILE", "MEMBERSHIP", "EXACT").equals("EXACT");
        List<Grant> entities = entities(parameters, "", "");
        List<Attribute> attributes = Attribute.of(ObjectType.AUTHREC);
        Display display = new Display(job, attributes, true, "ENTITY", "ENTTYPE", "OBJTYPE");
        if (!job.may(Right.DSP, ObjectType.AUTHREC, profile)) return;
        Stream<Display.Row> rows = job.objects().list(ObjectType.AUTHREC).stream()
                .map(Grant::of)
                .filter(grant ->
                        profile.isEmpty() || grant.profile().equals(profile) || (!exact && grant.covers(profile)))
                .filter(grant -> entities.isEmpty()
                        || entities.stream()
                                .anyMatch(entity -> entity.group() == grant.group()
                                        && entity.entity().equals(grant.entity())))
                .map(grant -> Display.Row.of(
                        List.of(new Item("PROFILE", grant.profile())),
                        attributes,
                        Map.of(
                                "ENTITY",
                                grant.entity(),
                                "ENTTYPE",
                                grant.entityType(),
                                "OBJTYPE",
                                grant.objectType(),
                                "AUTHLIST",
                                listed(grant.rights()))));
        display.show(Kind.of(ObjectType.AUTHREC).details(), rows, () -> display.nothing("such authority record"));
    }

    /** What the records come to, for one user or group and one object. */
    private static void showEntity(Job job) throws Mistake {
        Parameters parameters = job.parameters();
        Word given = parameters.require("OBJTYPE");
        String objectType = objectType(given);
        if (objectType.equals("RQMNAME")) throw given.mistake("no remote queue manager can be reached");
        String name = objectType.equals("QMGR")
                ? parameters.takeText("OBJNAME")
                : parameters.require("OBJNAME").value().name();
        List<Grant> entities = entities(parameters, name, objectType);
        var _ = parameters.takeBare("ALL");
        parameters.checkAllTaken();
        if (entities.size() != 1) throw job.request().object().mistake("name one PRINCIPAL or one GROUP");
        if (!job.may(Right.DSP, ObjectType.AUTHREC, name)) return;
        Grant who = entities.get(0);
        Authority authority = job.agents().authority;
        Caller caller = who.group()
                ? new Caller("", Set.of(who.entity()), "", "", "")
                : new Caller(who.entity(), authority.groupsOf(who.entity()), "", "", "");
        Set<Right> rights = authority.rightsOf(
                caller, objectType.equals("QUEUE") ? ObjectType.QLOCAL : ObjectType.valueOf(objectType), name);
        job.answer()
                .accept(Results.displayed(
                        Notice.info(8866, "Display entity authority details."),
                        List.of(List.of(
                                new Item("OBJNAME", name),
                                new Item("ENTITY", who.entity()),
                                new Item("ENTTYPE", who.entityType()),
                                new Item("OBJTYPE", objectType),
                                new Item("AUTHLIST", listed(rights).replace('\n', ','))))));
    }

    private static String objectType(Word given) throws Mistake {
        return given.value().oneOf(OBJECT_TYPES, "a value of OBJTYPE");
    }

    private static String profile(@Nullable Word given, String objectType) throws Mistake {
        String profile = given == null ? Grant.SELF : given.value().text().strip();
        if (profile.equalsIgnoreCase(Grant.CLASS)) return Grant.CLASS;
        if (given == null || objectType.equals("QMGR")) return Grant.SELF;
        given.value().checkName(profile.replace('*', '_').replace('?', '_'));
        if (Stream.of(profile.split("\\.", -1))
                        .filter(qualifier -> qualifier.contains("**"))
                        .anyMatch(qualifier -> !qualifier.equals("**"))
                || profile.indexOf("**") != profile.lastIndexOf("**"))
            throw given.value().mistake("** may stand once in a profile, as a whole qualifier, as in APP.**");
        return profile;
    }

    /** A record with no rights for each user and group that the command names. */
    private static List<Grant> entities(Parameters parameters, String profile, String objectType) throws Mistake {
        List<Grant> named = new ArrayList<>();
        for (String keyword : List.of("PRINCIPAL", "GROUP")) {
            Word word = parameters.take(keyword);
            if (word == null) continue;
            for (Word entity : word.several())
                named.add(new Grant(profile, objectType, entity.userName(), keyword.equals("GROUP"), Set.of()));
        }
        return named;
    }

    private static Set<Right> rights(@Nullable Word given, String objectType) throws Mistake {
        Set<Right> rights = EnumSet.noneOf(Right.class);
        for (Word word : given == null ? List.<Word>of() : given.several()) {
            Set<Right> meant = Right.meaningOf(word.text().toUpperCase(Locale.ROOT), objectType);
            if (meant == null)
                throw word.notAmong(
                        Stream.concat(
                                        Stream.of("ALL", "ALLADM", "ALLMQI", "NONE"),
                                        Stream.of(Right.values()).map(Right::name))
                                .toList(),
                        "an authority");
            rights.addAll(meant);
        }
        return rights;
    }

    private static String listed(Set<Right> rights) {
        return rights.isEmpty()
                ? "NONE"
                : rights.stream().sorted().map(Right::name).collect(Collectors.joining("\n"));
    }
}
