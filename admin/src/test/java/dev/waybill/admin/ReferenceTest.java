package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Attribute;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The reference page is made from the table. Run this with {@code -Dwaybill.rewrite=true} after changing that. */
class ReferenceTest {
    private static final Path PAGE = Path.of("../docs/mqsc-reference.md");

    private static final String OPENING = """
      # MQSC reference

      Every attribute of every object and status. [MQSC](mqsc.md) has the commands. An attribute is one of three kinds:

      - **Honoured** ones are in the tables.
      - Those **without effect here** are checked, stored and shown.
      - A **refused** one takes only its default, since ignoring another value would weaken security or change delivery.

      Every object also has `DESCR`, of 64 characters, and shows `ALTDATE` and `ALTTIME`. The default is in bold, or else blank.
      """;

    @Test
    void thePageAgreesWithTheTable() throws IOException {
        StringBuilder page = new StringBuilder(OPENING);
        section(page, "Queues", Subject.QUEUE.attributes());
        for (Subject subject : Subject.values()) {
            if (!subject.isObject() || subject.type.isQueue()) continue;
            section(page, subject.name(), subject.attributes());
        }
        for (Subject subject : Subject.values()) {
            if (!subject.isObject()) section(page, subject.name(), subject.attributes());
        }
        section(page, "QSTATUS and CONN with TYPE(HANDLE)", Attribute.of("HANDLE"));
        if (Boolean.getBoolean("waybill.rewrite")) Files.writeString(PAGE, page);
        assertThat(PAGE).hasContent(page.toString());
    }

    private static void section(StringBuilder page, String title, List<Attribute> all) {
        List<Attribute> attributes = all.stream()
                .distinct()
                .filter(attribute -> !attribute.keyword().matches("DESCR|ALT(DATE|TIME)"))
                .sorted(Comparator.comparing(Attribute::keyword))
                .toList();
        if (attributes.isEmpty()) return;
        page.append("\n## ").append(title).append('\n');
        List<Attribute> honoured = of(attributes, Attribute.Effect.HONOURED).toList();
        boolean settable = honoured.stream().anyMatch(Attribute::isSettable);
        if (!honoured.isEmpty())
            page.append(
                    settable
                            ? "\n| Attribute | Values | Meaning |\n|---|---|---|\n"
                            : "\n| Attribute | Meaning |\n|---|---|\n");
        for (Attribute attribute : honoured)
            page.append("| `%s`%s | %s%s%s |\n"
                    .formatted(
                            attribute.keyword(),
                            attribute.variants().isEmpty() ? "" : " (" + String.join(", ", attribute.variants()) + ")",
                            settable ? values(attribute) + " | " : "",
                            attribute.meaning().replace("*", "\\*"),
                            attribute.privileged() ? ". For administrators to set" : ""));
        list(
                page,
                "Without effect here",
                of(attributes, Attribute.Effect.NONE).map(attribute -> "`" + attribute.keyword() + "`"));
        list(
                page,
                "Refused",
                of(attributes, Attribute.Effect.REFUSED)
                        .collect(Collectors.groupingBy(
                                Attribute::meaning,
                                LinkedHashMap::new,
                                Collectors.mapping(
                                        attribute -> "`" + attribute.keyword() + "`", Collectors.joining(", "))))
                        .entrySet()
                        .stream()
                        .map(why -> why.getValue() + " (" + why.getKey() + ")"));
    }

    private static Stream<Attribute> of(List<Attribute> attributes, Attribute.Effect effect) {
        return attributes.stream().filter(attribute -> attribute.effect() == effect);
    }

    private static void list(StringBuilder page, String title, Stream<String> items) {
        String text = items.distinct().collect(Collectors.joining(", "));
        if (!text.isEmpty())
            page.append('\n').append(title).append(": ").append(text).append(".\n");
    }

    private static String values(Attribute attribute) {
        Attribute.Domain domain = attribute.domain();
        String initial = attribute.initial().isEmpty() ? "" : "; **" + attribute.initial() + "**";
        if (domain instanceof Attribute.Choice choice)
            return choice.words().stream()
                    .map(word -> word.equals(attribute.initial())
                            ? "**" + word + "**"
                            : choice.refused().contains(word) ? word + " (refused)" : word)
                    .collect(Collectors.joining(", "));
        if (domain instanceof Attribute.Range range)
            return range.least() + "-" + range.most()
                    + range.words().stream().map(word -> ", " + word).collect(Collectors.joining()) + initial;
        if (domain instanceof Attribute.Flag)
            return (attribute.initial().equals("YES") ? "**%1$s**, NO%1$s" : "%1$s, **NO%1$s**")
                    .formatted(attribute.keyword());
        if (domain instanceof Attribute.Text text)
            return text.maxLength() + " characters" + (text.secret() ? ", never shown" : "") + initial;
        return (domain instanceof Attribute.Name
                        ? "A name"
                        : domain instanceof Attribute.Several ? "A list" : "Shown only")
                + initial;
    }
}
