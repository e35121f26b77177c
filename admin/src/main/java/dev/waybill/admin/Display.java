package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DISPLAY of definitions and of status. */
final class Display {
    private final Administration objects;
    private final Subject subject;
    private final Generic name;
    private final @Nullable Where where;
    private final Set<String> asked = new HashSet<>();
    private final List<ObjectType> types;
    private final String disposition;

    Display(Administration objects, Request request) throws Mistake {
        this.objects = objects;
        this.subject = request.subject();
        this.name = subject == Subject.QMGR
                ? new Generic(objects.queueManager().name(), false)
                : subject == Subject.SUB
                        ? Generic.of(request.object().value())
                        : genericName(request.object().value());
        Parameters parameters = request.parameters();
        Map<String, Attribute> attributes = subject.attributes();
        Word filter = subject == Subject.QMGR ? null : parameters.take("WHERE");
        this.where = filter == null ? null : Where.parse(filter, attributes);
        this.types = takeHeadings(parameters);
        Word kind = subject.type == ObjectType.QLOCAL ? parameters.takeIfValued("QSGDISP") : null;
        this.disposition = kind == null
                ? "ALL"
                : kind.value().oneOf(List.of("QMGR", "SHARED", "LIVE", "ALL"), "a QSGDISP to display");
        boolean all = parameters.takeBare("ALL");
        for (String keyword : attributes.keySet()) {
            if (parameters.takeBare(keyword)) asked.add(keyword);
        }
        parameters.checkAllTaken();
        if (all || (asked.isEmpty() && !name.open())) asked.addAll(attributes.keySet());
        if (subject == Subject.QSTATUS) asked.add("CURDEPTH");
        if (subject == Subject.MEMBER) asked.add("CONNAME");
        if (subject == Subject.CHANNEL) asked.add("CHLTYPE");
        if (where != null) asked.add(where.attribute().keyword());
    }

    /** How the names start of the objects whose passing state it may show. */
    @Nullable
    String statusStem() {
        return subject.type == ObjectType.QLOCAL || subject == Subject.SUB ? name.stem() : null;
    }

    CommandResult run() {
        List<Definition> named = types.stream()
                .flatMap(type ->
                        name.open() ? objects.list(type).stream() : Stream.ofNullable(objects.find(type, name.stem())))
                .sorted(Comparator.comparing(Definition::name))
                .toList();
        if (named.isEmpty() && !name.open()) return Results.notFound(objects, subject.type, name.stem());
        List<List<Item>> found = new ArrayList<>();
        for (Definition definition : named) {
            if (name.matches(definition.name()) && hasDisposition(definition) && passesFilter(definition))
                found.add(items(definition));
        }
        if (found.isEmpty()) {
            return Results.failed(Reason.UNKNOWN_OBJECT_NAME.because(
                    "no " + Kind.of(subject.type).noun() + " on "
                            + objects.queueManager().name() + " matches " + name.stem() + (name.open() ? "*" : "")
                            + (where == null ? "" : " and the WHERE")));
        }
        return Results.displayed(
                subject == Subject.QSTATUS
                        ? Notice.QUEUE_STATUS
                        : Kind.of(subject.type).details(),
                found);
    }

    static Generic genericName(Word word) throws Mistake {
        Generic name = Generic.of(word);
        if (!name.open() || !name.stem().isEmpty()) word.checkName(name.stem());
        return name;
    }

    /** The items that lead every display may be asked for too, and TYPE may narrow it. Returns the types to show. */
    private List<ObjectType> takeHeadings(Parameters parameters) throws Mistake {
        if (subject == Subject.QMGR) {
            var unused = parameters.takeBare("QMNAME");
        }
        Word type = subject.type.isQueue() ? parameters.take("TYPE") : null;
        if (type == null || type.values() == null) return subject.types();
        List<Subject> choices = subject.types().stream()
                .map(each -> Subject.valueOf(each.name()))
                .toList();
        List<String> words = Stream.concat(
                        choices.stream().flatMap(each -> Stream.of(each.name(), each.shortForm)), Stream.of("ALL"))
                .toList();
        String word = type.value().oneOf(subject == Subject.QSTATUS ? List.of("QUEUE") : words, "a TYPE to display");
        return choices.stream()
                .filter(each -> word.equals(each.name()) || word.equals(each.shortForm))
                .findAny()
                .map(Subject::types)
                .orElse(subject.types());
    }

    private boolean passesFilter(Definition definition) {
        return where == null
                || subject.attributesOf(definition.type()).stream()
                        .anyMatch(attribute ->
                                attribute.keyword().equals(where.attribute().keyword())
                                        && where.test().test(value(definition, attribute)));
    }

    private boolean hasDisposition(Definition definition) {
        return disposition.equals("ALL")
                || disposition.equals("LIVE")
                || disposition.equals(definition.get(Attribute.QSGDISP));
    }

    private List<Item> items(Definition definition) {
        List<Item> items = new ArrayList<>();
        items.add(new Item(Kind.of(subject.type).heading(), definition.name()));
        if (subject.type.isQueue())
            items.add(new Item(
                    "TYPE",
                    subject == Subject.QSTATUS ? "QUEUE" : definition.type().name()));
        for (Attribute attribute : subject.attributesOf(definition.type())) {
            if (!asked.contains(attribute.keyword())) continue;
            Object value = value(definition, attribute);
            items.add(new Item(
                    attribute.keyword(),
                    attribute.domain() instanceof Attribute.Flag ? (Object) value.equals("YES") : value));
        }
        return items;
    }

    private Object value(Definition definition, Attribute attribute) {
        if (attribute.domain() instanceof Attribute.Status status)
            return status.read().apply(objects.status(definition.name()));
        String text = definition.get(attribute);
        return attribute.domain() instanceof Attribute.Range ? Integer.valueOf(text) : text;
    }
}
