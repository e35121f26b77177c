package dev.waybill.group;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Inquiry;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.QueueStatus;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The member's own objects and the group's, as one set for MQSC. A change to a shared one goes to its structure's owner. */
final class GroupAdministration implements Administration {
    private static final int MAX_STRUCTURES = 16;
    private static final int MAX_STRUCTURE_NAME = 12;

    private final String group;
    private final Map<String, InetSocketAddress> givenAddresses;
    private final Sites sites;
    private final Owners owners;
    private final Roster roster;
    private final Consumer<Runnable> afterOpeningStructures;
    private OwnersView view = new OwnersView();

    GroupAdministration(
            GroupOptions options,
            Sites sites,
            Owners owners,
            Roster roster,
            Consumer<Runnable> afterOpeningStructures) {
        this.group = options.name();
        this.givenAddresses = options.members();
        this.sites = sites;
        this.owners = owners;
        this.roster = roster;
        this.afterOpeningStructures = afterOpeningStructures;
    }

    @Override
    public void refresh(@Nullable String statusStem, Runnable then) {
        sites.catchUp(statusStem, fresh -> {
            view = fresh;
            afterOpeningStructures.accept(then);
        });
    }

    @Override
    public String groupName() {
        return group;
    }

    @Override
    public Definition queueManager() {
        return of(sites.own).queueManager();
    }

    @Override
    public @Nullable Definition find(ObjectType type, String name) {
        Site site = switch (type) {
            case QLOCAL -> sites.ofQueue(name);
            case CFSTRUCT, MEMBER, SUB -> sites.home();
            case CHSTATE -> name.startsWith(OF_GROUP) ? sites.home() : sites.own;
            default -> sites.own;
        };
        Definition found = site == null ? null : of(site).find(type, name);
        return found != null
                ? (Directory.isRetired(found) ? null : found)
                : view.passing(type).get(name);
    }

    @Override
    public List<Definition> list(ObjectType type) {
        if (type == ObjectType.QMGR) return List.of(queueManager());
        Stream<Definition> lasting = Stream.concat(Stream.of(sites.own), sites.structures().stream())
                .flatMap(site -> of(site).list(type).stream())
                .filter(object -> !object.isPassing() && !Directory.isRetired(object) && !isOfRetired(object));
        return Stream.concat(lasting, view.passing(type).values().stream())
                .sorted(Comparator.comparing(Definition::name))
                .toList();
    }

    /** With its owner out of reach, a shared queue shows only the persistent messages that this member knows of. */
    @Override
    public QueueStatus status(String queue) {
        Site site = sites.ofQueue(queue);
        QueueStatus owners = sites.own.equals(site) ? null : view.statuses.get(queue);
        return owners != null ? owners : of(Objects.requireNonNull(site)).status(queue);
    }

    @Override
    public void define(Definition definition, Consumer<Outcome> answer) {
        switch (definition.type()) {
            case SUB -> change(sites.home(), Desk.define(definition), answer);
            case QLOCAL -> defineQueue(definition, answer);
            case CFSTRUCT -> defineStructure(definition, answer);
            case MEMBER -> defineMember(definition, answer);
            case CHSTATE -> {
                if (definition.name().startsWith(OF_GROUP)) change(sites.home(), Desk.define(definition), answer);
                else of(sites.own).define(definition, answer);
            }
            default -> of(sites.own).define(definition, answer);
        }
    }

    @Override
    public void delete(ObjectType type, String name, Consumer<Outcome> answer) {
        switch (type) {
            case ObjectType.MEMBER -> deleteMember(name, answer);
            case ObjectType.CFSTRUCT -> retire(name, answer);
            case ObjectType.SUB -> change(sites.home(), Desk.delete(type, name), answer);
            case ObjectType.CHSTATE -> {
                if (name.startsWith(OF_GROUP)) change(sites.home(), Desk.delete(type, name), answer);
                else of(sites.own).delete(type, name, answer);
            }
            default -> of(sites.own).delete(type, name, answer);
        }
    }

    @Override
    public void clearRetained(String topic, Consumer<Outcome> answer) {
        change(sites.home(), Desk.clearRetained(topic), answer);
    }

    @Override
    public void inquire(Inquiry what, String name, Consumer<List<Map<String, String>>> answer) {
        if (what != Inquiry.MESSAGE_AGE) {
            inquire(what == Inquiry.QUEUE_STATISTICS ? sites.ofQueue(name) : null, what, name, answer);
            return;
        }
        Map<@Nullable Site, List<String>> bySite = new HashMap<>();
        for (String queue : name.split(" ", -1))
            bySite.computeIfAbsent(sites.ofQueue(queue), first -> new ArrayList<>())
                    .add(queue);
        List<List<Map<String, String>>> parts = new ArrayList<>();
        bySite.forEach((site, queues) -> inquire(site, what, String.join(" ", queues), rows -> {
            parts.add(rows);
            if (parts.size() == bySite.size())
                answer.accept(parts.stream().flatMap(List::stream).toList());
        }));
    }

