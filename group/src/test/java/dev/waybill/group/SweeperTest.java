package dev.waybill.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Definition;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.ObjectType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SweeperTest {
    private static final Standing FIRST = new Standing(1, 0, 7);
    private static final Standing SECOND = new Standing(1, 0, 8);
    private static final Standing THIRD = new Standing(2, 0, 7);

    private final Map<String, List<Standing>> held =
            new HashMap<>(Map.of("DEFAULT", List.of(), "PAYMENTS", List.of(), "QM1", List.of(), "QM2", List.of()));
    private Directory directory = new Directory(
            List.of(member("QM1", "QM1@a"), member("QM2", "QM2@b"), member("NEWCOMER", "")),
            List.of(Definition.of(ObjectType.CFSTRUCT, "DEFAULT"), Definition.of(ObjectType.CFSTRUCT, "PAYMENTS")));

    @Test
    void aDecisionIsKeptWhileAStructureOrAMemberHoldsItsBranch() {
        held.put("PAYMENTS", List.of(FIRST));
        held.put("QM2", List.of(SECOND));

        assertThat(unneeded()).containsExactly(THIRD);
    }

    @Test
    void aMemberThatHasNeverAppearedIsNotWaitedFor() {
        assertThat(unneeded()).containsExactlyInAnyOrder(FIRST, SECOND, THIRD);
    }

    @Test
    void nothingIsForgottenWhileAnyoneIsSilent() {
        for (String name : List.copyOf(held.keySet())) {
            held.remove(name);
            assertThat(unneeded()).as(name).isEmpty();
            held.put(name, List.of());
        }
        directory = null;
        assertThat(unneeded()).isEmpty();
    }

    private Set<Standing> unneeded() {
        return Sweeper.unneeded(List.of(FIRST, SECOND, THIRD), new Sweeper.Holders() {
            @Override
            public Directory directory() {
                return directory;
            }

            @Override
            public List<Standing> inStructure(String name) {
                return held.get(name);
            }

            @Override
            public List<Standing> onMember(String name) {
                return held.get(name);
            }
        });
    }

    private static Definition member(String name, String seat) {
        return new Definition(ObjectType.MEMBER, name, Map.of(Directory.SEAT, seat));
    }
}
