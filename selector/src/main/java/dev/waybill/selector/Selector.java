package dev.waybill.selector;

import dev.waybill.selector.Expression.Constant;
import dev.waybill.selector.Expression.Field;
import dev.waybill.selector.Expression.Junction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed Jakarta Messaging selector. Any thread may use it. */
public final class Selector {
    /** The most characters in a selector. */
    public static final int MAX_LENGTH = 10_240;

    /** The most parentheses that may be open at once. */
    public static final int MAX_DEPTH = 100;

    private final String text;
    private final Expression condition;
    // Made on first use, since a client parses only to validate. Plans are immutable, so a race is harmless.
    private @Nullable Plan plan;

    private Selector(String text, Expression condition) {
        this.text = text;
        this.condition = condition;
    }

    public static Selector parse(String text) throws InvalidSelector {
        if (text.length() > MAX_LENGTH) {
            throw new InvalidSelector(MAX_LENGTH, "a selector may have at most " + MAX_LENGTH + " characters");
        }
        return new Selector(text, Parser.parse(text));
    }

    /** As {@link #parse}, but null or blank text means no selector. */
    public static @Nullable Selector parseOrNull(@Nullable String text) throws InvalidSelector {
        return text == null || text.isBlank() ? null : parse(text);
    }

    /** The selector {@code field = 'value'}. */
    public static Selector equalTo(String field, String value) {
        return new Selector(
                field + " = '" + value.replace("'", "''") + "'",
                Parser.comparison(Relation.EQUAL, new Field(field), new Constant(value)));
    }

    /** Selects what both select. The limits on length and depth do not apply to the result. */
    public Selector and(Selector other) {
        List<Expression> operands = new ArrayList<>(conjuncts());
        operands.addAll(other.conjuncts());
        return new Selector("(" + text + ") AND (" + other.text + ")", Junction.and(operands));
    }

    private List<Expression> conjuncts() {
        return condition instanceof Junction junction && junction.isAnd() ? junction.operands() : List.of(condition);
    }

    /** Whether the selector is true of the message, rather than false or unknown. */
    public boolean matches(Fields message) {
        return condition.evaluate(message) instanceof Boolean truth && truth;
    }

    public Plan plan() {
        Plan known = plan;
        if (known == null) {
            known = Planner.plan(condition);
            plan = known;
        }
        return known;
    }

    public String text() {
        return text;
    }

    @Override
    public String toString() {
        return text;
    }
}