    private void inquire(@Nullable Site site, Inquiry what, String name, Consumer<List<Map<String, String>>> answer) {
        if (sites.own.equals(site)) {
            of(sites.own).inquire(what, name, answer);
            return;
        }
        Structure structure = site instanceof Structure holder ? holder : sites.home();
        owners.ask(
                structure,
                Desk.ask(what, name),
                patienceFor(structure),
                reply -> answer.accept(reply == null ? List.of() : Desk.rows(reply)));
    }

    /** Its Raft group goes on, idle, since it may have decided for a branch that is still in doubt. A DEFINE brings it back. */
    private void retire(String name, Consumer<Outcome> answer) {
        List<String> queues = list(ObjectType.QLOCAL).stream()
                .filter(queue -> queue.isSharedQueue()
                        && queue.is("CFSTRUCT", name)
                        && !queue.name().startsWith("SYSTEM.PENDING."))
                .map(Definition::name)
                .toList();
        if (name.equals(Structure.DEFAULT) || !queues.isEmpty())
            answer.accept(Reason.OBJECT_IN_USE.because("structure " + name
                    + (queues.isEmpty()
                            ? " holds the group's own definitions"
                            : " still has " + queues.get(0) + "; delete its queues first")));
        else
            change(
                    sites.home(),
                    Desk.define(Definition.of(ObjectType.CFSTRUCT, name).with(Directory.RETIRED, "YES")),
                    answer);
    }

    private boolean isOfRetired(Definition object) {
        return object.isSharedQueue()
                && object.name().startsWith("SYSTEM.PENDING.")
                && find(ObjectType.CFSTRUCT, object.get(Attribute.CFSTRUCT)) == null;
    }

    private static long patienceFor(Structure structure) {
        return structure.ownership.isPatienceOver() ? 0 : Ownership.PATIENCE_MILLIS;
    }

    private void deleteMember(String name, Consumer<Outcome> answer) {
        List<String> rest = directory().members().stream()
                .filter(member ->
                        !member.name().equals(name) && !Directory.seatOf(member).isEmpty())
                .map(Definition::name)
                .toList();
        if (2 * rest.stream().filter(other -> roster.of(other) != null).count() > rest.size()) {
            change(sites.home(), Desk.delete(ObjectType.MEMBER, name), answer);
        } else {
            answer.accept(Reason.CF_STRUC_ERROR.because(
                    "without " + name + ", no majority of " + group + " would be running"));
        }
    }

    @Override
    public void deleteQueue(String name, boolean purge, Consumer<Outcome> answer) {
        if (sites.ofQueue(name) instanceof Structure structure)
            change(structure, Desk.deleteQueue(name, purge), answer);
        else of(sites.own).deleteQueue(name, purge, answer);
    }

    @Override
    public void clearQueue(String name, Consumer<Outcome> answer) {
        if (sites.ofQueue(name) instanceof Structure structure) change(structure, Desk.clearQueue(name), answer);
        else of(sites.own).clearQueue(name, answer);
    }

