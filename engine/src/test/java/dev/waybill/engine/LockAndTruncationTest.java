package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_ACCEPT_TRUNCATED_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_LOCK;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_UNLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Reason;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockAndTruncationTest {
    private final Rig rig = new Rig();
    private final App app = rig.connect();
    private final App rival = rig.connect();
    private int handle;

    @BeforeEach
    void fill() {
        rig.define("Q");
        app.putAndCommit("Q", "first", "second");
        handle = app.open("Q");
    }

    @Test
    void aLockHidesOneMessageUntilTheNextBrowseAnUnlockOrAClose() {
        app.get(handle, MQGMO_BROWSE_FIRST | MQGMO_LOCK);
        assertThat(rival.browse("Q")).containsExactly("second");
        app.get(handle, MQGMO_BROWSE_NEXT | MQGMO_LOCK);
        assertThat(rival.browse("Q")).containsExactly("first");
        assertThat(app.get(handle, MQGMO_BROWSE_MSG_UNDER_CURSOR | MQGMO_LOCK).text())
                .isEqualTo("second");
        assertThat(rival.browse("Q")).containsExactly("first");
        assertThat(app.get(handle, MQGMO_UNLOCK).reason()).isEqualTo(Reason.NONE);
        assertThat(app.get(handle, MQGMO_UNLOCK).reason()).isEqualTo(Reason.NO_MSG_LOCKED);
        app.get(handle, MQGMO_BROWSE_FIRST | MQGMO_LOCK);
        app.get(handle, MQGMO_BROWSE_MSG_UNDER_CURSOR);
        assertThat(rival.browse("Q")).hasSize(2);
        app.get(handle, MQGMO_BROWSE_FIRST | MQGMO_LOCK);
        app.close(handle);
        assertThat(rival.browse("Q", "")).extracting(Delivery::redelivered).containsExactly(false, false);
    }

    @Test
    void theHolderOfALockGetsItsMessageThoughARivalIsWaiting() {
        app.get(handle, MQGMO_BROWSE_FIRST | MQGMO_LOCK);
        int other = rival.open("Q");
        rival.get(other);
        App.Call waiting = rival.await(other);

        assertThat(app.get(handle, GetOptions.of(MQGMO_MSG_UNDER_CURSOR).intoBufferOf(1))
                        .delivery()
                        .warning())
                .isEqualTo(Reason.TRUNCATED_MSG_FAILED);
        assertThat(app.get(handle, MQGMO_MSG_UNDER_CURSOR).text()).isEqualTo("first");
        assertThat(waiting.deliveries).isEmpty();
        assertThat(rig.status("Q").depth()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0, ''", "32, ''", "0, JMSPriority = 0", "32, JMSPriority = 0"})
    void aShortBufferLeavesTheMessageAndTheCursorUnlessTruncationIsAccepted(int options, String selector) {
        int selective = app.select("Q", selector);
        Delivery refused =
                app.get(selective, GetOptions.of(options).intoBufferOf(3)).delivery();
        Delivery accepted = app.get(
                        selective,
                        GetOptions.of(options | MQGMO_ACCEPT_TRUNCATED_MSG).intoBufferOf(2))
                .delivery();

        assertThat(List.of(refused.message().text(), refused.dataLength(), refused.warning()))
                .containsExactly("fir", 5, Reason.TRUNCATED_MSG_FAILED);
        assertThat(List.of(accepted.message().text(), accepted.backoutCount(), accepted.warning()))
                .containsExactly("fi", 0, Reason.TRUNCATED_MSG_ACCEPTED);
        assertThat(app.get(selective, options).text()).isEqualTo("second");
    }
}
