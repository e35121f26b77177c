package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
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
    private final List<Attribute> shown;
    private final String disposition;

    Display(Administration objects, Request request) throws Mistake {
        this.objects = objects;
        this.subject = request.subject();
        this.name = subject == Subject.QMGR
                ? new Generic(objects.queueManager().name(), false)
                : genericName(request.object().value());
        Parameters parameters = request.parameters();
        Map<String, Attribute> attributes = subject.attributes();
        Word filter = subject == Subject.QMGR ? null : parameters.take("WHERE");
        this.where = filter == null ? null : Where.parse(filter, attributes);
        takeHeadings(parameters);
        Word kind = subject.type == ObjectType.QLOCAL ? parameters.takeIfValued("QSGDISP") : null;
        this.disposition = kind == null
                ? "ALL"
                : kind.value().oneOf(List.of("QMGR", "SHARED", "LIVE", "ALL"), "a QSGDISP to display");
        boolean all = parameters.takeBare("ALL");
        Set<String> asked = new HashSet<>();
        for (String keyword : attributes.keySet()) {
            if (parameters.takeBare(keyword)) asked.add(keyword);
        }
        parameters.checkAllTaken();
        if (all || (asked.isEmpty() && !name.open())) asked.addAll(attributes.keySet());
        if (subject == Subject.QSTATUS) asked.add("CURDEPTH");
        if (subject == Subject.MEMBER) asked.add("CONNAME");
        if (where != null) asked.add(where.attribute().keyword());
        this.shown = attributes.values().stream()
                .filter(attribute -> asked.contains(attribute.keyword()))
                .toList();
    }

    /** How the names start of the queues whose status it may show. */
    @Nullable
    String statusStem() {
        return subject.type == ObjectType.QLOCAL ? name.stem() : null;
    }

    CommandResult run() {
        List<Definition> named = name.open()
                ? objects.list(subject.type)
                : Stream.ofNullable(objects.find(subject.type, name.stem())).toList();
        if (named.isEmpty() && !name.open()) return Results.notFound(objects, subject.type, name.stem());
        List<List<Item>> found = new ArrayList<>();
        for (Definition definition : named) {
            if (name.matches(definition.name())
                    && hasDisposition(definition)
                    && (where == null || where.test().test(value(definition, where.attribute()))))
                found.add(items(definition));
        }
        if (found.isEmpty()) {
            return Results.failed(Reason.UNKNOWN_OBJECT_NAME.because("no " + Results.noun(subject.type) + " on "
                    + objects.queueManager().name() + " matches " + name.stem() + (name.open() ? "*" : "")
                    + (where == null ? "" : " and the WHERE")));
        }
        return Results.displayed(
                switch (subject) {
                    case QMGR -> Notice.QUEUE_MANAGER_DETAILS;
                    case QSTATUS -> Notice.QUEUE_STATUS;
                    case QLOCAL, QUEUE -> Notice.QUEUE_DETAILS;
                    case CFSTATUS, CFSTRUCT, GROUP, MEMBER -> Notice.GROUP_DETAILS;
                },
                found);
    }

    static Generic genericName(Word word) throws Mistake {
        Generic name = Generic.of(word);
        if (!name.open() || !name.stem().isEmpty()) word.checkName(name.stem());
        return name;
    }

    /** The items that lead every display may be asked for too, and TYPE may name the one type that there is. */
    private void takeHeadings(Parameters parameters) throws Mistake {
        if (subject == Subject.QMGR) {
            var unused = parameters.takeBare("QMNAME");
            return;
        }
        Word type = parameters.take("TYPE");
        if (type == null || type.values() == null) return;
        var unused = type.value()
                .oneOf(
                        subject == Subject.QSTATUS ? List.of("QUEUE") : List.of("QLOCAL", "QL", "ALL"),
                        "a TYPE to display");
    }

    private boolean hasDisposition(Definition definition) {
        return disposition.equals("ALL")
                || disposition.equals("LIVE")
                || disposition.equals(definition.get(Attribute.QSGDISP));
    }

    private List<Item> items(Definition definition) {
        List<Item> items = new ArrayList<>();
        items.add(new Item(
                switch (subject.type) {
                    case QMGR -> "QMNAME";
                    case QLOCAL -> "QUEUE";
                    case CFSTRUCT, MEMBER -> subject.type.name();
                },
                definition.name()));
        if (subject.type == ObjectType.QLOCAL)
            items.add(new Item(
                    "TYPE",
                    subject == Subject.QSTATUS ? "QUEUE" : definition.type().name()));
        for (Attribute attribute : shown) {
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
