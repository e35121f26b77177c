package dev.waybill.selector;

/** A cursor over a selector's tokens. It allocates only their values. */
final class Lexer {
    private static final Token[] KEYWORDS = {
        Token.AND,
        Token.OR,
        Token.NOT,
        Token.BETWEEN,
        Token.LIKE,
        Token.ESCAPE,
        Token.IN,
        Token.IS,
        Token.NULL,
        Token.TRUE,
        Token.FALSE
    };
    private static final int LONGEST_QUOTE = 30;

    private final String text;
    private Token token = Token.END;
    private Object value = "";
    private int start;
    private int end;

    Lexer(String text) throws InvalidSelector {
        this.text = text;
        advance();
    }

    Token token() {
        return token;
    }

    /** The String of a name or string, or the Long, Float or Double of a number. */
    Object value() {
        return value;
    }

    int start() {
        return start;
    }

    /** The current token, as an error message shows it. */
    String describe() {
        if (token == Token.END) return "the end of the selector";
        if (end - start > LONGEST_QUOTE) return text.substring(start, start + LONGEST_QUOTE) + "...";
        return text.substring(start, end);
    }

    void advance() throws InvalidSelector {
        while (isSpace(charAt(end))) end++;
        start = end;
        token = start == text.length() ? Token.END : scan();
    }

    private Token scan() throws InvalidSelector {
        char first = text.charAt(end++);
        return switch (first) {
            case '\'' -> string();
            case '(' -> Token.OPEN;
            case ')' -> Token.CLOSE;
            case ',' -> Token.COMMA;
            case '+' -> Token.PLUS;
            case '-' -> Token.MINUS;
            case '*' -> Token.TIMES;
            case '/' -> Token.DIVIDE;
            case '<' -> skip('>') ? Token.NOT_EQUAL : skip('=') ? Token.AT_MOST : Token.LESS;
            case '>' -> skip('=') ? Token.AT_LEAST : Token.GREATER;
            case '=' -> {
                if (skip('=')) throw new InvalidSelector(start, "write = instead of ==");
                yield Token.EQUAL;
            }
            default -> isDigit(first) || (first == '.' && isDigit(charAt(end))) ? number() : word();
        };
    }

    private Token string() throws InvalidSelector {
        boolean hasQuotes = false;
        while (true) {
            end = text.indexOf('\'', end) + 1;
            if (end == 0) throw new InvalidSelector(start, "this string has no closing quote");
            if (!skip('\'')) break;
            hasQuotes = true;
        }
        String body = text.substring(start + 1, end - 1);
        value = hasQuotes ? body.replace("''", "'") : body;
        return Token.STRING;
    }

    private Token number() throws InvalidSelector {
        boolean hex = text.regionMatches(true, start, "0x", 0, 2);
        char exponent = hex ? 'p' : 'e';
        while (true) {
            char next = charAt(end);
            boolean exponentSign =
                    (next == '+' || next == '-') && Character.toLowerCase(text.charAt(end - 1)) == exponent;
            if (!exponentSign && !isNamePart(next)) break;
            end++;
        }
        String literal = text.substring(start, end);
        if (NumberLiteral.isLongMinMagnitude(literal)) return Token.LONG_MIN_MAGNITUDE;
        value = NumberLiteral.parse(literal, start);
        return Token.NUMBER;
    }

    private Token word() throws InvalidSelector {
        int first = text.codePointAt(start);
        if (!Character.isJavaIdentifierStart(first)) throw new InvalidSelector(start, whyUnexpected(first));
        end = start + Character.charCount(first);
        while (end < text.length()) {
            int next = text.codePointAt(end);
            if (!isNamePart(next)) break;
            end += Character.charCount(next);
        }
        for (Token keyword : KEYWORDS) {
            if (spells(keyword.name())) return keyword;
        }
        value = text.substring(start, end);
        return Token.NAME;
    }

    // Folds ASCII only: Unicode's rules would turn a name with a dotless i into a keyword.
    private boolean spells(String keyword) {
        if (keyword.length() != end - start) return false;
        for (int i = 0; i < keyword.length(); i++) {
            if ((text.charAt(start + i) & ~0x20) != keyword.charAt(i)) return false;
        }
        return true;
    }

    private String whyUnexpected(int character) {
        return switch (character) {
            case '!' -> charAt(end) == '=' ? "write <> instead of !=" : "write NOT instead of !";
            case '&' -> "write AND instead of & or &&";
            case '|' -> "write OR instead of | or ||";
            case '"', '`', '‘', '’', '“', '”' -> "a string goes in plain single quotes (')";
            default ->
                character > ' ' && character <= '~'
                        ? "the character " + (char) character + " has no meaning here"
                        : String.format("the character U+%04X has no meaning here", character);
        };
    }

    private boolean skip(char wanted) {
        if (charAt(end) != wanted) return false;
        end++;
        return true;
    }

    private char charAt(int offset) {
        return offset < text.length() ? text.charAt(offset) : '\0';
    }

    // Java allows invisible control characters in a name, but here they could only be a mistake.
    private static boolean isNamePart(int c) {
        if (c >= 0x80) return Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$' || c == '.';
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f';
    }
}
