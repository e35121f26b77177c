package dev.waybill.tests.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The console's calls on queues and their messages. */
class MessagesTest extends HttpFixture {
    private Http session;

    @BeforeEach
    void signInAsAdmin() throws Exception {
        session = signIn("admin", token);
    }

    @Test
    void aRetryAndAMoveKeepTheMessageWhole() throws Exception {
        byte[] body = new byte[600_000];
        new Random(1).nextBytes(body);
        putDead(
                Message.builder()
                        .body(body)
                        .priority(7)
                        .lifetimeMillis(600_000)
                        .correlationText("order-1")
                        .set(Field.REPLY_TO_Q, "REPLIES")
                        .property("n", 5L)
                        .build(),
                "Q",
                "QM1");
        Message dead = browse(DEADQ).get(0).message();
        assertThat(session.call("browse?queue=" + DEADQ).text("reasonName")).isEqualTo("Q_FULL");

        session.call("retry?queue=" + DEADQ + "&key=" + keys(DEADQ).get(0));
        session.call("move?queue=Q&target=OTHER&key=" + keys("Q").get(0));

        assertThat(browse(DEADQ)).isEmpty();
        assertThat(browse("Q")).isEmpty();
        Delivery arrived = browse("OTHER").get(0);
        Message moved = arrived.message();
        assertThat(moved.body()).isEqualTo(body);
        assertThat(moved.msgId()).isEqualTo(dead.msgId());
        assertThat(moved.properties()).isEqualTo(Map.of("n", 5L));
        assertThat(List.of(
                        moved.priority(),
                        moved.correlationText(),
                        moved.get(Field.REPLY_TO_Q),
                        moved.get(Field.PUT_APPL_NAME),
                        moved.get(Field.PUT_TIME)))
                .containsExactly(7, "order-1", "REPLIES", "Setup", dead.putTimeMillis());
        assertThat(arrived.remainingMillis()).isBetween(1L, 600_000L);
    }

    @Test
    void aRefusedMessageStaysAsItWasAndThoseBeforeItGo() throws Exception {
        mqsc("ALTER QLOCAL(Q) MAXDEPTH(2)");
        for (String text : List.of("a", "b", "c")) putDead(Message.ofText(text), "Q", "");
        putDead(Message.ofText("far"), "OTHER", "QM9");

        assertThat(session.call("retry?count=200&queue=" + DEADQ).body()).contains("\"done\":2", "2053");

        assertThat(textsOn("Q")).containsExactly("a", "b");
        List<String> left = keys(DEADQ);
        assertThat(session.call("retry?queue=" + DEADQ + "&key=" + left.get(1)).text("error"))
                .contains("QM9");
        assertThat(session.call("move?target=ABSENT&queue=" + DEADQ + "&key=" + left.get(0))
                        .status())
                .isEqualTo(404);
        assertThat(session.call("retry?queue=Q&count=1").text("error")).contains("no MQDLH");
        assertThat(browse(DEADQ)).extracting(Delivery::backoutCount).containsExactly(0, 0);

        mqsc("DEFINE QLOCAL(QM9) USAGE(XMITQ)");
        assertThat(session.call("retry?queue=" + DEADQ + "&key=" + left.get(1)).body())
                .isEqualTo("{\"done\":1}");
        assertThat(textsOn("QM9")).singleElement().asString().endsWith("far");
        assertThat(browse("OTHER")).isEmpty();
    }

    @Test
    void ofMessagesWithOneMsgIdOnlyTheChosenOneGoes() throws Exception {
        for (String text : List.of("one", "two", "six"))
            put("Q", Message.builder().text(text).msgId(new byte[] {1}).build());
        String key = keys("Q").get(1);

        assertThat(session.call("discard?queue=Q&key=" + key).status()).isEqualTo(200);
        assertThat(session.call("discard?queue=Q&key=" + key).status()).isEqualTo(404);

        assertThat(textsOn("Q")).containsExactly("one", "six");
    }

    @Test
    void aPutHasItsUsersContextAndABrowseIsPagedAndLeavesNoAccount() throws Exception {
        for (int i = 0; i < 120; i++) {
            session.call("put?queue=Q&persistent=no&priority=3&property=k%3Dv" + i % 2, "é" + i);
            session.call("browse?queue=OTHER");
        }

        assertThat(keys("Q")).hasSize(50);
        assertThat(session.call("browse?queue=Q&skip=50&selector=k%3D'v1'").body())
                .contains("\"more\":false", "é101", "é119", "\"priority\":3", "\"user\":\"admin\"")
                .doesNotContain("é99", "é118");
        assertThat(admin.command("DISPLAY ACCOUNT(*)").text()
                        + admin.command("DISPLAY ADVICE(*)").text())
                .doesNotContain("waybill console", "RULE");
    }

    @Test
    void thousandsOfQueuesAreEachListedOnce() throws Exception {
        // Each name is also the start of others.
        List<String> names = IntStream.range(0, 4000).mapToObj(i -> "Q" + i).toList();
        session.call(
                "mqsc",
                String.join(
                        "\n",
                        names.stream()
                                .map(name -> "DEFINE QLOCAL(" + name + ")")
                                .toList()));
        try (QueueManager filler = connect("Filler")) {
            Message message =
                    Message.builder().persistence(Persistence.NOT_PERSISTENT).build();
            for (String name : names) {
                var _ = filler.put1(name, message, Mqi.MQPMO_ASYNC_RESPONSE);
            }
        }

        List<String> listed = List.of(
                session.call("queues").body().replaceAll(",\"QMGR\",\\d+,", "=").split("\\[\"", -1));

        assertThat(listed.stream().filter(row -> row.matches("Q\\d+\"=1,.*")).distinct())
                .hasSize(4000);
        assertThat(listed).anyMatch(row -> row.startsWith("Q\"=0,"));
        assertThat(session.call("mqsc", "DISPLAY QSTATUS(*) MSGAGE").text("status"))
                .isEqualTo("PROCESSED");
    }

    private List<String> keys(String queue) throws Exception {
        return session.call("browse?queue=" + queue).objects().stream()
                .map(row -> row.get("key"))
                .filter(Objects::nonNull)
                .toList();
    }
}
