package dev.waybill.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FormationTest {
    @Test
    void aMemberThatIsNotReadySaysWhatItWaitsFor() {
        assertThat(Formation.whyNotReady("QM1", 3, List.of("QM2", "QM3"), false, ""))
                .contains("majority", "QM2, QM3");
        assertThat(Formation.whyNotReady("QM1", 4, List.of("QM2", "QM3"), false, ""))
                .contains("majority");
        assertThat(Formation.whyNotReady("QM4", 4, List.of("QM2"), false, "")).contains("QM4", "DEFINE MEMBER");
        assertThat(Formation.whyNotReady("QM4", 4, List.of(), true, "a leader of structure PAY"))
                .contains("Catching up", "waiting for a leader of structure PAY");
    }
}
