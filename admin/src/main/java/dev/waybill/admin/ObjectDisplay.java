package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DISPLAY of definitions. */
final class ObjectDisplay {
    private ObjectDisplay() {}

    static void run(Job job) throws Mistake {
        Subject subject = job.request().subject();
        Generic name = subject == Subject.QMGR
                ? new Generic(job.objects().queueManager().name(), false)
                : job.request().genericName();
        List<String> kinds = takeKinds(job);
        Display display =
                new Display(job, subject.attributes(), !name.open(), subject == Subject.MEMBER ? "CONNAME" : "");
        List<Definition> named = named(job, subject.types(), name);
        if (named == null) return;
        Kind kind = Kind.of(subject.type);
        display.show(
                kind.details(),
                named.stream()
                        .filter(object -> kinds.isEmpty() || kinds.contains(kindOf(object)))
                        .map(object -> row(job, object)),
                () -> display.nothing(kind.noun() + " " + name));
    }

    /** The objects of that name that the caller may see, in order. Null if the command has been answered. */
    static @Nullable List<Definition> named(Job job, List<ObjectType> types, Generic name) {
        Administration objects = job.objects();
        if (!name.open() && !job.may(Right.DSP, types.get(0), name.stem())) return null;
        List<Definition> named = types.stream()
                .flatMap(type ->
                        name.open() ? objects.list(type).stream() : Stream.ofNullable(objects.find(type, name.stem())))
                .filter(object -> name.matches(object.name()) && job.sees(object.type(), object.name()))
                .sorted(Comparator.comparing(Definition::name))
                .toList();
        if (name.open() || !named.isEmpty()) return named;
        job.answer().accept(Results.notFound(objects, types.get(0), name.stem()));
        return null;
    }

    /** What a TYPE asks for. Empty is everything. */
    private static List<String> takeKinds(Job job) throws Mistake {
        Subject subject = job.request().subject();
        Word type = subject.type.isQueue() || subject == Subject.CHANNEL
                ? job.parameters().take("TYPE")
                : null;
        if (type == null || type.values() == null || type.value().text().equals("ALL")) return List.of();
        if (Attribute.named(ObjectType.CHANNEL, "CHLTYPE").domain() instanceof Attribute.Choice types
                && subject == Subject.CHANNEL) return List.of(type.value().oneOf(types.words(), "a type of channel"));
        return List.of(Request.choose(
                        type.value(),
                        List.of(Subject.QLOCAL, Subject.QALIAS, Subject.QMODEL, Subject.QREMOTE),
                        each -> each.shortForm,
                        "a type of queue")
                .name());
    }

    private static String kindOf(Definition object) {
        return object.type().isQueue() ? object.type().name() : object.variant();
    }

    private static Display.Row row(Job job, Definition object) {
        ObjectType type = object.type();
        List<Item> headings = new ArrayList<>(List.of(new Item(Kind.of(type).heading(), object.name())));
        if (!kindOf(object).isEmpty())
            headings.add(new Item(type.isQueue() ? "TYPE" : type.variantKeyword(), kindOf(object)));
        return new Display.Row(
                headings,
                object.attributes(),
                attribute -> attribute.domain() instanceof Attribute.Status
                        ? type == ObjectType.QMGR
                                ? job.objects().groupName()
                                : job.objects().status(object.name()).values().getOrDefault(attribute.keyword(), "")
                        : object.displayed(attribute));
    }
}
