package dev.waybill.selector;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node of a parsed selector. A chain of operators is one node, so only parentheses make the tree deep. */
sealed interface Expression {
    /** Returns null for unknown. */
    @Nullable
    Object evaluate(Fields message);

    /** A literal, or the result of arithmetic on literals, which may be unknown. */
    record Constant(@Nullable Object value) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields message) {
            return value;
        }
    }

    record Field(String name) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields message) {
            return message.value(name);
        }
    }

    record Signed(boolean negative, Expression operand) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields message) {
            if (!(operand.evaluate(message) instanceof Number number)) return null;
            return Operator.MULTIPLY.apply(number, negative ? -1 : 1);
        }
    }

    /** Operators of one precedence, applied from left to right. */
    record Arithmetic(Expression first, List<Step> steps) implements Expression {
        record Step(Operator operator, Expression operand) {}

        @Override
        public @Nullable Object evaluate(Fields message) {
            Object result = first.evaluate(message);
            for (Step step : steps) {
                if (!(result instanceof Number left && step.operand.evaluate(message) instanceof Number right)) {
                    return null;
                }
                result = step.operator.apply(left, right);
            }
            return result;
        }
    }

    record Comparison(Relation relation, Expression left, Expression right) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields message) {
            Object a = left.evaluate(message);
            if (a == null) return null;
            Object b = right.evaluate(message);
            return b == null ? null : relation.holds(a, b);
        }
    }

    record In(String field, Set<String> values) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields message) {
            Object value = message.value(field);
            return value == null ? null : value instanceof String text && values.contains(text);
        }
    }

    record Like(String field, LikePattern pattern) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields message) {
            Object value = message.value(field);
            return value == null ? null : value instanceof String text && pattern.matches(text);
        }
    }

    record IsNull(String field) implements Expression {
        @Override
        public Object evaluate(Fields message) {
            return message.value(field) == null;
        }
    }

    record Not(Expression operand) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields message) {
            return operand.evaluate(message) instanceof Boolean truth ? !truth : null;
        }
    }

    /** An AND or an OR of any number of operands. */
    record Junction(boolean isAnd, List<Expression> operands) implements Expression {
        static Junction and(List<Expression> operands) {
            return new Junction(true, operands);
        }

        static Junction or(List<Expression> operands) {
            return new Junction(false, operands);
        }

        @Override
        public @Nullable Object evaluate(Fields message) {
            boolean unknown = false;
            for (Expression operand : operands) {
                if (!(operand.evaluate(message) instanceof Boolean truth)) unknown = true;
                else if (truth != isAnd) return truth;
            }
            return unknown ? null : isAnd;
        }
    }
}
