package dev.waybill.engine;

import dev.waybill.protocol.MessageBuilder;
import java.util.List;
import java.util.Random;

/** Properties and selectors over a few values, so that every kind of plan often matches and often misses. */
final class RandomSelectors {
    private static final List<String> WORDS = List.of("red", "reed", "green", "grey", "");

    private final Random random;

    RandomSelectors(Random random) {
        this.random = random;
    }

    MessageBuilder addProperties(MessageBuilder message) {
        for (String name : List.of("a", "b", "c")) {
            int n = random.nextInt(-2, 6);
            List<Object> values = List.of((byte) n, (short) n, n, (long) n, n / 2f, n / 2d, word(), word(), n > 2);
            if (random.nextInt(5) > 0) message.property(name, values.get(random.nextInt(values.size())));
        }
        return message;
    }

    String selector(int depth) {
        if (depth > 0 && random.nextBoolean()) {
            return switch (random.nextInt(5)) {
                case 0 -> "NOT (" + selector(depth - 1) + ")";
                case 1, 2 -> "(" + selector(depth - 1) + " AND " + selector(depth - 1) + ")";
                default -> "(" + selector(depth - 1) + " OR " + selector(depth - 1) + ")";
            };
        }
        String name = String.valueOf((char) ('a' + random.nextInt(3)));
        return switch (random.nextInt(12)) {
            case 0 -> name + " = '" + word() + "'";
            case 1 -> name + " IN ('" + word() + "', '" + word() + "')";
            case 2 -> name + " LIKE '" + List.of("r%", "re_d", "gre%n", "%e%").get(random.nextInt(4)) + "'";
            case 3 -> name + " BETWEEN " + number() + " AND " + number();
            case 4 -> name + " IS NULL";
            case 5 -> name + " = TRUE";
            case 6 -> name + " + 1 > " + number();
            case 7 -> "JMSPriority > " + random.nextInt(9);
            default -> name + List.of(" = ", " <> ", " < ", " >= ").get(random.nextInt(4)) + number();
        };
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    private String number() {
        return random.nextInt(-2, 6) + List.of("", "", ".5", ".0F").get(random.nextInt(4));
    }
}
