package dev.waybill.selector;

import dev.waybill.selector.Expression.Arithmetic;
import dev.waybill.selector.Expression.Arithmetic.Step;
import dev.waybill.selector.Expression.Comparison;
import dev.waybill.selector.Expression.Constant;
import dev.waybill.selector.Expression.Field;
import dev.waybill.selector.Expression.In;
import dev.waybill.selector.Expression.IsNull;
import dev.waybill.selector.Expression.Junction;
import dev.waybill.selector.Expression.Like;
import dev.waybill.selector.Expression.Not;
import dev.waybill.selector.Expression.Signed;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses by precedence, loosest first. Chains are loops, so only parentheses deepen the stack. */
final class Parser {
    private static final Fields NO_FIELDS = name -> null;

    private final Lexer lexer;
    private int depth;

    private Parser(Lexer lexer) {
        this.lexer = lexer;
    }

    static Expression parse(String text) throws InvalidSelector {
        Parser parser = new Parser(new Lexer(text));
        int start = parser.lexer.start();
        Expression condition = parser.junction(Token.OR);
        if (parser.lexer.token() != Token.END) throw parser.expected("an operator or the end of the selector");
        return Type.CONDITION.check(condition, start, "a selector");
    }

    /** Makes a comparison in which a lone constant stands on the right. */
    static Expression comparison(Relation relation, Expression left, Expression right) {
        if (left instanceof Constant && !(right instanceof Constant)) {
            return comparison(relation.mirrored(), /* left= */ right, /* right= */ left);
        }
        if (left instanceof Field field && right instanceof Constant constant && constant.value() instanceof String s) {
            return new Comparison(relation, left, new Constant(Ids.normalize(field.name(), s)));
        }
        return new Comparison(relation, left, right);
    }

    private Expression junction(Token operator) throws InvalidSelector {
        int start = lexer.start();
        Expression first = junctionOperand(operator);
        if (lexer.token() != operator) return first;
        List<Expression> operands = new ArrayList<>();
        operands.add(Type.CONDITION.check(first, start, operator.name()));
        while (skip(operator)) {
            start = lexer.start();
            operands.add(Type.CONDITION.check(junctionOperand(operator), start, operator.name()));
        }
        return new Junction(operator == Token.AND, operands);
    }

    private Expression junctionOperand(Token operator) throws InvalidSelector {
        return operator == Token.OR ? junction(Token.AND) : negation();
    }

    private Expression negation() throws InvalidSelector {
        int count = 0;
        while (skip(Token.NOT)) count++;
        int start = lexer.start();
        Expression operand = predicate();
        if (count == 0) return operand;
        // A pair is kept, because it turns a property that is not a boolean into unknown.
        Expression negated = new Not(Type.CONDITION.check(operand, start, "NOT"));
        return count % 2 == 1 ? negated : new Not(negated);
    }

    private Expression predicate() throws InvalidSelector {
        int start = lexer.start();
        Expression left = arithmetic(/* sum= */ true);
        Relation relation = relation();
        if (relation != null) return comparisonWith(left, start, relation);
        if (skip(Token.IS)) return isNull(fieldName(left, start, "IS NULL"));
        boolean negated = skip(Token.NOT);
        if (skip(Token.BETWEEN)) return between(Type.NUMBER.check(left, start, "BETWEEN"), negated);
        if (skip(Token.IN)) return negateIf(negated, in(fieldName(left, start, "IN")));
        if (skip(Token.LIKE)) return negateIf(negated, like(fieldName(left, start, "LIKE")));
        if (negated) throw expected("BETWEEN, IN or LIKE after NOT");
        return left;
    }

    private @Nullable Relation relation() {
        return switch (lexer.token()) {
            case EQUAL -> Relation.EQUAL;
            case NOT_EQUAL -> Relation.NOT_EQUAL;
            case LESS -> Relation.LESS;
            case AT_MOST -> Relation.AT_MOST;
            case GREATER -> Relation.GREATER;
            case AT_LEAST -> Relation.AT_LEAST;
            default -> null;
        };
    }

    private Expression comparisonWith(Expression left, int leftStart, Relation relation) throws InvalidSelector {
        lexer.advance();
        int rightStart = lexer.start();
        Expression right = arithmetic(/* sum= */ true);
        if (relation.isOrdering()) {
            Type.NUMBER.check(left, leftStart, "a comparison other than = and <>");
            Type.NUMBER.check(right, rightStart, "a comparison other than = and <>");
        }
        if (relation() != null) {
            throw new InvalidSelector(lexer.start(), "comparisons cannot be chained; join them with AND");
        }
        return comparison(relation, left, right);
    }

    private Expression isNull(String field) throws InvalidSelector {
        boolean negated = skip(Token.NOT);
        expect(Token.NULL, "NULL or NOT NULL after IS");
        return negateIf(negated, new IsNull(field));
    }

    private Expression between(Expression value, boolean negated) throws InvalidSelector {
        Expression low = bound();
        expect(Token.AND, "AND between the two bounds");
        Expression high = bound();
        // The specification defines both forms by these expansions, which differ from NOT for a string or NaN.
        return negated
                ? Junction.or(List.of(comparison(Relation.LESS, value, low), comparison(Relation.GREATER, value, high)))
                : Junction.and(
                        List.of(comparison(Relation.AT_LEAST, value, low), comparison(Relation.AT_MOST, value, high)));
    }

