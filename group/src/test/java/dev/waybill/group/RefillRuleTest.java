package dev.waybill.group;

import static dev.waybill.group.Refill.Health.DAMAGED;
import static dev.waybill.group.Refill.Health.GIVING_UP;
import static dev.waybill.group.Refill.Health.SOUND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RefillRuleTest {
    private static final List<String> THREE = List.of("A@1", "B@1", "C@1");
    private static final List<String> FIVE = List.of("A@1", "B@1", "C@1", "D@1", "E@1");

    @Test
    void aMemberMayGoIfTheRestAreAMajorityUnderASoundLeader() {
        assertThat(leaders(leader(SOUND, THREE), follower("B@1", SOUND))).isEqualTo(Map.of("DEFAULT", "A@1"));
        assertThat(leaders(leader(SOUND, THREE), follower("B@1", DAMAGED))).isNotEmpty();
        assertThat(leaders(
                        leader(SOUND, FIVE),
                        follower("B@1", SOUND),
                        follower("D@1", SOUND),
                        follower("E@1", GIVING_UP)))
                .isNotEmpty();
    }

    @Test
    void itStaysIfAnotherIsAwayOrGoingOrHasNoVoteYet() {
        assertThat(leaders()).isEmpty();
        assertThat(leaders(leader(SOUND, THREE))).isEmpty();
        assertThat(leaders(leader(SOUND, THREE), follower("B@1", GIVING_UP))).isEmpty();
        assertThat(leaders(leader(SOUND, THREE), follower("B@2", SOUND))).isEmpty();
        assertThat(leaders(leader(SOUND, THREE), status("B@1", DAMAGED, List.of())))
                .isEmpty();
        assertThat(leaders(leader(SOUND, List.of("A@1", "C@1")))).isEmpty();
    }

    @Test
    void itStaysUnlessEveryStructureHasASoundLeaderWithSettledVoters() {
        assertThat(leaders(leader(DAMAGED, THREE), follower("B@1", SOUND))).isEmpty();
        assertThat(leaders(leader(SOUND, List.of()), follower("B@1", SOUND))).isEmpty();
        assertThat(leaders(
                        leader(SOUND, THREE),
                        status("B@1", SOUND, List.of(share("DEFAULT", List.of()), share("PAY", List.of())))))
                .isEmpty();
    }

    private static Map<String, String> leaders(Roster.Status... others) {
        return Refill.leadersWithout(Set.of("DEFAULT"), List.of(others));
    }

    private static Roster.Status leader(Refill.Health health, List<String> voters) {
        return status("A@1", health, List.of(share("DEFAULT", voters)));
    }

    private static Roster.Status follower(String seat, Refill.Health health) {
        return status(seat, health, List.of(share("DEFAULT", List.of())));
    }

    private static Roster.Share share(String structure, List<String> voters) {
        return new Roster.Share(structure, !voters.isEmpty(), true, true, voters, 0, 0);
    }

    private static Roster.Status status(String seat, Refill.Health health, List<Roster.Share> shares) {
        return new Roster.Status(seat, THREE, true, false, health, 0, 0, shares);
    }
}
