package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Verbs;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelayTest {
    private static final long HOUR = 3_600_000;

    private final Rig rig = new Rig();
    private final App app = rig.connect();

    @BeforeEach
    void define() {
        rig.define("Q");
    }

    @Test
    void manyDelayedForAnHourWakeNothingAndDoNotHoldUpOneDelayedForASecond() {
        rig.onDisk = position -> true;
        for (int n = 1; n <= 100_000; n++) {
            app.verbs.put1(
                    Verbs.NO_ANSWER,
                    "Q",
                    MQPMO_SYNCPOINT,
                    delayed("later", HOUR).build());
            if (n % 10_000 == 0) app.commit();
        }
        assertThat(rig.engine.nanosUntilDue()).isEqualTo(TimeUnit.HOURS.toNanos(1));
        app.put("Q", delayed("soon", 1000).property("n", 1).build());
        App.Call waiting = app.await(app.select("Q", "n = 1"));
        rig.pass(999);
        assertThat(waiting.deliveries).isEmpty();

        rig.pass(1);

        assertThat(waiting.text()).isEqualTo("soon");
        assertThat(rig.headersRead).isEqualTo(1);
        assertThat(rig.status("Q").depth()).isEqualTo(100_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDelayRunsOnThroughARestart(boolean checkpointed) {
        for (String text : List.of("got", "due")) app.put("Q", delayed(text, 10).build());
        app.put("Q", delayed("held", HOUR).build());
        if (checkpointed) rig.checkpoint();
        rig.pass(10);
        app.get(app.open("Q"));
        rig.crashAndRestart();

        assertThat(rig.connect().browse("Q")).containsExactly("due");
        rig.pass(HOUR);
        assertThat(rig.connect().browse("Q")).containsExactly("due", "held");
    }

    @Test
    void aDelayedMessageCanExpireOrBeCleared() {
        app.put("Q", delayed("expires", HOUR).lifetimeMillis(500).build());
        app.put("Q", delayed("cleared", HOUR).build());
        rig.pass(500);
        assertThat(rig.status("Q").depth()).isEqualTo(1);

        rig.administer(answer -> rig.engine.administration().clearQueue("Q", answer));

        assertThat(rig.storedMessages()).isZero();
    }

    private static MessageBuilder delayed(String text, long millis) {
        return Message.builder().text(text).delayMillis(millis);
    }
}
