package dev.waybill.selector;

import dev.waybill.selector.Expression.Arithmetic;
import dev.waybill.selector.Expression.Constant;
import dev.waybill.selector.Expression.Field;
import dev.waybill.selector.Expression.Signed;

/** What an expression is known to be before any message is seen. */
enum Type {
    CONDITION("a condition"),
    NUMBER("a number"),
    STRING("a string"),
    ANY("a property");

    private final String phrase;

    Type(String phrase) {
        this.phrase = phrase;
    }

    static Type of(Expression expression) {
        if (expression instanceof Field) return ANY;
        if (expression instanceof Constant constant) {
            if (constant.value() instanceof String) return STRING;
            return constant.value() instanceof Boolean ? CONDITION : NUMBER;
        }
        return expression instanceof Arithmetic || expression instanceof Signed ? NUMBER : CONDITION;
    }

    /** Returns the operand, unless it can never be of this type. */
    Expression check(Expression operand, int offset, String user) throws InvalidSelector {
        Type found = of(operand);
        if (found == this || found == ANY) return operand;
        throw new InvalidSelector(offset, user + " needs " + phrase + ", but this is " + found.phrase);
    }
}
