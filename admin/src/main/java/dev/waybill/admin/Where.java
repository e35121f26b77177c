package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The filter of a DISPLAY: {@code WHERE(attribute operator value)}. */
record Where(Attribute attribute, Predicate<Object> test) {
    private static final List<String> OPERATORS = List.of("EQ", "NE", "LT", "LE", "GT", "GE", "LK", "NL");

    static Where parse(Word where, Map<String, Attribute> attributes) throws Mistake {
        List<Word> parts = where.values();
        if (parts == null || parts.size() != 3) {
            throw where.mistake("WHERE takes an attribute, an operator and a value, as in WHERE(CURDEPTH GT 0)");
        }
        Attribute attribute = attributes.get(parts.get(0).text());
        if (attribute == null || attribute.isSecret())
            throw parts.get(0)
                    .notAmong(
                            attributes.values().stream()
                                    .filter(other -> !other.isSecret())
                                    .map(Attribute::keyword)
                                    .toList(),
                            "an attribute to filter on");
        Attribute.Domain domain = attribute.domain();
        boolean listed = domain instanceof Attribute.Choice || domain instanceof Attribute.Flag;
        List<String> operators =
                domain instanceof Attribute.Several || attribute.keyword().equals("AUTHLIST")
                        ? List.of("CT", "EX", "CTG", "EXG")
                        : OPERATORS.subList(0, listed ? 2 : domain instanceof Attribute.Range ? 6 : OPERATORS.size());
        String operator = parts.get(1).oneOf(operators, "an operator for " + attribute.keyword());
        return new Where(attribute, test(attribute, operator, parts.get(2)));
    }

    static Where equalTo(Attribute attribute, Word value) throws Mistake {
        return new Where(attribute, test(attribute, value.text().endsWith("*") ? "LK" : "EQ", value));
    }

    private static Predicate<Object> test(Attribute attribute, String operator, Word value) throws Mistake {
        if (operator.startsWith("CT") || operator.startsWith("EX")) {
            Generic member = operator.endsWith("G") ? Generic.of(value) : new Generic(value.text(), false);
            return actual -> actual.toString().lines().anyMatch(member::matches) == operator.startsWith("CT");
        }
        if (operator.equals("LK") || operator.equals("NL")) {
            Generic pattern = Generic.of(value);
            return actual -> pattern.matches(actual.toString()) == operator.equals("LK");
        }
        String text = Values.check(attribute, value);
        Long number = value.number();
        boolean equality = operator.equals("EQ") || operator.equals("NE");
        if (attribute.domain() instanceof Attribute.Text
                || attribute.domain() instanceof Attribute.Name
                || (number == null && (equality || value.quoted()))) {
            return actual -> holds(operator, actual.toString().compareTo(text));
        }
        if (number == null) throw value.mistake(operator + " compares " + attribute.keyword() + " with a number");
        // A status may be a word in place of a count, as UNCOM's NO is.
        return actual -> actual.toString().matches("-?\\d{1,18}")
                ? holds(operator, Long.compare(Long.parseLong(actual.toString()), number))
                : operator.equals("NE");
    }

    private static boolean holds(String operator, int order) {
        return switch (operator) {
            case "EQ" -> order == 0;
            case "NE" -> order != 0;
            case "LT" -> order < 0;
            case "LE" -> order <= 0;
            case "GT" -> order > 0;
            default -> order >= 0;
        };
    }
}
