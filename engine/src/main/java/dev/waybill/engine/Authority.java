package dev.waybill.engine;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one place that says who may do what, for every front door and for MQSC. A user with no record may do nothing. */
public final class Authority {
    /** Kept with a dynamic queue, whose maker may do anything with it. */
    static final String OWNER = "OWNER";

    private record Compiled(Grant grant, Pattern pattern) {}

    private record Holder(String objectType, boolean group, String entity) {}

    /** Rises with each change, so that what was decided before can be forgotten. */
    int version;

    /** The makers of temporary queues, which in a group only one member's engine has. */
    final Map<String, String> temporaryOwners = new HashMap<>();

    private final Agents agents;
    private @Nullable Map<Holder, List<Compiled>> byHolder;

    Authority(Agents agents) {
        this.agents = agents;
    }

    /** The OBJTYPE under which authority over a type of object is given. */
    public static String objectTypeOf(ObjectType type) {
        return type.isQueue() ? "QUEUE" : type.name();
    }

    public boolean allows(Caller caller, ObjectType type, String name, Right right) {
        return rightsOf(caller, type, name).contains(right);
    }

    /** A refusal is audited, with the records that decided. The caller is told only what it lacks. */
    public Outcome check(Caller caller, ObjectType type, String name, Right right) {
        if (allows(caller, type, name, right)) return Outcome.OK;
        List<Grant> deciding = deciding(caller, type, name);
        String object = type == ObjectType.QMGR
                ? "the queue manager"
                : objectTypeOf(type).toLowerCase(Locale.ROOT) + " " + name;
        return refuse(
                caller,
                name,
                right + " on " + object,
                deciding.isEmpty()
                        ? "no AUTHREC matches"
                        : deciding.stream().map(Grant::written).collect(Collectors.joining(", ")));
    }

    /** Authority over a topic object covers everything below it. */
    public Outcome checkTopic(Caller caller, String filter, Right right) {
        List<String> objects = agents.topics.objectsAbove(right == Right.PUB ? filter : TopicTree.stemOf(filter));
        return objects.stream().anyMatch(object -> allows(caller, ObjectType.TOPIC, object, right))
                ? Outcome.OK
                : check(caller, ObjectType.TOPIC, objects.get(0), right);
    }

    public Outcome checkAdministrator(Caller caller, String object, String what) {
        return caller.isAdministrator()
                ? Outcome.OK
                : refuse(
                        caller,
                        object,
                        "an administrator's right to " + what,
                        "only admin and the group " + Caller.ADMINISTRATORS + " may");
    }

    /** Of each of the caller's groups, and of the user, the most specific record counts, and they add up. */
    public Set<Right> rightsOf(Caller caller, ObjectType type, String name) {
        if (caller.isAdministrator()) return EnumSet.allOf(Right.class);
        Set<Right> rights = EnumSet.noneOf(Right.class);
        // What is put on a pending queue is delivered anywhere, with the queue manager's authority.
        if (type.isQueue() && name.startsWith("SYSTEM.PENDING.")) return rights;
        if (type.isQueue() && isOwner(caller, name)) return EnumSet.allOf(Right.class);
        for (Grant grant : deciding(caller, type, name)) rights.addAll(grant.rights());
        boolean creates = holders(caller, type)
                .flatMap(List::stream)
                .anyMatch(record -> record.grant.profile().equals(Grant.CLASS)
                        && record.grant.rights().contains(Right.CRT));
        if (creates) rights.add(Right.CRT);
        return rights;
    }

    /** The groups that the queue manager's own list of users gives a user. */
    public Set<String> groupsOf(String user) {
        Definition known = agents.own.catalog.find(ObjectType.USER, user);
        return known == null ? Set.of() : Set.copyOf(known.list("GROUPS"));
    }

    void changed() {
        byHolder = null;
        version++;
    }

    Outcome refuse(Caller caller, String object, String lacking, String rule) {
        Map<String, String> details = caller.details();
        details.put("OBJNAME", object);
        details.put("LACKS", lacking);
        details.put("RULE", rule);
        agents.audit("REFUSED", details);
        agents.events.raise(Event.NOT_AUTHORIZED, details);
        return Reason.NOT_AUTHORIZED.because(
                caller.user() + " lacks " + lacking + "; an administrator can see why in the audit log");
    }

    private boolean isOwner(Caller caller, String queue) {
        // In a group, a dynamic queue made through another member may have the name of an alias here.
        if (agents.indirect(queue) != null) return false;
        Definition defined = agents.objects.find(ObjectType.QLOCAL, queue);
        return caller.user()
                .equals(
                        defined == null
                                ? temporaryOwners.get(queue)
                                : defined.values().get(OWNER));
    }

    private List<Grant> deciding(Caller caller, ObjectType type, String name) {
        String dotted = "." + (type == ObjectType.QMGR ? Grant.SELF : name);
        return holders(caller, type)
                .flatMap(records -> records.stream()
                        .filter(record -> record.pattern.matcher(dotted).matches())
                        .limit(1))
                .map(Compiled::grant)
                .toList();
    }

    private Stream<List<Compiled>> holders(Caller caller, ObjectType type) {
        if (byHolder == null) {
            byHolder = agents.own.catalog.list(ObjectType.AUTHREC).stream()
                    .map(Grant::of)
                    .sorted(Grant.MOST_SPECIFIC_FIRST)
                    .map(grant -> new Compiled(grant, grant.pattern()))
                    .collect(Collectors.groupingBy(record ->
                            new Holder(record.grant.objectType(), record.grant.group(), record.grant.entity())));
        }
        Map<Holder, List<Compiled>> all = byHolder;
        return Stream.concat(
                        Stream.of(new Holder(objectTypeOf(type), false, caller.user())),
                        caller.groups().stream().sorted().map(group -> new Holder(objectTypeOf(type), true, group)))
                .map(holder -> all.getOrDefault(holder, List.of()));
    }
}
