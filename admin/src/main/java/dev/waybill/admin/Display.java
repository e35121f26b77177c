package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What every DISPLAY has in common: which rows pass its filters, and which of their attributes it shows. */
final class Display {
    /**
     * @param headings always shown
     * @param value gives each attribute's value, as it is stored or as a number
     */
    record Row(List<Item> headings, List<Attribute> attributes, Function<Attribute, Object> value) {
        static Row of(List<Item> headings, List<Attribute> attributes, Map<String, ?> values) {
            return new Row(
                    headings,
                    attributes.stream()
                            .filter(attribute -> values.containsKey(attribute.keyword()))
                            .toList(),
                    attribute -> Objects.requireNonNull(values.get(attribute.keyword())));
        }

        static Row of(List<Item> headings, Definition object) {
            return new Row(headings, object.attributes(), object::displayed);
        }
    }

    /** Each asks runmqsc for some of the attributes, and is given all of them here. */
    private static final Map<Subject, List<String>> PARTS = Map.of(
            Subject.QMGR, List.of("CHINIT", "CLUSTER", "EVENT", "PUBSUB", "SYSTEM"),
            Subject.QSTATUS, List.of("MONITOR"),
            Subject.CHSTATUS, List.of("MONITOR"),
            Subject.SUB, List.of("SUMMARY"));

    private final Job job;
    private final List<Where> filters = new ArrayList<>();
    private final Set<String> asked = new HashSet<>();
    private final boolean all;

    /**
     * Takes the rest of the parameters.
     *
     * @param single whether the command names one object, which is then shown whole by default
     */
    Display(Job job, List<Attribute> known, boolean single, String... alwaysShown) throws Mistake {
        this.job = job;
        Parameters parameters = job.parameters();
        Map<String, Attribute> attributes = new TreeMap<>();
        for (Attribute attribute : known) attributes.putIfAbsent(attribute.keyword(), attribute);
        Word where = parameters.take("WHERE");
        if (where != null) filters.add(Where.parse(where, attributes));
        for (Attribute attribute : attributes.values()) {
            // Such as CHLTYPE(SDR), QSGDISP(SHARED) or CLUSTER(A*).
            Word wanted = attribute.isSecret() ? null : parameters.takeIfValued(attribute.keyword());
            if (wanted != null
                    && !List.of("ALL", "LIVE").contains(wanted.value().text()))
                filters.add(Where.equalTo(attribute, wanted.value()));
            if (parameters.takeBare(attribute.keyword())) asked.add(attribute.keyword());
        }
        boolean part = false;
        for (String keyword : PARTS.getOrDefault(job.request().subject(), List.of()))
            part |= parameters.takeBare(keyword);
        all = parameters.takeBare("ALL") || part || (asked.isEmpty() && single);
        parameters.checkAllTaken();
        asked.addAll(List.of(alwaysShown));
        for (Where filter : filters) asked.add(filter.attribute().keyword());
    }

    boolean shows(String keyword) {
        return all || asked.contains(keyword);
    }

    void show(Notice notice, Stream<Row> rows, Supplier<CommandResult> ifNone) {
        List<List<Item>> shown = rows.filter(this::passes).map(this::items).toList();
        job.answer().accept(shown.isEmpty() ? ifNone.get() : Results.displayed(notice, shown));
    }

    CommandResult nothing(String what) {
        return Results.failed(
                Reason.UNKNOWN_OBJECT_NAME.because("no " + what + (filters.isEmpty() ? "" : " passes the filter")
                        + " on " + job.objects().queueManager().name()));
    }

    private boolean passes(Row row) {
        return filters.stream()
                .allMatch(filter -> row.attributes.stream()
                        .anyMatch(attribute ->
                                attribute.keyword().equals(filter.attribute().keyword())
                                        && filter.test().test(row.value.apply(attribute))));
    }

    private List<Item> items(Row row) {
        List<Item> items = new ArrayList<>(row.headings);
        for (Attribute attribute : row.attributes) {
            String keyword = attribute.keyword();
            if ((all || asked.contains(keyword))
                    && row.headings.stream()
                            .noneMatch(heading -> heading.keyword().equals(keyword)))
                items.add(new Item(keyword, typed(attribute, row.value.apply(attribute))));
        }
        return items;
    }

    private static Object typed(Attribute attribute, Object value) {
        if (!(value instanceof String text)) return value;
        if (attribute.isSecret()) return text.isEmpty() ? text : Secrets.MASK;
        if (attribute.domain() instanceof Attribute.Flag) return text.equals("YES");
        if (attribute.domain() instanceof Attribute.Range range
                && !range.words().contains(text)) return Integer.valueOf(text);
        return text.replace('\n', ',');
    }
}
