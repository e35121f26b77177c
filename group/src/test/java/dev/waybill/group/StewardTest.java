package dev.waybill.group;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StewardTest {
    @Test
    void aChangeIsGivenUpIfItsNewSeatIsReplacedOrHoldsUpAnother() {
        assertThat(isInVain("A B C2", "A B C3", "")).isTrue();
        assertThat(isInVain("A B C2", "A B C2 D", "D")).isTrue();
    }

    @Test
    void aChangeGoesOnIfItsNewSeatIsCatchingUpOrHoldsUpNobody() {
        assertThat(isInVain("A B C2", "A B C2 D", "C2 D")).isFalse();
        assertThat(isInVain("A B C2", "A B C2", "")).isFalse();
        assertThat(isInVain("A B", "A B D", "D")).isFalse();
    }

    private static boolean isInVain(String next, String wanted, String waiting) {
        return Steward.isInVain(
                Identity.seats(next), Identity.seats("A B C"), Identity.seats(wanted), Identity.seats(waiting));
    }
}