    @Override
    public List<Map<String, Object>> groupStatus() {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Definition member : directory().members()) {
            Roster.Status status = roster.of(member.name());
            Map<String, Object> row = new LinkedHashMap<>();
            row.put("QMNAME", member.name());
            row.put("QSGNAME", group);
            row.put("CONNAME", GroupOptions.show(addressOf(member)));
            row.put(
                    "STATUS",
                    status == null
                            ? "INACTIVE"
                            : status.willing() && status.shares().stream().allMatch(Roster.Share::votes)
                                    ? "ACTIVE"
                                    : "JOINING");
            row.put("LEADS", status == null ? 0 : status.leads());
            row.put("PUTS", status == null ? 0 : status.puts());
            row.put("GETS", status == null ? 0 : status.gets());
            rows.add(row);
        }
        return rows;
    }

    @Override
    public List<Map<String, Object>> structureStatus() {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Structure structure : sites.structures()) {
            if (find(ObjectType.CFSTRUCT, structure.name) == null) continue;
            Map<String, Roster.@Nullable Share> shares = new LinkedHashMap<>();
            for (Definition member : directory().members()) {
                Roster.Status status = roster.of(member.name());
                shares.put(member.name(), status == null ? null : status.shareOf(structure.name));
            }
            long furthest = shares.values().stream()
                    .filter(Objects::nonNull)
                    .mapToLong(Roster.Share::applied)
                    .max()
                    .orElse(0);
            long gets = shares.values().stream()
                    .filter(Objects::nonNull)
                    .mapToLong(Roster.Share::gets)
                    .sum();
            String leader = structure.raft.leader();
            shares.forEach((name, share) -> {
                Map<String, Object> row = new LinkedHashMap<>();
                row.put("CFSTRUCT", structure.name);
                row.put("QMNAME", name);
                row.put("LEADER", leader == null ? "" : Identity.nameOf(leader));
                row.put("VOTERS", structure.raft.votersNeeded());
                row.put(
                        "ROLE",
                        share == null ? "ABSENT" : share.leads() ? "LEADER" : share.votes() ? "FOLLOWER" : "JOINING");
                if (share != null) {
                    row.put("LAG", furthest - share.applied());
                    row.put("GETS", share.gets());
                    row.put("GETSPCT", gets == 0 ? 0 : Math.round(100.0 * share.gets() / gets));
                }
                rows.add(row);
            });
        }
        return rows;
    }

    private void defineQueue(Definition queue, Consumer<Outcome> answer) {
        String named = queue.get(Attribute.CFSTRUCT);
        Site site = queue.isSharedQueue() ? sites.structure(named.isEmpty() ? Structure.DEFAULT : named) : sites.own;
        Site present = sites.ofQueue(queue.name());
        if (site == null || (site instanceof Structure chosen && find(ObjectType.CFSTRUCT, chosen.name) == null)) {
            List<String> known =
                    list(ObjectType.CFSTRUCT).stream().map(Definition::name).toList();
            answer.accept(Reason.UNKNOWN_OBJECT_NAME.because("no structure " + named + " in " + group
                    + Names.suggest(named, known) + "; DEFINE CFSTRUCT makes one"));
        } else if (present != null && !present.equals(site)) {
            answer.accept(Reason.CF_STRUC_ERROR.because(
                    "the QSGDISP and CFSTRUCT of " + queue.name() + " cannot change; delete it first"));
        } else if (site instanceof Structure structure) {
            change(structure, Desk.define(queue.with(Map.of(Attribute.CFSTRUCT.keyword(), structure.name))), answer);
        } else {
            of(site).define(queue, answer);
        }
    }

    private void defineStructure(Definition structure, Consumer<Outcome> answer) {
        Definition existing = of(sites.home()).find(ObjectType.CFSTRUCT, structure.name());
        if (!structure.name().matches("[A-Z][A-Z0-9]{0," + (MAX_STRUCTURE_NAME - 1) + "}")) {
            answer.accept(Reason.OBJECT_NAME_ERROR.because("a structure's name has up to " + MAX_STRUCTURE_NAME
                    + " of A-Z and 0-9, and starts with a letter"));
        } else if (existing == null && directory().structures().size() >= MAX_STRUCTURES) {
            answer.accept(Reason.CF_STRUC_ERROR.because("a group has at most " + MAX_STRUCTURES + " structures"));
        } else {
            Definition founded = structure.with(Map.of(
                    Directory.FOUNDERS, String.join(" ", sites.home().raft.voters())));
            change(
                    sites.home(),
                    Desk.define(founded),
                    outcome -> afterOpeningStructures.accept(() -> answer.accept(outcome)));
        }
    }

    private void defineMember(Definition member, Consumer<Outcome> answer) {
        InetSocketAddress address;
        try {
            address = GroupOptions.parseAddress(member.get(Attribute.CONNAME));
        } catch (IllegalArgumentException e) {
            answer.accept(Reason.CF_STRUC_ERROR.because("give the member's address as CONNAME('host:port')"));
            return;
        }
        for (Definition other : directory().members()) {
            if (other.name().equals(member.name()) || !addressOf(other).equals(address)) continue;
            answer.accept(Reason.CF_STRUC_ERROR.because(
                    GroupOptions.show(address) + " is already the CONNAME of " + other.name()));
            return;
        }
        change(sites.home(), Desk.define(member), answer);
    }

    private void change(Structure structure, Encoder request, Consumer<Outcome> answer) {

        owners.ask(
                structure,
                request,
                patienceFor(structure),
                reply -> answer.accept(reply == null ? Owners.unavailable(structure) : Desk.outcome(reply)));
    }

    private InetSocketAddress addressOf(Definition member) {
        return Directory.addressOf(member, givenAddresses);
    }

    private Directory directory() {
        return Directory.of(of(sites.home()));
    }

    private static Administration of(Site site) {
        return site.engine().administration();
    }
}
