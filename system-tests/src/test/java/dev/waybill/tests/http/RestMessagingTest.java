package dev.waybill.tests.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RestMessagingTest extends RestFixture {
    @Test
    void aMessageReadsTheSameThroughJakartaMessagingEitherWay() throws Exception {
        String id = post(
                rest.with("ibm-mq-md-correlationId", "order 7")
                        .with("ibm-mq-md-priority", "6")
                        .with("ibm-mq-md-expiry", "600000")
                        .with("ibm-mq-md-replyTo", "OTHER@QM1")
                        .with(
                                "ibm-mq-usr",
                                "city;\"Zürich, \\\"old\\\"; town\";string, n;5;short,ok;true;boolean,bare;x"),
                Q,
                "thé ☕");
        try (JMSContext jms = new WaybillConnectionFactory(url()).createContext()) {
            Queue queue = jms.createQueue("Q");
            try (JMSConsumer consumer = jms.createConsumer(queue)) {
                TextMessage got = (TextMessage) consumer.receive(10_000);
                assertThat(List.of(
                                got.getText(), got.getJMSMessageID(), got.getJMSCorrelationID(), got.getJMSPriority()))
                        .containsExactly("thé ☕", id, "order 7", 6);
                assertThat(got.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
                assertThat(got.getJMSExpiration()).isGreaterThan(System.currentTimeMillis());
                assertThat(((Queue) got.getJMSReplyTo()).getQueueName()).endsWith("OTHER");
                assertThat(List.of(
                                got.getObjectProperty("city"),
                                got.getObjectProperty("n"),
                                got.getObjectProperty("ok"),
                                got.getObjectProperty("bare")))
                        .containsExactly("Zürich, \"old\"; town", (short) 5, true, "x");
            }
            jms.createProducer()
                    .setJMSCorrelationID("it's 8")
                    .setJMSReplyTo(jms.createQueue("OTHER"))
                    .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                    .setProperty("total", 2.5)
                    .send(queue, "café");
        }
        Http.Reply reply = delete(Q + "?correlationId=it's%208");
        assertThat(reply.body()).isEqualTo("café");
        assertThat(reply.head().lines())
                .contains(
                        "ibm-mq-md-correlationId: it's 8",
                        "ibm-mq-md-persistence: nonPersistent",
                        "ibm-mq-md-expiry: unlimited",
                        "ibm-mq-md-priority: 4",
                        "ibm-mq-md-replyTo: OTHER@QM1",
                        "ibm-mq-usr: total;2.5;double");
        awaitStatus("CURDEPTH(0)");
    }

    @Test
    void idsChooseWhatIsBrowsedListedAndGotInEachVersion() throws Exception {
        String hex = "AB".repeat(24);
        String first = post(rest, Q_V2, "one");
        String second = post(rest.with("ibm-mq-md-correlationId", hex), Q_V2.replace("v2", "v1"), "two");
        put(
                "Q",
                Message.builder()
                        .correlId("copied".getBytes(UTF_8))
                        .text("three")
                        .priority(4)
                        .build());

        assertThat(first).matches("[0-9a-f]{48}");
        assertThat(rest.get(Q).header("ibm-mq-md-messageId")).isEqualTo("ID:" + first);
        assertThat(rest.get(Q + "?correlationId=ID:" + hex).body()).isEqualTo("two");
        assertThat(rest.get(Q + "?correlationId=copied").body()).isEqualTo("three");
        assertThat(rest.get(Q_V2 + "list?limit=2").objects())
                .containsExactly(
                        Map.of("messageId", first, "format", "MQSTR"),
                        Map.of("messageId", second, "format", "MQSTR", "correlationId", "ab".repeat(24)));
        assertThat(delete(Q_V2 + "?messageId=" + first + "&correlationId=" + hex)
                        .status())
                .isEqualTo(204);
        assertThat(delete(Q_V2 + "?messageId=" + second).body()).isEqualTo("two");
        awaitStatus("CURDEPTH(2)");
        assertThat(textsOn("Q")).containsExactly("one", "three");
    }

    @Test
    void aPublicationReachesItsSubscriberAndAPutTakesItsQueuesDefault() throws Exception {
        mqsc("DEFINE SUB(S) TOPICSTR('prices/thé 1') DEST(OTHER)", "DEFINE QLOCAL('a/b%') DEFPSIST(NO)");
        post(rest, V3 + "/messaging/qmgr/QM1/topic/prices/th%C3%A9%201/message", "3");
        post(rest, V3 + "/messaging/qmgr/QM1/queue/a%2Fb%25/message", "");
        assertThat(textsOn("OTHER")).containsExactly("3");
        Message message = browse("a/b%").get(0).message();
        assertThat(message.isPersistent()).isFalse();
        assertThat(message.get(Field.USER_IDENTIFIER)).isEqualTo("admin");
    }

    @Test
    void aWaitEndsWithAMessageOrWithItsTime() throws Exception {
        assertThat(delete(Q + "?wait=20").status()).isEqualTo(204);
        try (Socket waiting = open(rest.request("DELETE", Q + "?wait=60000", ""))) {
            awaitStatus("WAITERS(1)");
            put("Q", Message.ofText("late"));
            assertThat(readAll(waiting)).startsWith("HTTP/1.1 200").endsWith("late");
        }
        awaitStatus("CURDEPTH(0)");
    }

    @Test
    void aCallerWhoHangsUpLosesNothingEvenWithMoreRequestsBehind() throws Exception {
        addAnn();
        mqsc("SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(GET)");
        Http kept = rest.with("Connection", null);
        String waits = kept.request("DELETE", Q + "?wait=600000", "ignored");
        // Her password takes a while, so her whole request has been read before it is begun.
        String hers = kept.as("ann", "sécret").request("DELETE", Q + "?wait=600000", "");
        for (String requests : List.of(waits, waits.repeat(3), hers.repeat(3))) {
            try (var _ = open(requests)) {
                awaitStatus("WAITERS(1)");
            }
            awaitStatus("IPPROCS(0)");
        }
        put("Q", Message.ofText("kept"));
        assertThat(textsOn("Q")).containsExactly("kept");
    }

    @Test
    void aMessageWhoseAnswerIsNotWrittenWholeStays() throws Exception {
        mqsc("ALTER QLOCAL(Q) MAXMSGL(20000000)");
        put("Q", Message.ofText("x".repeat(12 << 20)));
        try (Socket reader = open(rest.request("DELETE", Q, ""))) {
            assertThat(reader.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
        }
        awaitStatus("IPPROCS(0)");
        assertThat(browse("Q")).extracting(Delivery::backoutCount).containsExactly(0);
    }

    @Test
    void whatHttpCannotCarryIsEscapedOrStaysOnTheQueue() throws Exception {
        put(
                "Q",
                Message.builder()
                        .correlationText("a\r\nX: y")
                        .set(Field.REPLY_TO_Q, "R\r\nX: y")
                        .property("n\r\nX", "é\r\nX: y\u007f")
                        .set(Field.FORMAT, Mqi.MQFMT_STRING)
                        .set(Field.CODED_CHAR_SET_ID, 819)
                        .body("é".getBytes(ISO_8859_1))
                        .build());
        Http.Reply reply = delete(Q);
        assertThat(reply.body()).isEqualTo("é");
        assertThat(reply.head()).doesNotContain("\nX:", "replyTo").contains("correlationId: ID:610d0a");
        assertThat(reply.header("ibm-mq-usr"))
                .isEqualTo("\"n^000d^000aX\";\"^00e9^000d^000aX: y^007f\";string".replace("^", "\\u"));

        put(
                "Q",
                Message.builder()
                        .property("long", "x".repeat(40_000))
                        .text("wide")
                        .build());
        assertRefused(delete(Q), 501, 0, "v2 leaves them out");
        assertThat(delete(Q_V2 + "?wait=10000").body()).isEqualTo("wide");
        put("Q", Message.builder().body(new byte[] {-1}).build());
        assertRefused(delete(Q), 501, 0, "is not text");
        awaitStatus("IPPROCS(0)");
        assertThat(browse("Q")).extracting(Delivery::backoutCount).containsExactly(0);
    }

    @Test
    void aBadRequestIsToldWhyAndPutsNothing() throws Exception {
        for (String header : List.of(
                "md-expiry=0",
                "md-expiry=soon",
                "md-priority=10",
                "md-persistence=yes",
                "md-replyTo=A@B@C",
                "md-correlationId=ID:12",
                "usr=a",
                "usr=a;1;octet",
                "usr=a;300;byte",
                "usr=a;1e100;float",
                "usr=a;maybe;boolean",
                "usr=a;1,a;2",
                "usr=JMSType;x",
                "usr=a;\"open",
                "usr=a;\"\\q\"",
                "usr=a;\"" + "\\n".repeat(15_000))) {
            String[] pair = header.split("=", 2);
            assertRefused(rest.with("ibm-mq-" + pair[0], pair[1]).send("POST", Q, "x"), 400, 0, "");
        }
        assertRefused(rest.with("ibm-mq-usr", "a;b").send("POST", Q_V2, "x"), 400, 0, "need v3");
        assertRefused(rest.with("Content-Type", "text/plain;charset=latin1").send("POST", Q, "x"), 415, 0, "UTF-8");
        assertRefused(rest.with("ibm-mq-rest-csrf-token", null).send("POST", Q, "x"), 403, 0, "csrf");
        assertRefused(rest.with("Origin", "http://other.example").send("POST", Q, "x"), 403, 0, "Origin");
        assertRefused(rest.send("PUT", Q, "x"), 405, 0, "POST, DELETE, GET");
        assertRefused(rest.send("POST", Q.replace("/Q/", "/%Q/"), "x"), 400, 0, "%25");
        assertRefused(rest.send("POST", Q.replace("/Q/", "/OTHR/"), "x"), 404, 2085, "did you mean OTHER");
        assertRefused(rest.send("POST", Q.replace("QM1", "QM2"), "x"), 404, 2058, "this is QM1");
        assertRefused(rest.send(rest.head("POST", Q) + "Content-Length: 9999999999\r\n\r\n"), 413, 0, "at most");
        assertRefused(rest.send(rest.head("POST", Q) + "Transfer-Encoding: chunked\r\n\r\nzz\r\n"), 400, 0, "formed");
        assertRefused(delete(Q + "?wait=-1"), 400, 0, "wait");
        try (Socket socket = open(rest.head("POST", Q) + "Content-Length: 1\r\n\r\n")) {
            socket.getOutputStream().write(0xe9);
            assertThat(readAll(socket)).startsWith("HTTP/1.1 400").contains("not UTF-8");
        }
        mqsc("ALTER QLOCAL(Q) MAXMSGL(3)", "ALTER QLOCAL(OTHER) PUT(DISABLED)");
        assertRefused(rest.send("POST", Q, "four"), 413, 2030, "MAXMSGL");
        assertRefused(rest.send("POST", Q.replace("/Q/", "/OTHER/"), "x"), 405, 2051, "PUT(DISABLED)");
        assertThat(browse("Q")).isEmpty();
    }

    @Test
    void aSocketIsOneConnectionAndNeitherWayOfCallingDrawsAdvice() throws Exception {
        Http kept = rest.with("Connection", null).with("User-Agent", "shop/1.0");
        try (Socket socket = open(kept.request("POST", Q, "x").repeat(109)
                + kept.with("Connection", "close").request("POST", Q, "x"))) {
            assertThat(readAll(socket).split("201 Created", -1)).hasSize(111);
        }
        for (int i = 0; i < 110; i++) assertThat(delete(Q).body()).isEqualTo("x");
        Eventually.holds(() -> account("REST", "DISC").contains("COUNT(110)"));
        assertThat(account("REST", "DISC")).contains("FAILED(0)");
        assertThat(account("REST", "GET")).contains("COUNT(110)");
        assertThat(account("REST", "COMMIT")).contains("COUNT(110)");
        assertThat(account("REST shop", "CONNECT")).contains("COUNT(1)");
        assertThat(account("REST shop", "PUT1")).contains("COUNT(110)");
        assertThat(waybill("", "advise", "--json")).isEqualTo("[]");
    }

    @Test
    void theExampleRunsWithCurl() throws Exception {
        try {
            new ProcessBuilder("curl", "--version").start().waitFor();
        } catch (IOException absent) {
            abort("there is no curl");
        }
        ProcessBuilder example = new ProcessBuilder("sh", "../examples/rest.sh").redirectErrorStream(true);
        example.environment()
                .putAll(Map.of("BASE", "http://127.0.0.1:" + http.port(), "PASSWORD", token, "no_proxy", "127.0.0.1"));
        Process process = example.start();
        assertThat(process.getInputStream()).hasContent("tea\n");
        assertThat(process.waitFor()).isZero();
    }

    private String account(String application, String verb) throws Exception {
        return admin.command("DISPLAY ACCOUNT('" + application + "') WHERE(VERB EQ " + verb + ") COUNT FAILED")
                .text();
    }

    /** With a small buffer, so that a long answer waits for its reader. */
    private Socket open(String requests) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(64 << 10);
        socket.connect(new InetSocketAddress(http.host(), http.port()));
        socket.getOutputStream().write(requests.getBytes(UTF_8));
        return socket;
    }

    private static String readAll(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void aGetFromAModelMakesNoQueue() throws Exception {
        mqsc("DEFINE QMODEL(M) DEFTYPE(PERMDYN)");
        String model = Q.replace("/Q/", "/M/");

        for (Http.Reply reply : List.of(delete(model), rest.get(model), rest.get(model + "list")))
            assertThat(reply.body()).contains("2045", "M is a model");
        assertThat(admin.command("DISPLAY QLOCAL(*)").text()).doesNotContain("AMQ.");
    }
}
