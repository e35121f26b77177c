package dev.waybill.selector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes random selectors, each with its meaning by {@link Reference}, and messages with values at the types' edges. */
final class Samples {
    record Term(String text, Function<Fields, Object> meaning) {
        Object of(Fields message) {
            return meaning.apply(message);
        }
    }

    static final List<String> RELATIONS = List.of("=", "<>", "<", "<=", ">", ">=");
    static final List<Number> NUMBERS = edges();

    private static final List<String> FIELDS = List.of("a", "b", "c");
    private static final List<String> LETTERS = List.of("a", "a", "b", "'", "%", "😀");
    private static final List<String> PATTERN_PARTS = List.of("a", "a", "b", "'", "😀", "%", "%", "_", "!%");

    private final Random random;
    // A few numbers for each sample, so that literals and values often meet.
    private final List<Number> numbers;

    Samples(long seed) {
        random = new Random(seed);
        int start = random.nextInt(NUMBERS.size() - 20);
        numbers = new ArrayList<>(NUMBERS.subList(start, start + 20));
        numbers.addAll(List.of(0L, -1, 2L, 0.5, pick(NUMBERS), pick(NUMBERS)));
    }

    private static List<Number> edges() {
        List<Number> edges = new ArrayList<>();
        long[] centres = {
            0, 4, 127, 32_767, 1 << 24, 1 << 25, Integer.MAX_VALUE, 1L << 51, 1L << 53, 1L << 60, Long.MAX_VALUE
        };
        for (long centre : centres) {
            for (long n : new long[] {centre, -centre}) {
                for (long near = -3; near <= 3; near++) edges.addAll(List.of(n + near, (int) (n + near)));
                edges.addAll(List.of((byte) n, (short) n, n + (n >> 24), n + (n >> 24) + 1, n - (n >> 25)));
                addNeighbours(edges, (double) n);
            }
        }
        Stream.of(
                        0.1,
                        -0.0,
                        1e-60,
                        1e60,
                        -1e60,
                        (double) Float.MAX_VALUE,
                        Double.MAX_VALUE,
                        -Double.MAX_VALUE,
                        Double.NaN)
                .forEach(n -> addNeighbours(edges, n));
        return edges.stream().distinct().toList();
    }

    private static void addNeighbours(List<Number> edges, double n) {
        float f = (float) n;
        edges.addAll(List.of(n, Math.nextUp(n), Math.nextDown(n), f, Math.nextUp(f), Math.nextDown(f)));
    }

    static Term literal(Number number) {
        if (!(number instanceof Float || number instanceof Double)) {
            return new Term(number.toString(), message -> number.longValue());
        }
        String suffix = number instanceof Float ? "f" : "d";
        double value = number.doubleValue();
        String text = Double.isFinite(value)
                ? number + suffix
                : "(" + (Double.isNaN(value) ? 0 : value > 0 ? 1 : -1) + "/0" + suffix + ")";
        return new Term(text, message -> number);
    }

    Map<String, Object> message() {
        Map<String, Object> message = new HashMap<>();
        for (String field : FIELDS) {
            switch (random.nextInt(8)) {
                case 0 -> {}
                case 1 -> message.put(field, random.nextBoolean());
                case 2, 3 -> message.put(field, join(LETTERS));
                default -> message.put(field, pick(numbers));
            }
        }
        return message;
    }

    Term condition(int depth) {
        if (depth == 0 || random.nextInt(4) == 0) return predicate();
        Term a = condition(depth - 1);
        Term b = condition(depth - 1);
        return switch (random.nextInt(7)) {
            case 0 -> new Term("NOT " + a.text, m -> Reference.not(a.of(m)));
            case 1 -> new Term("((" + a.text + ") = (" + b.text + "))", m -> Reference.compare("=", a.of(m), b.of(m)));
            case 2, 3 -> new Term("(" + a.text + " OR " + b.text + ")", m -> Reference.or(a.of(m), b.of(m)));
            case 4 -> {
                Term c = predicate();
                yield new Term(
                        "(" + a.text + " OR " + b.text + " AND " + c.text + ")",
                        m -> Reference.or(a.of(m), Reference.and(b.of(m), c.of(m))));
            }
            default -> new Term("(" + a.text + " AND " + b.text + ")", m -> Reference.and(a.of(m), b.of(m)));
        };
    }

    private Term predicate() {
        Term field = field();
        return switch (random.nextInt(12)) {
            case 0 -> random.nextInt(4) == 0 ? truth() : field;
            case 1 -> comparison(field, pick(List.of("=", "<>")), random.nextBoolean() ? truth() : string());
            case 2 -> maybeNot(field.text + " IS ", "NULL", m -> field.of(m) == null);
            case 3 -> {
                Term x = string();
                Term y = string();
                yield maybeNot(
                        field.text + " ",
                        "IN (" + x.text + ", " + y.text + ")",
                        m -> Reference.or(
                                comparison(field, "=", x).of(m),
                                comparison(field, "=", y).of(m)));
            }
            case 4, 5 -> {
                String pattern = join(PATTERN_PARTS);
                yield maybeNot(
                        field.text + " ",
                        "LIKE " + quote(pattern) + " ESCAPE '!'",
                        m -> Reference.like(field.of(m), pattern));
            }
            case 6 -> between(field, number(1), number(1));
            case 7, 8 -> comparison(number(2), pick(RELATIONS), number(2));
            default -> comparison(field, pick(RELATIONS), literal(pick(numbers)));
        };
    }

    private Term between(Term value, Term low, Term high) {
        String range = " BETWEEN " + low.text + " AND " + high.text;
        if (random.nextBoolean()) {
            return new Term(
                    value.text + range,
                    m -> Reference.and(
                            comparison(value, ">=", low).of(m),
                            comparison(value, "<=", high).of(m)));
        }
        return new Term(
                value.text + " NOT" + range,
                m -> Reference.or(
                        comparison(value, "<", low).of(m),
                        comparison(value, ">", high).of(m)));
    }

    private Term number(int depth) {
        if (depth == 0 || random.nextBoolean()) return random.nextBoolean() ? field() : literal(pick(numbers));
        Term a = number(depth - 1);
        if (random.nextInt(5) == 0) return new Term("-" + a.text, m -> Reference.negate(a.of(m)));
        Term b = number(depth - 1);
        char operator = "+-*/".charAt(random.nextInt(4));
        return new Term("(" + a.text + operator + b.text + ")", m -> Reference.calculate(operator, a.of(m), b.of(m)));
    }

    private static Term comparison(Term a, String relation, Term b) {
        return new Term(a.text + relation + b.text, m -> Reference.compare(relation, a.of(m), b.of(m)));
    }

    private Term maybeNot(String before, String after, Function<Fields, Object> meaning) {
        if (random.nextInt(3) > 0) return new Term(before + after, meaning);
        return new Term(before + "NOT " + after, meaning.andThen(Reference::not));
    }

    private Term field() {
        String name = pick(FIELDS);
        return new Term(name, m -> m.value(name));
    }

    private Term truth() {
        boolean truth = random.nextBoolean();
        return new Term(String.valueOf(truth), m -> truth);
    }

    private Term string() {
        String text = join(LETTERS);
        return new Term(quote(text), m -> text);
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private String join(List<String> parts) {
        StringBuilder text = new StringBuilder();
        for (int n = random.nextInt(5); n > 0; n--) text.append(pick(parts));
        return text.toString();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
