package dev.waybill.tests.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.LocalQueueManager;
import jakarta.jms.JMSContext;
import jakarta.jms.TemporaryQueue;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChannelsTest extends NetworkFixture {
    private static final String DEAD = "SYSTEM.DEAD.LETTER.QUEUE";

    private LocalQueueManager a;
    private LocalQueueManager b;

    @BeforeEach
    void connect() throws Exception {
        a = start("A");
        b = start("B");
        mqsc(
                b.url(),
                "DEF QL(APP.Q)",
                "DEF CHL(A.B) CHLTYPE(RCVR) MRRTY(2) MRTMR(20)",
                "DEF QL(A) USAGE(XMITQ)",
                "DEF CHL(B.A) CHLTYPE(SDR) XMITQ(A)" + conname(a.port()) + SIGN_IN);
        mqsc(
                a.url(),
                "DEF QL(B) USAGE(XMITQ) MAXMSGL(104857600)",
                "DEF QR(OUT) RNAME(APP.Q) RQMNAME(B)",
                "DEF CHL(A.B) CHLTYPE(SDR) XMITQ(B)" + conname(b.port()) + SIGN_IN,
                "DEF CHL(B.A) CHLTYPE(RCVR)",
                "DEF QL(APP.REPLY)");
    }

    @Test
    void aMessageKeepsItsFieldsAndItsReportsComeFromTheFarEnd() throws Exception {
        a.mqsc("PING CHL(A.B)");
        a.mqsc("START CHL(A.B)");
        b.mqsc("START CHL(B.A)");
        put(
                a,
                "OUT",
                Message.builder()
                        .priority(7)
                        .lifetimeMillis(600_000)
                        .report(Mqi.MQRO_COA | Mqi.MQRO_COD)
                        .set(Field.REPLY_TO_Q, "APP.REPLY")
                        .property("k", 5)
                        .text("hello")
                        .build());

        Message arrival = get(a, "APP.REPLY");
        assertThat(arrival.get(Field.FEEDBACK)).isEqualTo(Mqi.MQFB_COA);
        assertThat(arrival.get(Field.PUT_APPL_NAME)).isEqualTo("B");
        Message got = get(b, "APP.Q");
        assertThat(List.of(
                        got.text(),
                        got.priority(),
                        got.property("k"),
                        got.get(Field.REPLY_TO_Q_MGR),
                        got.get(Field.USER_IDENTIFIER),
                        got.isPersistent()))
                .isEqualTo(List.of("hello", 7, 5, "A", "admin", true));
        assertThat(got.lifetimeMillis()).isBetween(1L, 600_000L);
        assertThat(got.get(Field.XMIT_ID)).isNull();
        assertThat(get(a, "APP.REPLY").get(Field.FEEDBACK)).isEqualTo(Mqi.MQFB_COD);
        assertThat(a.status("APP.REPLY", "CURDEPTH")).isZero();
        assertThat(a.mqsc("DIS CHS(A.B) ALL"))
                .contains("STATUS(RUNNING)", "RQMNAME(B)", "MSGS(1)", "CURSEQNO(1)", "XMITQ(B)");
        assertThat(b.mqsc("DIS CHS(A.B) ALL")).contains("CHLTYPE(RCVR)", "MCAUSER(link)");
        assertThat(waybill(a.url(), "", "splat", "A.B", "--json")).contains("\"pattern\":\"sender\"");
        assertThat(waybill(b.url(), "", "splat", "A.B", "--json")).contains("\"pattern\":\"receiver\"");
    }

    @Test
    void aJmsReplyFindsItsTemporaryQueue() throws Exception {
        mqsc(
                a.url(),
                "SET AUTHREC PROFILE('**') OBJTYPE(QUEUE) PRINCIPAL('link') AUTHADD(PUT, SETALL)",
                "START CHL(A.B)");
        b.mqsc("START CHL(B.A)");
        try (JMSContext near = new WaybillConnectionFactory(a.url()).createContext();
                JMSContext far = new WaybillConnectionFactory(b.url()).createContext()) {
            TemporaryQueue replies = near.createTemporaryQueue();
            near.createProducer().setJMSReplyTo(replies).send(near.createQueue("queue://B/APP.Q"), "ping");
            far.createProducer()
                    .send(
                            far.createConsumer(far.createQueue("APP.Q"))
                                    .receive(60_000)
                                    .getJMSReplyTo(),
                            "pong");
            assertThat(near.createConsumer(replies).receiveBody(String.class, 60_000))
                    .isEqualTo("pong");
        }
    }

    @Test
    void eachFaultInARouteHasItsReason() throws Exception {
        mqsc(
                a.url(),
                "DEF QR(R1) RNAME(X) RQMNAME(NOWHERE)",
                "DEF QR(R2) RNAME(X) RQMNAME(B) XMITQ(MISSING)",
                "DEF QR(R3) RNAME(X) RQMNAME(B) XMITQ(APP.REPLY)",
                "DEF QR(R4) RNAME(X) RQMNAME(B) XMITQ(OUT)",
                "DEF QR(BEE) RQMNAME(B)",
                "DEF QR(R5) RNAME(R5)",
                "DEF QR(R6) LIKE(OUT) PUT(DISABLED)",
                "DEF QA(VIA) TARGET(OUT) DEFPSIST(NO)");
        Map.of(
                        "R1",
                        "2087",
                        "R2",
                        "2196",
                        "R3",
                        "2092",
                        "R4",
                        "2091",
                        "BEE",
                        "2184",
                        "R5",
                        "2087",
                        "R6",
                        "2051",
                        "X@NOWHERE",
                        "2087")
                .forEach((queue, reason) -> assertThat(waybill(a.url(), "x\n", "put", queue))
                        .as(queue)
                        .contains(reason));
        assertThat(waybill(a.url(), "", "get", "OUT")).contains("2045");

        mqsc(a.url(), "ALTER QMGR DEFXMITQ(B)", "START CHL(A.B)");
        b.mqsc("DEF QR(NOWHERE) RQMNAME(B)");

        for (String address : List.of("APP.Q@BEE", "VIA", "APP.Q@NOWHERE")) {
            put(a, address, Message.ofText(address));
            Message got = get(b, "APP.Q");
            assertThat(got.text()).isEqualTo(address);
            assertThat(got.isPersistent()).isEqualTo(!address.equals("VIA"));
        }
    }

    @Test
    void whatCannotBeDeliveredIsDeadLetteredWithItsReason() throws Exception {
        mqsc(
                b.url(),
                "DEF QL(APP.FULL) MAXDEPTH(0)",
                "DEF QL(PRIVATE)",
                "ALTER CHL(A.B) CHLTYPE(RCVR) MAXMSGL(1000)",
                "START CHL(B.A)");
        a.mqsc("START CHL(A.B)");
        for (var refusal :
                Map.of("APP.MISSING", 2085, "APP.FULL", 2053, "PRIVATE", 2035).entrySet()) {
            put(
                    a,
                    refusal.getKey() + "@B",
                    Message.builder()
                            .report(Mqi.MQRO_EXCEPTION)
                            .set(Field.REPLY_TO_Q, "APP.REPLY")
                            .text("x")
                            .build());
            DeadLetterHeader header = DeadLetterHeader.read(get(b, DEAD));
            assertThat(List.of(header.reason(), header.destQName(), header.destQMgrName()))
                    .isEqualTo(List.of(refusal.getValue(), refusal.getKey(), "B"));
            assertThat(get(a, "APP.REPLY").get(Field.FEEDBACK)).isEqualTo(refusal.getValue());
        }
        put(a, "OUT", Message.builder().body(new byte[1001]).build());
        assertThat(DeadLetterHeader.read(get(a, DEAD)).reason()).isEqualTo(2218);
        mqsc(b.url(), "ALTER CHL(A.B) CHLTYPE(RCVR) MAXMSGL(0)", "ALTER QMGR MAXMSGL(32768)");
        mqsc(a.url(), "STOP CHL(A.B)", "START CHL(A.B)");
        put(a, "OUT", Message.builder().body(new byte[40_000]).build());
        assertThat(DeadLetterHeader.read(get(a, DEAD)).reason()).isEqualTo(2218);
        put(a, "B", Message.ofText("no destination"));
        assertThat(DeadLetterHeader.read(get(a, DEAD)).reason()).isEqualTo(2260);
    }

    @Test
    void withNoDeadLetterQueueTheMessageWaitsAndSoDoThoseBehindIt() throws Exception {
        b.mqsc("ALTER CHL(A.B) CHLTYPE(RCVR) USEDLQ(NO)");
        for (String queue : List.of("APP.Q", "APP.LATE", "APP.Q")) put(a, queue + "@B", Message.ofText(queue));
        a.mqsc("START CHL(A.B)");
        awaitShown(a, "DIS CHS(A.B)", "USEDLQ(NO)");
        assertThat(b.status("APP.Q", "CURDEPTH")).isOne();

        b.mqsc("DEF QL(APP.LATE)");
        assertThat(get(b, "APP.LATE").text()).isEqualTo("APP.LATE");
        Eventually.holds(() -> a.status("B", "CURDEPTH") == 0 && b.status("APP.Q", "CURDEPTH") == 2);
    }

    @Test
    void aRoutingLoopEndsOnADeadLetterQueue() throws Exception {
        for (var end : Map.of(a, "B", b, "A").entrySet())
            mqsc(
                    end.getKey().url(),
                    "DEF QR(APP.LOOP) RNAME(APP.LOOP) RQMNAME(" + end.getValue() + ")",
                    "START CHL(" + (end.getValue().equals("B") ? "A.B" : "B.A") + ")");
        put(a, "APP.LOOP", Message.ofText("x"));
        assertThat(DeadLetterHeader.read(get(b, DEAD)).reason()).isEqualTo(2087);
    }

    @Test
    void aChannelResumesAfterARestartAndAfterIdlingButNotAfterAStop() throws Exception {
        mqsc(a.url(), "ALTER CHL(A.B) CHLTYPE(SDR) DISCINT(1)", "RESET CHL(A.B) SEQNUM(500)", "START CHL(A.B)");
        awaitShown(a, "DIS CHS(A.B)", "RUNNING");
        awaitShown(a, "DIS CHS(A.B)", "AMQ8420");
        put(a, "OUT", Message.ofText("1"));
        assertThat(get(b, "APP.Q").text()).isEqualTo("1");
        awaitShown(a, "DIS CHS(A.B) ALL", "CURSEQNO(500)");

        b.close();
        put(a, "OUT", Message.ofText("2"));
        awaitShown(a, "DIS CHS(A.B)", "2538");
        a.restart();
        b.resume();
        assertThat(get(b, "APP.Q").text()).isEqualTo("2");

        mqsc(a.url(), "STOP CHL(A.B)", "START CHL(A.B)");
        put(a, "OUT", Message.ofText("3"));
        assertThat(get(b, "APP.Q").text()).isEqualTo("3");
        a.mqsc("STOP CHL(A.B)");
        a.restart();
        assertThat(a.mqsc("DIS CHS(A.B)")).contains("STATUS(STOPPED)");
    }

    @Test
    void aTriggerStartsItAndALongMessagePasses() throws Exception {
        a.mqsc("ALTER QL(B) TRIGGER TRIGDATA(A.B) INITQ(SYSTEM.CHANNEL.INITQ)");
        b.mqsc("ALTER QL(APP.Q) MAXMSGL(104857600)");
        byte[] body = new byte[20_000_000];
        new Random(1).nextBytes(body);
        put(a, "OUT", Message.builder().body(body).build());
        assertThat(get(b, "APP.Q").body()).isEqualTo(body);
    }

    @Test
    void aRequesterFetchesFromAServerAndHasASenderCallBack() throws Exception {
        mqsc(
                a.url(),
                "DEF CHL(PULL) CHLTYPE(SVR) XMITQ(B)",
                "SET AUTHREC PROFILE(B) OBJTYPE(QUEUE) PRINCIPAL('link') AUTHADD(GET)");
        mqsc(b.url(), "DEF CHL(PULL) CHLTYPE(RQSTR)" + conname(a.port()) + SIGN_IN, "START CHL(PULL)");
        put(a, "SYSTEM.ADMIN.COMMAND.QUEUE@B", Message.ofText("DELETE QL(APP.Q)"));
        put(a, "OUT", Message.ofText("1"));
        assertThat(get(b, "APP.Q").text()).isEqualTo("1");
        assertThat(DeadLetterHeader.read(get(b, DEAD)).reason()).isEqualTo(2035);

        mqsc(
                b.url(),
                "STOP CHL(PULL)",
                "DELETE CHL(A.B)",
                "DEF CHL(A.B) CHLTYPE(RQSTR)" + conname(a.port()) + SIGN_IN,
                "START CHL(A.B)");
        awaitShown(a, "DIS CHS(A.B)", "RUNNING");
        put(a, "OUT", Message.ofText("2"));
        assertThat(get(b, "APP.Q").text()).isEqualTo("2");
    }

    @Test
    void aReportGoesNowhereThatTheChannelMayNotPut() throws Exception {
        mqsc(b.url(), "DEF QL(PRIVATE)", "DEF QR(PRIVATE.OUT) RNAME(APP.REPLY) RQMNAME(A)");
        a.mqsc("START CHL(A.B)");
        for (String replyTo : List.of("PRIVATE", "PRIVATE.OUT")) {
            put(
                    a,
                    "OUT",
                    Message.builder()
                            .report(Mqi.MQRO_EXCEPTION_WITH_FULL_DATA | Mqi.MQRO_COA | Mqi.MQRO_COD)
                            .set(Field.REPLY_TO_Q, replyTo)
                            .set(Field.REPLY_TO_Q_MGR, "B")
                            .text("x")
                            .build());
            Message dead = get(b, DEAD);
            assertThat(List.of(DeadLetterHeader.read(dead).reason(), dead.report()))
                    .containsExactly(2035, 0);
        }
        assertThat(b.status("PRIVATE", "CURDEPTH") + b.status("A", "CURDEPTH")).isZero();
    }

    @Test
    void aHandleGainsNoAuthorityWhenItsRouteChanges() throws Exception {
        mqsc(
                a.url(),
                "DEF QL(PRIVATE)",
                "DEF QR(FAR) RQMNAME(B)",
                "SET AUTHREC PROFILE(FAR) OBJTYPE(QUEUE) PRINCIPAL('link') AUTHADD(PUT)");
        try (QueueManager app = QueueManager.connect("waybill://link:a%20long%20password@127.0.0.1:" + a.port())) {
            var handle = app.open("PRIVATE@FAR", Mqi.MQOO_OUTPUT);
            handle.put(Message.ofText("x"), 0);
            a.mqsc("ALTER QR(FAR) RQMNAME(A) FORCE");
            assertThatThrownBy(() -> handle.put(Message.ofText("x"), 0)).hasMessageStartingWith("2035");
        }
    }

    @Test
    void aPingTriesEachAddress() throws Exception {
        a.mqsc("ALTER CHL(A.B) CHLTYPE(SDR) CONNAME('127.0.0.1(%d),127.0.0.1(%d)')".formatted(a.port(), b.port()));
        assertThat(a.mqsc("PING CHL(A.B)")).contains("AMQ8020");
    }

    @Test
    void theReceiverDecidesWhoMaySend() throws Exception {
        try (QueueManager admin = a.connect()) {
            b.mqsc("SET CHLAUTH(A.B) TYPE(QMGRMAP) QMNAME(A) USERSRC(NOACCESS)");
            assertThat(admin.command("PING CHL(A.B)").text()).contains("2035");
            b.mqsc("SET CHLAUTH(A.B) TYPE(QMGRMAP) QMNAME(A) ACTION(REMOVE)");
            b.mqsc("STOP CHL(A.B)");
            assertThat(admin.command("PING CHL(A.B)").text()).contains("2537");
            b.mqsc("START CHL(A.B)");
            a.mqsc("ALTER CHL(A.B) CHLTYPE(SDR) USERID('') PASSWORD('')");
            assertThat(admin.command("PING CHL(A.B)").text()).contains("2035");
            a.mqsc("DEF CHL(SYSTEM.DEF.X) CHLTYPE(SDR) XMITQ(B)" + conname(b.port()) + SIGN_IN);
            assertThat(admin.command("PING CHL(SYSTEM.DEF.X)").text()).contains("2540");
        }
        assertThatThrownBy(() -> QueueManager.connect(b.url() + "?channel=A.B")).hasMessageStartingWith("2540");
    }

    @Test
    void aDoubtKeepsMessagesFromAnotherQueueManagerUntilItIsResolved() throws Exception {
        LocalQueueManager other = start("OTHER");
        mqsc(
                other.url(),
                "DEF QL(APP.Q)",
                "DEF CHL(A.B) CHLTYPE(RCVR)",
                "DEF QR(B) RQMNAME(OTHER)",
                "SET AUTHREC PROFILE(B) OBJTYPE(QUEUE) PRINCIPAL('link') AUTHADD(PUT, SETALL)");
        mqsc(b.url(), "ALTER QL(APP.Q) PUT(DISABLED)", "ALTER CHL(A.B) CHLTYPE(RCVR) MRTMR(600000)");
        a.mqsc("START CHL(A.B)");
        put(a, "OUT", Message.ofText("in doubt"));
        awaitShown(b, "DIS CHS(A.B)", "PAUSED");
        mqsc(
                a.url(),
                "STOP CHL(A.B) MODE(FORCE)",
                "ALTER CHL(A.B) CHLTYPE(SDR)" + conname(other.port()),
                "START CHL(A.B)");
        put(a, "OUT", Message.ofText("behind it"));
        awaitShown(a, "DIS CHS(A.B)", "may have reached B");

        a.mqsc("STOP CHL(A.B)");
        awaitShown(a, "DIS CHS(A.B)", "STOPPED");
        mqsc(a.url(), "RESOLVE CHL(A.B) ACTION(COMMIT)", "START CHL(A.B)");
        assertThat(get(other, "APP.Q").text()).isEqualTo("behind it");
    }
}
