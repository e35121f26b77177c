package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words that can come next in a command, for a line editor. */
public final class Completion {
    private Completion() {}

    /** The text runs up to the start of the word that is being typed. A keyword that takes a value ends in a bracket. */
    public static List<String> after(String text) {
        int open = text.lastIndexOf('(');
        boolean inValue = open > text.lastIndexOf(')');
        try {
            List<Word> words = Lexer.words(inValue ? text.substring(0, open) : text);
            if (words.isEmpty()) return Stream.of(Verb.values()).map(Verb::name).toList();
            Verb verb = Request.choose(words.get(0), List.of(Verb.values()), each -> each.shortForm, "");
            if (words.size() == 1)
                return Subject.of(verb).stream()
                        .map(subject -> subject + (subject.takesNoName() ? "" : "("))
                        .toList();
            Subject subject = Request.choose(words.get(1), Subject.of(verb), each -> each.shortForm, "");
            String last = words.getLast().text();
            Stream<Attribute> attributes = subject.attributes().stream();
            if (inValue)
                return words.size() == 2
                        ? List.of()
                        : attributes
                                .filter(attribute -> attribute.keyword().equals(last))
                                .flatMap(Completion::values)
                                .distinct()
                                .toList();
            Set<String> given = words.stream().skip(2).map(Word::text).collect(Collectors.toSet());
            return keywords(verb, attributes)
                    .filter(keyword -> !given.contains(keyword.replace("(", "")))
                    .distinct()
                    .sorted()
                    .toList();
        } catch (Mistake mistake) {
            return List.of();
        }
    }

    private static Stream<String> keywords(Verb verb, Stream<Attribute> attributes) {
        if (verb == Verb.DISPLAY) return Stream.concat(Stream.of("ALL", "WHERE("), attributes.map(Attribute::keyword));
        if (verb != Verb.DEFINE && verb != Verb.ALTER && verb != Verb.SET) return Stream.empty();
        return Stream.concat(
                verb == Verb.DEFINE ? Stream.of("LIKE(", "REPLACE") : Stream.empty(),
                attributes
                        .filter(attribute -> attribute.isSettable() && attribute.effect() != Attribute.Effect.REFUSED)
                        .flatMap(attribute -> attribute.domain() instanceof Attribute.Flag
                                ? Stream.of(attribute.keyword(), "NO" + attribute.keyword())
                                : Stream.of(attribute.keyword() + "(")));
    }

    private static Stream<String> values(Attribute attribute) {
        Attribute.Domain domain = attribute.domain();
        return (domain instanceof Attribute.Choice choice
                        ? choice.words()
                        : domain instanceof Attribute.Range range ? range.words() : List.<String>of())
                .stream().filter(word -> !attribute.refuses(word));
    }
}
