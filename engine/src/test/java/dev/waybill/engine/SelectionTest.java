package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionTest {
    private static final int DEPTH = 6000;

    private Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n = 5900",
                "n > 5899",
                "tag = 'order-5900-x'",
                "tag IN ('none', 'order-5900-x')",
                "tag LIKE 'order-5900-%'",
                "n = 5900 OR n < -1",
                "even = TRUE AND n BETWEEN 5899 AND 5901",
                "JMSCorrelationID = 'ID:170c00000000000000000000000000000000000000000001'"
            })
    void anIndexedGetExaminesOneMessageHoweverDeepItLies(String selector) {
        App app = filled();

        App.Call get = app.get(app.select("Q", selector));

        assertThat(get.text()).isEqualTo("m5900");
        assertThat(get.delivery().examined()).isEqualTo(1);
    }

    @Test
    void aMatchByIdIsIndexedToo() {
        App app = filled();

        App.Call get = app.get(app.open("Q"), GetOptions.DEFAULT.matchingCorrelId(correlId(4000)));

        assertThat(get.text()).isEqualTo("m4000");
        assertThat(get.delivery().examined()).isEqualTo(1);
    }

    @Test
    void anIndexIsBuiltFromHeadersInOnePassAndOnlyWhenWanted() {
        App app = filled();
        rig.onDisk = position -> true;
        assertThat(rig.status("Q").indexes()).isEmpty();

        app.get(app.select("Q", "n = 10"));
        app.get(app.select("Q", "n = 20"));

        assertThat(rig.status("Q").indexes()).containsExactly("n");
        assertThat(rig.headersRead).isEqualTo(DEPTH + 2);
        assertThat(rig.bodiesRead).isEqualTo(2);
    }

    @Test
    void anIndexThatNobodyUsesIsDropped() {
        App app = filled();
        app.get(app.select("Q", "n = 10"));

        rig.pass(TimeUnit.MINUTES.toMillis(21));

        assertThat(rig.status("Q").indexes()).isEmpty();
    }

    @Test
    void pastTheIndexBudgetASelectorIsScanned() {
        rig = new Rig(new Capacity(1 << 30, 1000, 1 << 30, 1 << 30, 1 << 30));
        App app = filled();

        App.Call get = app.get(app.select("Q", "n = 99"));

        assertThat(get.text()).isEqualTo("m99");
        assertThat(get.delivery().examined()).isEqualTo(100);
    }

    @Test
    void aQueueTooDeepForTheUsualIndexStillHasOneForEquality() {
        rig = new Rig(new Capacity(1 << 30, 6000 * LeanEntries.ENTRY_BYTES, 1 << 30, 1 << 30, 1 << 30));
        App app = filled();
        int last = app.select("Q", "n = 5900");
        assertThat(app.get(last, MQGMO_SYNCPOINT).delivery().examined()).isEqualTo(1);
        assertThat(app.get(app.select("Q", "n = 5900")).reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);

        app.backout();

        assertThat(app.get(app.select("Q", "n = 5900")).delivery().examined()).isEqualTo(1);
        assertThat(app.get(app.select("Q", "n > 5899")).text()).isEqualTo("m5901");
    }

    @Test
    void aScanExaminesEachMessageOnceAcrossGetsWaitsAndBackouts() {
        App app = filled();
        int handle = app.select("Q", "tag LIKE '%-5900-x' OR tag LIKE '%late'");
        assertThat(app.get(handle, MQGMO_SYNCPOINT).delivery().examined()).isEqualTo(5901);
        app.backout();
        assertThat(app.get(handle).text()).isEqualTo("m5900");
        App.Call waiting = app.await(handle);

        app.put("Q", Message.builder().property("tag", "other").build());
        app.put("Q", Message.builder().text("wanted").property("tag", "late").build());

        assertThat(waiting.text()).isEqualTo("wanted");
        assertThat(app.get(handle).reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
        assertThat(rig.status("Q").examined()).isEqualTo(DEPTH + 2);
    }

    @Test
    void aLongScanLetsOtherGetsThrough() {
        App app = filled();
        rig.define("OTHER", "DEFPSIST", "NO");
        app.putAndCommit("OTHER", "quick");
        int scanning = app.select("Q", "n + 1 = 0");
        int other = app.open("OTHER");

        App.Call scan = app.send(call -> app.verbs.get(call, scanning, GetOptions.DEFAULT));
        App.Call quick = app.send(call -> app.verbs.get(call, other, GetOptions.DEFAULT));

        assertThat(quick.text()).isEqualTo("quick");
        assertThat(scan.outcome).isNull();
        rig.settle();
        assertThat(scan.reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
    }

    private App filled() {
        rig.define("Q");
        App app = rig.connect();
        for (int n = 0; n < DEPTH; n++) {
            Message message = Message.builder()
                    .text("m" + n)
                    .correlId(correlId(n))
                    .property("n", n)
                    .property("even", n % 2 == 0)
                    .property("tag", "order-" + n + "-x")
                    .build();
            app.verbs.put1(0, "Q", MQPMO_SYNCPOINT, message);
        }
        app.commit();
        return app;
    }

    private static byte[] correlId(int n) {
        byte[] id = new byte[24];
        id[0] = (byte) (n >> 8);
        id[1] = (byte) n;
        id[23] = 1;
        return id;
    }
}
