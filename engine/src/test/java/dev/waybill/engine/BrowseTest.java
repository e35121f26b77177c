package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowseTest {
    private static final int PAGE = MQGMO_BROWSE_NEXT | Verbs.AND_FOLLOWING;

    private final Rig rig = new Rig();
    private final App browser = rig.connect();
    private final App other = rig.connect();
    private int handle;

    @BeforeEach
    void open() {
        rig.define("Q");
        rig.onDisk = _ -> true;
        handle = browser.open("Q");
    }

    @Test
    void aPageIsBoundedByMessagesAndByBytes() {
        other.putAndCommit("Q", IntStream.range(0, 258).mapToObj(i -> "m" + i).toArray(String[]::new));
        String large = "x".repeat(600_000);
        other.putAndCommit("Q", large, large, large);

        assertThat(browser.browsePage(handle).texts()).hasSize(256).endsWith("m255");
        assertThat(browser.browsePage(handle).texts()).containsExactly("m256", "m257", large, large);
        assertThat(browser.browsePage(handle).texts()).containsExactly(large);
        assertThat(browser.browsePage(handle).reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
    }

    @Test
    void aPageThatWaitsEndsWithWhatArrives() {
        App.Call page = browser.get(handle, GetOptions.of(PAGE).waiting(1000));

        other.putAndCommit("Q", "a", "b");

        assertThat(page.texts()).containsExactly("a", "b");
        assertThat(page.outcome).isEqualTo(Outcome.OK);
    }

    @ParameterizedTest
    @ValueSource(ints = {MQGMO_BROWSE_NEXT, PAGE})
    void aMessageThatGoesWhileTheBrowserHasNoRoomIsPassedOver(int options) {
        other.putAndCommit("Q", "gone", "left");

        assertThat(whileTheFirstIsGot(options).texts()).containsExactly("left");
    }

    @Test
    void aMessageThatGoesFromUnderTheCursorIsReportedGone() {
        other.putAndCommit("Q", "gone", "left");
        browser.get(handle, MQGMO_BROWSE_NEXT);

        assertThat(whileTheFirstIsGot(MQGMO_BROWSE_MSG_UNDER_CURSOR).reason()).isEqualTo(Reason.NO_MSG_UNDER_CURSOR);
    }

    private App.Call whileTheFirstIsGot(int options) {
        browser.hasRoom = false;
        App.Call browse = browser.get(handle, options);
        assertThat(other.get(other.open("Q")).text()).isEqualTo("gone");
        browser.hasRoom = true;
        browser.call(_ -> browser.verbs.roomAgain());
        return browse;
    }
}
