package dev.waybill.selector;

/** The kinds of word and symbol in a selector. */
enum Token {
    NAME,
    STRING,
    NUMBER,
    /** The decimal 2^63, which is a number only after a minus sign. */
    LONG_MIN_MAGNITUDE,
    EQUAL,
    NOT_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    PLUS,
    MINUS,
    TIMES,
    DIVIDE,
    OPEN,
    CLOSE,
    COMMA,
    AND,
    OR,
    NOT,
    BETWEEN,
    LIKE,
    ESCAPE,
    IN,
    IS,
    NULL,
    TRUE,
    FALSE,
    END
}
