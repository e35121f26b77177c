package dev.waybill.selector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ParsingTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            ~~                        ;  1; found the end of the selector
            a != 1                    ;  3; write <> instead of !=
            a AND JMSXDeliveryCount>1 ;  7; set on delivery
            a == 1                    ;  3; write = instead of ==
            a && b                    ;  3; write AND
            a || b                    ;  3; write OR
            !a                        ;  1; write NOT
            a = "x"                   ;  5; single quotes
            a = ‘x’                   ;  5; single quotes
            a = 'x''                  ;  5; no closing quote
            a % 2 = 0                 ;  3; the character %
            a\u00A0= 1                ;  2; U+00A0
            .a = 1                    ;  1; the character .
            1 < b < 3                 ;  7; cannot be chained
            a = 09                    ;  5; octal
            a = 1_                    ;  5; not a number
            a = 0x                    ;  5; not a number
            a = 1.2.3                 ;  5; not a number
            1a = 1                    ;  1; cannot start with a digit
            a = 9223372036854775808   ;  5; range of a long
            a = 1-9223372036854775808 ;  7; range of a long
            a = -9223372036854775809  ;  6; range of a long
            a = 0x10000000000000000   ;  5; range of a long
            a = 1e309                 ;  5; range of a double
            a = 1e-50f                ;  5; range of a float
            a = NULL                  ;  5; write IS NULL
            a IS 1                    ;  6; NULL or NOT NULL
            a + 1 IS NULL             ;  1; the name of a property
            a =                       ;  4; found the end of the selector
            a b                       ;  3; expected an operator
            escape = 1                ;  1; found escape
            b AND (a = 1              ; 13; close the ( at position 7
            a = 1)                    ;  6; found )
            a + 1                     ;  1; a selector needs a condition, but this is a number
            a AND 'x'                 ;  7; AND needs a condition, but this is a string
            NOT 1                     ;  5; NOT needs a condition
            a > 'x'                   ;  5; needs a number, but this is a string
            TRUE > 0                  ;  1; needs a number, but this is a condition
            a + 'x' = 1               ;  5; arithmetic needs a number
            -'x' = a                  ;  2; a sign needs a number
            a BETWEEN 'a' AND 'b'     ; 11; BETWEEN needs a number
            a BETWEEN 1 OR 2          ; 13; AND between the two bounds
            a NOT = 1                 ;  7; BETWEEN, IN or LIKE
            a IN 'x'                  ;  6; ( after IN
            a IN ()                   ;  7; a string in the list
            a IN (1)                  ;  7; a string in the list
            a IN ('x' 'y')            ; 11; a comma or )
            a LIKE b                  ;  8; a string after LIKE
            a LIKE 'x' ESCAPE 'ab'    ; 19; exactly one character
            a LIKE 'x!' ESCAPE '!'    ;  8; ends with its escape character
            """)
    void aFaultIsReportedWithItsPositionAndCause(String text, int position, String cause) {
        assertThatThrownBy(() -> Selector.parse(text))
                .hasMessageContaining("position " + position + ":")
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        InvalidSelector.class, e -> assertThat(e.position()).isEqualTo(position));
    }

    @Test
    void blankTextIsNoSelector() throws InvalidSelector {
        assertThat(Selector.parseOrNull(null)).isNull();
        assertThat(Selector.parseOrNull(" \t")).isNull();
        assertThat(Selector.parseOrNull(" a ").text()).isEqualTo(" a ");
    }

    @Test
    void lengthIsLimited() throws InvalidSelector {
        String longest = "a".repeat(Selector.MAX_LENGTH);
        assertThat(Selector.parse(longest).matches(name -> true)).isTrue();
        assertThatThrownBy(() -> Selector.parse(longest + "a")).hasMessageContaining("at most 10240 characters");
    }

    @Test
    void nestingIsLimited() {
        assertThatThrownBy(() -> Selector.parse("(".repeat(5_000)))
                .hasMessage("Invalid selector at position 101: parentheses may nest at most 100 deep");
    }

    static Stream<String> largest() {
        return Stream.of(
                "t" + " AND t".repeat(1_700),
                "n=2 OR ".repeat(1_400) + "t",
                "(t)AND".repeat(1_700) + " t",
                "n" + "+n".repeat(5_000) + "=5001",
                "n" + "*n".repeat(5_000) + "=1",
                "NOT ".repeat(2_500) + "t",
                "-".repeat(10_000) + "n=1",
                "n=2 OR t AND NOT NOT(".repeat(Selector.MAX_DEPTH) + "t" + ")".repeat(Selector.MAX_DEPTH),
                "0+1*-(".repeat(Selector.MAX_DEPTH) + "n" + ")".repeat(Selector.MAX_DEPTH) + "=1",
                "n=1." + "0".repeat(10_000));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("largest")
    void theLargestSelectorsFitHalfTheUsualStack(String text) throws Exception {
        Fields message = Map.<String, Object>of("t", true, "n", 1)::get;
        var selected = new FutureTask<>(() -> {
            Selector selector = Selector.parse(text);
            return selector.matches(message) && Plans.proposes(selector.plan(), message);
        });
        new Thread(null, selected, "small-stack", 512 * 1024).start();
        assertThat(selected.get()).isTrue();
    }
}
