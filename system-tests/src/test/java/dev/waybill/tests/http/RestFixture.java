package dev.waybill.tests.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.tests.Eventually;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;

abstract class RestFixture extends HttpFixture {
    static final String V3 = "/ibmmq/rest/v3";
    static final String Q = V3 + "/messaging/qmgr/QM1/queue/Q/message";
    static final String Q_V2 = Q.replace("v3", "v2");

    Http rest;

    @BeforeEach
    void signInAsAdmin() {
        rest = http.as("admin", token).with("ibm-mq-rest-csrf-token", "").with("Content-Type", "text/plain");
    }

    /** Returns the message's id. */
    static String post(Http caller, String path, String body) throws IOException {
        Http.Reply reply = caller.send("POST", path, body);
        assertThat(reply.status()).as(reply.body()).isEqualTo(201);
        return reply.header("ibm-mq-md-messageId");
    }

    Http.Reply delete(String path) throws IOException {
        return rest.send("DELETE", path, "");
    }

    static void assertRefused(Http.Reply reply, int status, int reason, String words) {
        assertThat(reply.status()).as(reply.body()).isEqualTo(status);
        assertThat(reply.body()).startsWith("{\"error\":[{\"type\":\"rest\"");
        assertThat(reply.text("reasonCode")).isEqualTo(Integer.toString(reason));
        assertThat(reply.text("message")).startsWith(reply.text("msgId")).contains(words);
    }

    void awaitStatus(String item) throws Exception {
        Eventually.holds(() -> admin.command("DISPLAY QSTATUS(Q) ALL").text().contains(item));
    }
}