    private Expression bound() throws InvalidSelector {
        int start = lexer.start();
        return Type.NUMBER.check(arithmetic(/* sum= */ true), start, "BETWEEN");
    }

    private Expression in(String field) throws InvalidSelector {
        expect(Token.OPEN, "( after IN");
        Set<String> values = new LinkedHashSet<>();
        do {
            values.add(Ids.normalize(field, string("a string in the list of IN")));
        } while (skip(Token.COMMA));
        expect(Token.CLOSE, "a comma or ) in the list of IN");
        return new In(field, values);
    }

    private Expression like(String field) throws InvalidSelector {
        int patternStart = lexer.start();
        String pattern = string("a string after LIKE");
        int escape = LikePattern.NO_ESCAPE;
        if (skip(Token.ESCAPE)) {
            int start = lexer.start();
            String text = string("a string after ESCAPE");
            if (text.codePointCount(0, text.length()) != 1) {
                throw new InvalidSelector(start, "ESCAPE takes exactly one character");
            }
            escape = text.codePointAt(0);
        }
        return new Like(field, LikePattern.compile(pattern, escape, patternStart));
    }

    /** A sum of products, or a product of signed values. */
    private Expression arithmetic(boolean sum) throws InvalidSelector {
        int start = lexer.start();
        Expression first = arithmeticOperand(sum);
        Operator operator = operator(sum);
        if (operator == null) return first;
        Type.NUMBER.check(first, start, "arithmetic");
        boolean constant = first instanceof Constant;
        List<Step> steps = new ArrayList<>();
        for (; operator != null; operator = operator(sum)) {
            lexer.advance();
            start = lexer.start();
            Expression operand = Type.NUMBER.check(arithmeticOperand(sum), start, "arithmetic");
            constant &= operand instanceof Constant;
            steps.add(new Step(operator, operand));
        }
        return foldIf(constant, new Arithmetic(first, steps));
    }

    private Expression arithmeticOperand(boolean sum) throws InvalidSelector {
        return sum ? arithmetic(/* sum= */ false) : signed();
    }

    private @Nullable Operator operator(boolean sum) {
        Token token = lexer.token();
        if (sum) return token == Token.PLUS ? Operator.ADD : token == Token.MINUS ? Operator.SUBTRACT : null;
        return token == Token.TIMES ? Operator.MULTIPLY : token == Token.DIVIDE ? Operator.DIVIDE : null;
    }

    private Expression signed() throws InvalidSelector {
        Token sign = null;
        boolean negative = false;
        while (lexer.token() == Token.PLUS || lexer.token() == Token.MINUS) {
            sign = lexer.token();
            negative ^= sign == Token.MINUS;
            lexer.advance();
        }
        if (sign == null) return primary();
        // Negating this value gives it back, so earlier signs change nothing.
        if (sign == Token.MINUS && skip(Token.LONG_MIN_MAGNITUDE)) return new Constant(Long.MIN_VALUE);
        int start = lexer.start();
        Expression operand = Type.NUMBER.check(primary(), start, "a sign");
        return foldIf(operand instanceof Constant, new Signed(negative, operand));
    }

    private Field field(String name) throws InvalidSelector {
        if (!name.equals("JMSXDeliveryCount")) return new Field(name);
        throw new InvalidSelector(lexer.start(), name + " is set on delivery, so it cannot select a message");
    }

    private Expression primary() throws InvalidSelector {
        Expression primary = switch (lexer.token()) {
            case NAME -> field((String) lexer.value());
            case STRING, NUMBER -> new Constant(lexer.value());
            case TRUE -> new Constant(true);
            case FALSE -> new Constant(false);
            case OPEN -> upToClose();
            case LONG_MIN_MAGNITUDE -> throw NumberLiteral.tooLarge(lexer.start());
            case NULL -> throw new InvalidSelector(lexer.start(), "NULL is not a value; write IS NULL or IS NOT NULL");
            default -> throw expected("a name, a literal or (");
        };
        lexer.advance();
        return primary;
    }

    private Expression upToClose() throws InvalidSelector {
        int open = lexer.start();
        if (++depth > Selector.MAX_DEPTH) {
            throw new InvalidSelector(open, "parentheses may nest at most " + Selector.MAX_DEPTH + " deep");
        }
        lexer.advance();
        Expression inner = junction(Token.OR);
        if (lexer.token() != Token.CLOSE) throw expected(") to close the ( at position " + (open + 1));
        depth--;
        return inner;
    }

    private String string(String wanted) throws InvalidSelector {
        Object value = lexer.value();
        expect(Token.STRING, wanted);
        return (String) value;
    }

    private boolean skip(Token token) throws InvalidSelector {
        if (lexer.token() != token) return false;
        lexer.advance();
        return true;
    }

    private void expect(Token token, String wanted) throws InvalidSelector {
        if (!skip(token)) throw expected(wanted);
    }

    private InvalidSelector expected(String wanted) {
        return new InvalidSelector(lexer.start(), "expected " + wanted + ", but found " + lexer.describe());
    }

    private static String fieldName(Expression operand, int start, String operator) throws InvalidSelector {
        if (operand instanceof Field field) return field.name();
        throw new InvalidSelector(start, operator + " needs the name of a property or header on its left");
    }

    private static Expression negateIf(boolean negated, Expression condition) {
        return negated ? new Not(condition) : condition;
    }

    private static Expression foldIf(boolean constant, Expression number) {
        return constant ? new Constant(number.evaluate(NO_FIELDS)) : number;
    }
}
