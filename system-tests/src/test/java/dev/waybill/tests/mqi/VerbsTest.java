package dev.waybill.tests.mqi;

import static dev.waybill.protocol.Mqi.MQAT_JAVA;
import static dev.waybill.protocol.Mqi.MQCA_BASE_Q_NAME;
import static dev.waybill.protocol.Mqi.MQCA_Q_MGR_NAME;
import static dev.waybill.protocol.Mqi.MQCC_OK;
import static dev.waybill.protocol.Mqi.MQCC_WARNING;
import static dev.waybill.protocol.Mqi.MQCO_DELETE;
import static dev.waybill.protocol.Mqi.MQCO_DELETE_PURGE;
import static dev.waybill.protocol.Mqi.MQCO_REMOVE_SUB;
import static dev.waybill.protocol.Mqi.MQGMO_ACCEPT_TRUNCATED_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQGMO_LOCK;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_PROPERTIES_IN_HANDLE;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_UNLOCK;
import static dev.waybill.protocol.Mqi.MQIA_CODED_CHAR_SET_ID;
import static dev.waybill.protocol.Mqi.MQIA_CURRENT_Q_DEPTH;
import static dev.waybill.protocol.Mqi.MQIA_DEFINITION_TYPE;
import static dev.waybill.protocol.Mqi.MQIA_INHIBIT_GET;
import static dev.waybill.protocol.Mqi.MQIA_INHIBIT_PUT;
import static dev.waybill.protocol.Mqi.MQIA_MAX_Q_DEPTH;
import static dev.waybill.protocol.Mqi.MQIA_OPEN_INPUT_COUNT;
import static dev.waybill.protocol.Mqi.MQIA_Q_TYPE;
import static dev.waybill.protocol.Mqi.MQIA_SHAREABILITY;
import static dev.waybill.protocol.Mqi.MQMF_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMO_NONE;
import static dev.waybill.protocol.Mqi.MQMT_REQUEST;
import static dev.waybill.protocol.Mqi.MQOO_BIND_NOT_FIXED;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_RESOLVE_LOCAL_Q;
import static dev.waybill.protocol.Mqi.MQOO_SAVE_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET;
import static dev.waybill.protocol.Mqi.MQPER_NOT_PERSISTENT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQPMO_NEW_CORREL_ID;
import static dev.waybill.protocol.Mqi.MQPMO_NOT_OWN_SUBS;
import static dev.waybill.protocol.Mqi.MQPMO_NO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_PASS_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_RETAIN;
import static dev.waybill.protocol.Mqi.MQPMO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_WARN_IF_NO_SUBS_MATCHED;
import static dev.waybill.protocol.Mqi.MQQA_PUT_INHIBITED;
import static dev.waybill.protocol.Mqi.MQQA_SHAREABLE;
import static dev.waybill.protocol.Mqi.MQQDT_PREDEFINED;
import static dev.waybill.protocol.Mqi.MQQT_ALIAS;
import static dev.waybill.protocol.Mqi.MQRO_COA;
import static dev.waybill.protocol.Mqi.MQRO_COD_WITH_DATA;
import static dev.waybill.protocol.Mqi.MQRO_EXPIRATION;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;
import static dev.waybill.protocol.Mqi.MQSO_MANAGED;
import static dev.waybill.protocol.Mqi.MQSO_PUBLICATIONS_ON_REQUEST;
import static dev.waybill.protocol.Mqi.MQSO_RESUME;
import static dev.waybill.protocol.Mqi.MQSO_WILDCARD_TOPIC;
import static dev.waybill.protocol.Mqi.MQSR_ACTION_PUBLICATION;
import static dev.waybill.protocol.Mqi.MQSTAT_TYPE_ASYNC_ERROR;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.mqi.Got;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hmsg;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.client.mqi.MQSD;
import dev.waybill.client.mqi.MQSTS;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Reason;
import dev.waybill.tests.Eventually;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class VerbsTest extends MqiFixture {
    @Test
    void theDescriptorComesBackInItsOwnUnitsWithContext() throws Exception {
        MQMD sent = textMd();
        sent.format = "MQSTR   ";
        sent.expiry = 36_000;
        sent.priority = 12;
        sent.msgType = MQMT_REQUEST;
        sent.replyToQ = "REPLIES";
        sent.userIdentifier = "impostor";
        assertThat(put(queue, sent, MQPMO_NEW_CORREL_ID | MQPMO_SYNC_RESPONSE, "tea"))
                .isEqualTo(Reason.PRIORITY_EXCEEDS_MAXIMUM);
        get(MQGMO_SYNCPOINT);
        hconn.back();
        MQMD md = new MQMD();
        assertThat(text(queue.get(md, new MQGMO()))).isEqualTo("tea");
        assertThat(md.expiry).isBetween(30_000, 36_000);
        assertThat(md.msgId).isEqualTo(sent.msgId).startsWith("AMQ QM1".getBytes(UTF_8));
        assertThat(md.correlId).isEqualTo(sent.correlId).isNotEqualTo(new byte[24]);
        assertThat(List.of(md.format, md.replyToQ, md.replyToQMgr, md.userIdentifier, md.putApplName))
                .containsExactly("MQSTR", "REPLIES", "QM1", "admin", "shop");
        assertThat(List.of(md.backoutCount, md.priority, md.persistence, md.codedCharSetId, md.putApplType))
                .containsExactly(1, 12, 1, 1208, MQAT_JAVA);
        assertThat(md.putDate + " " + md.putTime).matches("2\\d{7} \\d{8}");
    }

    @Test
    void badFieldsAndOptionsAreRefusedAndIdleOnesAccepted() throws Exception {
        Map<Integer, Consumer<MQMD>> mistakes = Map.of(
                2013,
                md -> md.expiry = 0,
                2047,
                md -> md.persistence = 7,
                2026,
                md -> md.format = "TOO.LONG!",
                2029,
                md -> md.msgType = 0,
                2249,
                md -> md.msgFlags = 64,
                2027,
                md -> md.report = MQRO_COA);
        mistakes.forEach((reason, mistake) -> {
            MQMD md = textMd();
            mistake.accept(md);
            fails(reason, () -> put(queue, md, 0, "x"));
        });
        fails(2046, () -> put(queue, textMd(), MQPMO_WARN_IF_NO_SUBS_MATCHED, "x"));
        fails(2046, () -> get(MQGMO_BROWSE_FIRST | MQGMO_SYNCPOINT));
        fails(2090, () -> queue.get(new MQMD(), new MQGMO(0, -2)));
        fails(2460, () -> get(MQGMO_PROPERTIES_IN_HANDLE));
        Hobj output = hconn.open(
                new MQOD(name + "  "),
                MQOO_OUTPUT | MQOO_BIND_NOT_FIXED | MQOO_RESOLVE_LOCAL_Q | MQOO_FAIL_IF_QUIESCING);
        put(output, textMd(), MQPMO_FAIL_IF_QUIESCING | MQPMO_NO_SYNCPOINT, "only");
        fails(2037, () -> output.get(new MQMD(), new MQGMO(), new byte[1]));
        output.close();
        fails(2019, () -> put(output, textMd(), 0, "x"));
        assertThat(drain(queue, MQGMO_FAIL_IF_QUIESCING)).containsExactly("only");
    }

    @Test
    void aGetMatchesOnTheIdsInItsDescriptorAndWaitsOnlyIfAsked() throws Exception {
        put("a");
        MQMD md = put("b");
        put("c");
        MQGMO gmo = new MQGMO();
        gmo.waitInterval = MQWI_UNLIMITED;
        assertThat(text(queue.get(md, gmo))).isEqualTo("b");
        fails(2033, () -> queue.get(md, gmo));
        gmo.matchOptions = MQMO_NONE;
        assertThat(text(queue.get(md, gmo))).isEqualTo("a");
        MQMD wanted = new MQMD();
        wanted.correlId = new byte[] {7};
        Future<Got> reply = threads.submit(() -> queue.get(wanted, new MQGMO(0, MQWI_UNLIMITED)));
        Eventually.holds(() -> server.status(name, "WAITERS") == 1);
        try (Hconn other = Hconn.conn(server.url())) {
            MQMD answer = textMd();
            answer.correlId = new byte[] {7};
            other.put1(new MQOD(name), answer, new MQPMO(MQPMO_SYNCPOINT), "d".getBytes(UTF_8));
            other.disc();
        }
        assertThat(text(reply.get())).isEqualTo("d");
    }

    @Test
    void aShortBufferLeavesTheMessageAndTheCursorUnlessTruncationIsAccepted() throws Exception {
        put("ab");
        put("0123456789");
        byte[] buffer = new byte[4];
        queue.get(new MQMD(), new MQGMO(MQGMO_BROWSE_FIRST), buffer);
        Got cut = queue.get(new MQMD(), new MQGMO(MQGMO_BROWSE_NEXT), buffer);
        assertThat(List.of(cut.reason().code(), cut.compCode(), cut.dataLength()))
                .containsExactly(2080, MQCC_WARNING, 10);
        assertThat(buffer).asString().isEqualTo("0123");
        assertThat(get(MQGMO_MSG_UNDER_CURSOR)).isEqualTo("ab");
        assertThat(get(MQGMO_BROWSE_NEXT)).isEqualTo("0123456789");
        assertThat(queue.get(new MQMD(), new MQGMO(), buffer).reason().code()).isEqualTo(2080);
        assertThat(depth()).isEqualTo(1);
        assertThat(queue.get(new MQMD(), new MQGMO(MQGMO_ACCEPT_TRUNCATED_MSG), buffer)
                        .reason()
                        .code())
                .isEqualTo(2079);
        assertThat(depth()).isZero();
    }

    @Test
    void theQueueManagerCutsAMessageShortForTheRestOfTheClient() throws Exception {
        put("0123456789");
        try (QueueManager client = server.connect()) {
            QueueHandle handle = client.open(name, MQOO_INPUT_SHARED);
            assertThat(handle.get(GetOptions.DEFAULT.intoBufferOf(3)).warning()).isEqualTo(Reason.TRUNCATED_MSG_FAILED);
            Delivery cut = handle.get(GetOptions.of(MQGMO_ACCEPT_TRUNCATED_MSG).intoBufferOf(3));
            assertThat(List.of(cut.message().text(), cut.dataLength(), cut.warning()))
                    .containsExactly("012", 10, Reason.TRUNCATED_MSG_ACCEPTED);
        }
        assertThat(depth()).isZero();
    }

    @Test
    void aLockHidesAMessageFromOtherHandles() throws Exception {
        put("a");
        put("b");
        Hobj other = hconn.open(new MQOD(name), MQOO_BROWSE);
        assertThat(get(MQGMO_BROWSE_FIRST | MQGMO_LOCK)).isEqualTo("a");
        assertThat(text(other.get(new MQMD(), new MQGMO(MQGMO_BROWSE_FIRST)))).isEqualTo("b");
        assertThat(queue.get(new MQMD(), new MQGMO(MQGMO_MSG_UNDER_CURSOR), new byte[1])
                        .reason())
                .isEqualTo(Reason.NONE);
        fails(2034, () -> get(MQGMO_BROWSE_MSG_UNDER_CURSOR));
        assertThat(get(MQGMO_BROWSE_NEXT | MQGMO_LOCK)).isEqualTo("b");
        assertThat(queue.get(new MQMD(), new MQGMO(MQGMO_UNLOCK)).reason()).isEqualTo(Reason.NONE);
        assertThat(queue.get(new MQMD(), new MQGMO(MQGMO_UNLOCK)).reason()).isEqualTo(Reason.NO_MSG_LOCKED);
    }

    @Test
    void contextIsSetSavedAndPassedOn() throws Exception {
        MQMD md = textMd();
        md.userIdentifier = "alice";
        md.putApplName = "till";
        md.putDate = "19991231";
        md.putTime = "23595998";
        fails(2095, () -> put(queue, md, MQPMO_SET_ALL_CONTEXT, "x"));
        hconn.put1(new MQOD(name), md, new MQPMO(MQPMO_SET_ALL_CONTEXT), new byte[1]);
        Hobj input = hconn.open(new MQOD(name), MQOO_INPUT_SHARED | MQOO_SAVE_ALL_CONTEXT);
        Hobj onward = define(".ON", ALL_WAYS | MQOO_PASS_ALL_CONTEXT);
        MQPMO pass = new MQPMO(MQPMO_PASS_ALL_CONTEXT);
        fails(2097, () -> onward.put(textMd(), pass, new byte[1]));
        pass.context = input;
        fails(2098, () -> onward.put(textMd(), pass, new byte[1]));
        input.get(new MQMD(), new MQGMO());
        onward.put(textMd(), pass, new byte[1]);
        pass.options = MQPMO_PASS_IDENTITY_CONTEXT;
        onward.put(textMd(), pass, new byte[1]);
        MQMD all = new MQMD();
        onward.get(all, new MQGMO());
        assertThat(List.of(all.userIdentifier, all.putApplName, all.putDate, all.putTime))
                .containsExactly("alice", "till", "19991231", "23595998");
        MQMD identity = new MQMD();
        onward.get(identity, new MQGMO());
        assertThat(List.of(identity.userIdentifier, identity.putApplName)).containsExactly("alice", "shop");
    }

    @Test
    void attributesAreInquiredAndSetThroughAnAlias() throws Exception {
        server.mqsc("DEFINE QALIAS(A" + name + ") TARGET(" + name + ") DEFPRTY(3)");
        Hobj alias = hconn.open(new MQOD("A" + name), ALL_WAYS | MQOO_SET);
        put(alias, textMd(), 0, "x");
        assertThat(alias.inq(MQIA_Q_TYPE, MQCA_BASE_Q_NAME, MQIA_CURRENT_Q_DEPTH)
                        .values())
                .containsExactly(MQQT_ALIAS, name, -1);
        assertThat(queue.inq(MQIA_CURRENT_Q_DEPTH, MQIA_DEFINITION_TYPE, MQIA_SHAREABILITY, MQIA_OPEN_INPUT_COUNT)
                        .values())
                .containsExactly(1, MQQDT_PREDEFINED, MQQA_SHAREABLE, 2);
        alias.set(Map.of(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED));
        fails(2051, () -> put(alias, textMd(), 0, "y"));
        fails(2020, () -> alias.set(Map.of(MQIA_INHIBIT_GET, 5)));
        fails(2067, () -> alias.set(Map.of(MQIA_MAX_Q_DEPTH, 5)));
        fails(2040, () -> queue.set(Map.of(MQIA_INHIBIT_GET, 1)));
        MQMD md = new MQMD();
        alias.get(md, new MQGMO(), new byte[1]);
        assertThat(md.priority).isEqualTo(3);
        assertThat(hconn.open(MQOD.queueManager(), MQOO_INQUIRE)
                        .inq(MQCA_Q_MGR_NAME, MQIA_CODED_CHAR_SET_ID)
                        .values())
                .containsExactly("QM1", 1208);
    }

    @Test
    void aModelMakesTemporaryAndPermanentQueues() throws Exception {
        server.mqsc("DEFINE QMODEL(TEMP) DEFTYPE(TEMPDYN)");
        server.mqsc("DEFINE QMODEL(PERM) DEFTYPE(PERMDYN)");
        MQOD temporary = new MQOD("TEMP");
        try (Hobj replies = hconn.open(temporary, ALL_WAYS)) {
            assertThat(temporary.objectName).startsWith("AMQ.");
            hconn.put1(new MQOD(temporary.objectName), textMd(), new MQPMO(), new byte[3]);
            assertThat(replies.get(new MQMD(), new MQGMO(), new byte[9]).dataLength())
                    .isEqualTo(3);
        }
        fails(2085, () -> hconn.open(temporary, MQOO_INQUIRE));
        MQOD permanent = new MQOD("PERM");
        permanent.dynamicQName = "KEPT.*";
        Hobj kept = hconn.open(permanent, ALL_WAYS);
        assertThat(permanent.objectName).startsWith("KEPT.");
        put(kept, textMd(), 0, "x");
        assertThat(text(kept.get(new MQMD(), new MQGMO(MQGMO_BROWSE_FIRST)))).isEqualTo("x");
        fails(2055, () -> kept.close(MQCO_DELETE));
        kept.close(MQCO_DELETE_PURGE);
        fails(2085, () -> hconn.open(permanent, MQOO_INQUIRE));
    }

    @Test
    void reportsReachTheReplyQueue() throws Exception {
        Hobj replies = define(".REPLY", ALL_WAYS);
        MQMD sent = textMd();
        sent.report = MQRO_COA | MQRO_COD_WITH_DATA;
        sent.replyToQ = name + ".REPLY";
        put(queue, sent, 0, "tea");
        get(0);
        MQMD expiring = textMd();
        expiring.report = MQRO_EXPIRATION;
        expiring.expiry = 1;
        expiring.replyToQ = sent.replyToQ;
        List<String> reports = new ArrayList<>();
        for (MQMD original : List.of(sent, sent, expiring)) {
            if (original.expiry == 1) put(queue, expiring, 0, "milk");
            MQMD report = new MQMD();
            report.correlId = original.msgId;
            String data = text(replies.get(report, new MQGMO(0, MQWI_UNLIMITED)));
            reports.add(report.msgType + " " + report.feedback + " " + data);
        }
        assertThat(reports).containsExactly("4 259 ", "4 260 tea", "4 258 ");
    }

    @Test
    void asynchronousPutsAreCountedByStat() throws Exception {
        alter("MAXDEPTH(3)");
        put(queue, textMd(), MQPMO_ASYNC_RESPONSE | MQPMO_SYNCPOINT, "x");
        hconn.cmit();
        for (int i = 0; i < 4; i++) put(queue, textMd(), MQPMO_ASYNC_RESPONSE, "x");
        MQSTS status = hconn.stat(MQSTAT_TYPE_ASYNC_ERROR);
        assertThat(List.of(status.putSuccessCount(), status.putFailureCount(), status.reason(), status.objectName()))
                .containsExactly(3, 2, Reason.Q_FULL, name);
        assertThat(hconn.stat(MQSTAT_TYPE_ASYNC_ERROR).compCode()).isEqualTo(MQCC_OK);
    }

    @Test
    void subscriptionsAreManagedProvidedAndDurable() throws Exception {
        Hobj topic = hconn.open(MQOD.topic("prices/tea"), MQOO_OUTPUT);
        Hobj managed = hconn.sub(new MQSD("prices/#", MQSO_CREATE | MQSO_MANAGED | MQSO_WILDCARD_TOPIC), null);
        MQSD lasting = new MQSD("prices/+", MQSO_CREATE | MQSO_RESUME | MQSO_DURABLE);
        lasting.subName = "LEDGER";
        hconn.sub(lasting, queue).close();
        put(topic, textMd(), 0, "3");
        put(topic, textMd(), MQPMO_NOT_OWN_SUBS, "4");
        fails(2417, () -> put(topic, flagged(MQMF_MSG_IN_GROUP), 0, "x"));
        fails(2443, () -> put(topic, flagged(MQMF_SEGMENT), 0, "x"));
        MQGMO gmo = new MQGMO(0, MQWI_UNLIMITED);
        gmo.msgHandle = new Hmsg();
        assertThat(text(managed.get(new MQMD(), gmo, new byte[1]))).isEqualTo("3");
        assertThat(gmo.msgHandle.inqmp("MQTopicString")).isEqualTo("prices/tea");
        assertThat(drain(managed, 0)).isEmpty();
        hconn.sub(lasting, queue).close(MQCO_REMOVE_SUB);
        put(topic, textMd(), 0, "5");
        assertThat(drain(queue, 0)).containsExactly("3", "4");
    }

    @Test
    void retainedPublicationsComeOnRequest() throws Exception {
        Hobj subscription =
                hconn.sub(new MQSD("rates/#", MQSO_CREATE | MQSO_MANAGED | MQSO_PUBLICATIONS_ON_REQUEST), null);
        fails(2437, () -> subscription.subrq(MQSR_ACTION_PUBLICATION));
        for (String rate : List.of("eur1", "eur2", "usd1"))
            hconn.put1(
                    MQOD.topic("rates/" + rate.substring(0, 3)),
                    textMd(),
                    new MQPMO(MQPMO_RETAIN),
                    rate.getBytes(UTF_8));
        assertThat(drain(subscription, 0)).isEmpty();
        assertThat(subscription.subrq(MQSR_ACTION_PUBLICATION)).isEqualTo(2);
        assertThat(drain(subscription, 0)).containsExactlyInAnyOrder("eur2", "usd1");
    }

    @Test
    void messagesThatShareAMsgIdAreToldApart() throws Exception {
        MQMD reused = textMd();
        reused.persistence = MQPER_NOT_PERSISTENT;
        for (byte i = 1; i <= 20; i++) {
            reused.correlId = new byte[] {i};
            queue.put(reused, new MQPMO(MQPMO_ASYNC_RESPONSE | MQPMO_SYNCPOINT), new byte[] {i});
        }
        hconn.cmit();
        for (byte i = 20; i >= 1; i--) {
            MQMD md = new MQMD();
            md.correlId = new byte[] {i};
            assertThat(queue.get(md, new MQGMO(), new byte[1]).data()).containsExactly(i);
        }
    }

    @Test
    void aProgramSetsItsQueuesTriggerAgain() throws Exception {
        Hobj own = hconn.open(new MQOD(name), MQOO_SET | MQOO_INQUIRE);
        assertThat(own.inq(24, 28).values()).containsExactly(0, 1);
        own.set(Map.of(24, 1, 26, 4, 28, 3, 29, 10));
        assertThat(own.inq(24, 26, 28, 29).values()).containsExactly(1, 4, 3, 10);
        fails(2067, () -> own.set(Map.of(29, 0)));
    }
}
