package dev.waybill.tests.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueManager;
import dev.waybill.http.HttpDoor;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.tests.Eventually;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MonitoringTest extends HttpFixture {
    @Test
    void metricsNeedASignInAndAgreeWithTheWork() throws Exception {
        try (QueueManager odd = connect("a%22b%5Cc%0Ad")) {
            for (String queue : List.of("Q", "Q", "OTHER")) {
                var _ = odd.put1(queue, Message.ofText("tea"), 0);
            }
        }
        assertThat(http.get("/metrics").head()).contains("401", "WWW-Authenticate: Basic");
        assertThat(http.with("Authorization", "Bearer wrong").get("/metrics").status())
                .isEqualTo(401);

        for (Http scraper : List.of(http.as("admin", token), http.with("Authorization", "Bearer " + token)))
            assertThat(scraper.get("/metrics").body().lines())
                    .contains(
                            "# TYPE waybill_queue_arrived_total counter",
                            "waybill_queue_depth{qmgr=\"QM1\",queue=\"Q\"} 2.0",
                            "waybill_application_bytes_total{application=\"a\\\"b\\\\c\\nd\",qmgr=\"QM1\",verb=\"PUT1\"} 9.0")
                    .noneMatch(line -> line.contains("waybill metrics"));
    }

    @Test
    void onlyTheDeepestLastingQueuesHaveSeries() throws Exception {
        mqsc("DEFINE QMODEL(M) DEFTYPE(TEMPDYN)");
        var _ = admin.openModel("M", "TEMP.*", Mqi.MQOO_OUTPUT);
        put("Q", Message.ofText("tea"));
        Http scraper = http.as("admin", token);

        assertThat(scraper.get("/metrics").body()).contains("OTHER").doesNotContain("queue=\"TEMP.");
        assertThat(scraper.get("/metrics?queues=1").body())
                .contains("queue=\"Q\"")
                .doesNotContain("OTHER", "waybill_queues_omitted{qmgr=\"QM1\"} 0");
    }

    @Test
    void whileItStopsItIsAliveAndNotReady() throws Exception {
        assertThat(http.with("Host", "any.name").get("/health/ready").body()).isEqualTo("ok\n");
        var _ = admin.put1("Q", Message.ofText("open work holds the stop back"), Mqi.MQPMO_SYNCPOINT);
        mqsc("PING QMGR");
        Http session = signIn("admin", token);

        CompletableFuture<Void> stop = CompletableFuture.runAsync(server::close);

        Eventually.holds(() -> http.get("/health/ready").status() == 503);
        assertThat(http.get("/health/live").status()).isEqualTo(200);
        assertThat(session.call("queues").text("error")).startsWith("2161");
        admin.close();
        stop.join();
    }

    @Test
    void aPortThatIsTakenFailsTheStartOnlyIfItWasAskedFor() throws Exception {
        ServerOptions second = new ServerOptions("QM2", folder.resolve("second"), "127.0.0.1", 0, null);
        HttpDoor asked = new HttpDoor(http.port(), false, List.of(), InstantSource.system());
        HttpDoor usual = new HttpDoor(http.port(), true, List.of(), InstantSource.system());

        assertThatThrownBy(() -> Server.start(second.withDoor(asked))).hasMessageContainingAll("in use", "--http-port");
        try (Server started = Server.start(second.withDoor(usual))) {
            assertThat(usual.address().getPort())
                    .isNotIn(http.port(), started.address().getPort());
            assertThat(new Http(usual.address().getPort()).get("/health/ready").status())
                    .isEqualTo(200);
        }
    }
}
