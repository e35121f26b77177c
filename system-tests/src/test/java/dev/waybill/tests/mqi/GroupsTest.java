package dev.waybill.tests.mqi;

import static dev.waybill.protocol.Mqi.MQCO_NONE;
import static dev.waybill.protocol.Mqi.MQFMT_MD_EXTENSION;
import static dev.waybill.protocol.Mqi.MQGMO_ALL_MSGS_AVAILABLE;
import static dev.waybill.protocol.Mqi.MQGMO_ALL_SEGMENTS_AVAILABLE;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_COMPLETE_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_CONVERT;
import static dev.waybill.protocol.Mqi.MQGMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_NO_PROPERTIES;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGS_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;
import static dev.waybill.protocol.Mqi.MQMF_LAST_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_LAST_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMF_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENTATION_ALLOWED;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPER_NOT_PERSISTENT;
import static dev.waybill.protocol.Mqi.MQPMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQSEG_ALLOWED;
import static dev.waybill.protocol.Mqi.MQSS_NOT_A_SEGMENT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.mqi.Got;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.BranchId;
import dev.waybill.protocol.Reason;
import dev.waybill.tests.Eventually;
import jakarta.jms.JMSContext;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsTest extends MqiFixture {
    private static final int IN = MQMF_MSG_IN_GROUP;
    private static final int LAST = MQMF_LAST_MSG_IN_GROUP;
    private static final int WHOLE_GROUPS = MQGMO_LOGICAL_ORDER | MQGMO_ALL_MSGS_AVAILABLE;
    private static final String LONG = "0123456789".repeat(10);

    @Test
    void logicalOrderNumbersThePiecesAndHoldsThePutterToTheRules() throws Exception {
        MQMD first = flagged(IN);
        put(queue, first, MQPMO_LOGICAL_ORDER, "a");
        fails(2241, () -> put(queue, textMd(), MQPMO_LOGICAL_ORDER, "x"));
        fails(2245, () -> put(queue, flagged(IN), MQPMO_LOGICAL_ORDER | MQPMO_SYNCPOINT, "x"));
        MQMD transitory = flagged(IN);
        transitory.persistence = MQPER_NOT_PERSISTENT;
        fails(2185, () -> put(queue, transitory, MQPMO_LOGICAL_ORDER, "x"));
        fails(2253, () -> put(queue, flagged(IN | MQMF_SEGMENT), MQPMO_LOGICAL_ORDER, ""));
        put(queue, flagged(IN | MQMF_SEGMENT), MQPMO_LOGICAL_ORDER, "bb");
        fails(2242, () -> put(queue, flagged(IN), MQPMO_LOGICAL_ORDER, "x"));
        MQMD tail = flagged(IN | MQMF_LAST_SEGMENT);
        put(queue, tail, MQPMO_LOGICAL_ORDER, "b");
        assertThat(tail.groupId).isEqualTo(first.groupId).isNotEqualTo(new byte[24]);
        assertThat(List.of(tail.msgSeqNumber, tail.offset)).containsExactly(2, 2);
        assertThat(queue.close(MQCO_NONE)).isEqualTo(Reason.INCOMPLETE_GROUP);
        assertThat(depth()).isEqualTo(3);
    }

    @Test
    void oneGroupIsFinishedBeforeTheNextInABrowseAsInAGet() throws Exception {
        piece("A", 2, 0, LAST, "a2");
        piece("A", 1, 0, IN, "a1");
        piece("B", 1, 0, IN, "b1");
        put("plain");
        piece("B", 2, 2, LAST | MQMF_LAST_SEGMENT, "+");
        piece("B", 2, 0, LAST | MQMF_SEGMENT, "b2");
        assertThat(drain(queue, MQGMO_BROWSE_NEXT | MQGMO_LOGICAL_ORDER))
                .containsExactly("a1", "a2", "b1", "b2", "+", "plain");
        assertThat(get(MQGMO_BROWSE_FIRST | WHOLE_GROUPS | MQGMO_COMPLETE_MSG)).isEqualTo("a1");
        assertThat(drain(queue, MQGMO_BROWSE_NEXT | WHOLE_GROUPS | MQGMO_COMPLETE_MSG))
                .containsExactly("a2", "b1", "b2+", "plain");
        MQGMO gmo = new MQGMO(MQGMO_LOGICAL_ORDER);
        queue.get(new MQMD(), gmo);
        assertThat(gmo.groupStatus).isEqualTo(MQGS_MSG_IN_GROUP);
        fails(2245, () -> get(MQGMO_LOGICAL_ORDER | MQGMO_SYNCPOINT));
        assertThat(drain(queue, MQGMO_LOGICAL_ORDER | MQGMO_COMPLETE_MSG)).containsExactly("a2", "b1", "b2+", "plain");
    }

    @Test
    void aBackoutRestoresThePlaceInTheGroup() throws Exception {
        int putting = MQPMO_LOGICAL_ORDER | MQPMO_SYNCPOINT;
        put(queue, flagged(IN), putting, "1");
        hconn.cmit();
        put(queue, flagged(LAST), putting, "lost");
        hconn.back();
        put(queue, flagged(IN), putting, "2");
        put(queue, flagged(LAST), putting, "3");
        hconn.cmit();
        int getting = MQGMO_LOGICAL_ORDER | MQGMO_SYNCPOINT;
        assertThat(get(getting)).isEqualTo("1");
        hconn.cmit();
        assertThat(drain(queue, getting)).containsExactly("2", "3");
        hconn.back();
        assertThat(get(getting)).isEqualTo("2");
        hconn.cmit();
        XAResource xa = hconn.xaResource();
        Xid xid = BranchId.parse("1:01:02");
        xa.start(xid, XAResource.TMNOFLAGS);
        assertThat(get(getting)).isEqualTo("3");
        xa.end(xid, XAResource.TMSUCCESS);
        xa.rollback(xid);
        assertThat(get(getting)).isEqualTo("3");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 29, 40})
    void incompleteGroupsAreHiddenUntilTheirLastPieceEndsTheWait(int others) throws Exception {
        for (int i = 0; i < others; i++) piece("other" + i, 1, 0, IN, "never");
        piece("G", 1, 0, IN, "g1");
        piece("G", 3, 0, LAST, "g3");
        put("plain");
        assertThat(drain(queue, WHOLE_GROUPS)).containsExactly("plain");
        try (Hconn other = Hconn.conn(server.url())) {
            Hobj input = other.open(new MQOD(name), MQOO_INPUT_SHARED);
            long examined = server.status(name, "EXAMINED");
            Future<Got> first = threads.submit(() -> input.get(new MQMD(), new MQGMO(WHOLE_GROUPS, MQWI_UNLIMITED)));
            // It has looked at every group, so the piece comes while it waits or is about to.
            Eventually.holds(() -> server.status(name, "EXAMINED") >= examined + 2L * others + 2);
            MQMD urgent = flagged(IN);
            urgent.groupId = "G".getBytes(UTF_8);
            urgent.msgSeqNumber = 2;
            urgent.priority = 9;
            put(queue, urgent, 0, "g2");
            assertThat(text(first.get())).isEqualTo("g1");
            assertThat(drain(input, WHOLE_GROUPS)).containsExactly("g2", "g3");
        }
    }

    @Test
    void aBrowserReturnsToAGroupThatItPassedOnceThatIsComplete() throws Exception {
        piece("G", 1, 0, IN, "g1");
        put("plain");
        assertThat(drain(queue, MQGMO_BROWSE_NEXT | WHOLE_GROUPS)).containsExactly("plain");
        piece("G", 2, 0, LAST, "g2");
        assertThat(drain(queue, MQGMO_BROWSE_NEXT | WHOLE_GROUPS)).containsExactly("g1", "g2");
        assertThat(get(MQGMO_MSG_UNDER_CURSOR)).isEqualTo("g2");
    }

    @Test
    void aLongMessageIsSplitAndJoined() throws Exception {
        alter("MAXMSGL(40)");
        fails(2030, () -> put(LONG));
        put(queue, flagged(MQMF_SEGMENTATION_ALLOWED), 0, LONG);
        assertThat(drain(queue, MQGMO_BROWSE_NEXT)).extracting(String::length).containsExactly(32, 32, 32, 4);
        assertThat(queue.get(new MQMD(), new MQGMO(MQGMO_COMPLETE_MSG), new byte[99])
                        .reason())
                .isEqualTo(Reason.TRUNCATED_MSG_FAILED);
        put(define(".OTHER", MQOO_OUTPUT), textMd(), MQPMO_SYNCPOINT, "busy");
        fails(2255, () -> get(MQGMO_COMPLETE_MSG));
        fails(2255, () -> put(queue, flagged(MQMF_SEGMENTATION_ALLOWED), 0, LONG));
        assertThat(get(MQGMO_COMPLETE_MSG | MQGMO_SYNCPOINT)).isEqualTo(LONG);
        hconn.back();
        MQGMO gmo = new MQGMO(MQGMO_COMPLETE_MSG);
        assertThat(text(queue.get(new MQMD(), gmo, new byte[100]))).isEqualTo(LONG);
        assertThat(List.of(gmo.segmentStatus, gmo.segmentation)).containsExactly(MQSS_NOT_A_SEGMENT, MQSEG_ALLOWED);
        hconn.back();
        assertThat(depth()).isZero();
    }

    @Test
    void aSplitThatFailsPartWayLeavesNoSegment() throws Exception {
        alter("MAXMSGL(40) MAXDEPTH(2)");
        fails(2053, () -> put(queue, flagged(MQMF_SEGMENTATION_ALLOWED), 0, LONG));
        assertThat(depth()).isZero();
        fails(2053, () -> put(queue, flagged(MQMF_SEGMENTATION_ALLOWED), MQPMO_SYNCPOINT, LONG));
        assertThatThrownBy(hconn::cmit).hasMessageStartingWith("2003").hasMessageContaining("2053");
        assertThat(depth()).isZero();
    }

    @Test
    void anIncompleteMessageIsHiddenFromThoseWhoWantAllItsSegments() throws Exception {
        piece("M", 1, 0, MQMF_SEGMENT, "ab");
        piece("M", 1, 4, MQMF_LAST_SEGMENT, "e");
        fails(2033, () -> get(MQGMO_COMPLETE_MSG));
        fails(2033, () -> get(MQGMO_ALL_SEGMENTS_AVAILABLE | MQGMO_LOGICAL_ORDER));
        piece("M", 1, 2, MQMF_SEGMENT, "cd");
        assertThat(get(MQGMO_ALL_SEGMENTS_AVAILABLE | MQGMO_LOGICAL_ORDER)).isEqualTo("ab");
        fails(2242, () -> get(MQGMO_COMPLETE_MSG | MQGMO_LOGICAL_ORDER));
        assertThat(drain(queue, MQGMO_ALL_SEGMENTS_AVAILABLE | MQGMO_LOGICAL_ORDER))
                .containsExactly("cd", "e");
    }

    @Test
    void rivalsNeitherSplitNorLoseAGroup() throws Exception {
        alter("MAXMSGL(16)");
        int groups = 60;
        BlockingQueue<String> received = new LinkedBlockingQueue<>();
        List<Future<?>> rivals = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int options = i == 0 ? MQGMO_LOGICAL_ORDER | MQGMO_COMPLETE_MSG : WHOLE_GROUPS | MQGMO_COMPLETE_MSG;
            rivals.add(threads.submit(() -> {
                try (Hconn rival = Hconn.conn(server.url())) {
                    Hobj input = rival.open(new MQOD(name), MQOO_INPUT_SHARED);
                    for (String group = ""; !group.equals("end"); ) {
                        MQGMO gmo = new MQGMO(options, MQWI_UNLIMITED);
                        group = text(input.get(new MQMD(), gmo));
                        while (gmo.groupStatus == MQGS_MSG_IN_GROUP) group += text(input.get(new MQMD(), gmo));
                        received.add(group);
                    }
                }
                return null;
            }));
        }
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < groups; i++) {
            String part = ("<" + i + ">").repeat(10);
            put(queue, flagged(IN | MQMF_SEGMENTATION_ALLOWED), MQPMO_LOGICAL_ORDER, part);
            put(queue, flagged(LAST | MQMF_SEGMENTATION_ALLOWED), MQPMO_LOGICAL_ORDER, part);
            expected.add(part + part);
        }
        Eventually.holds(() -> received.size() >= groups);
        assertThat(received).containsExactlyInAnyOrderElementsOf(expected);
        for (int i = 0; i < rivals.size(); i++) put("end");
        for (Future<?> rival : rivals) rival.get();
        assertThat(depth()).isZero();
    }

    @Test
    void aVersionOneDescriptorCarriesThePlaceInAnExtension() throws Exception {
        piece("G", 7, 0, LAST, "g7");
        MQMD old = new MQMD();
        old.version = MQMD_VERSION_1;
        old.codedCharSetId = 37;
        byte[] data = queue.get(old, new MQGMO(MQGMO_CONVERT)).data();
        assertThat(List.of(old.format, data.length, ByteBuffer.wrap(data).getInt(56)))
                .containsExactly(MQFMT_MD_EXTENSION, 74, 7);
        fails(2248, () -> queue.put(old, new MQPMO(), Arrays.copyOf(data, 60)));
        queue.put(old, new MQPMO(), data);
        MQMD md = new MQMD();
        assertThat(text(queue.get(md, new MQGMO(MQGMO_CONVERT)))).isEqualTo("g7");
        assertThat(List.of(md.msgSeqNumber, md.msgFlags)).containsExactly(7, IN | LAST);
    }

    @Test
    void jakartaMessagingsGroupsAreTheMqis() throws Exception {
        try (JMSContext context = new WaybillConnectionFactory(server.url()).createContext()) {
            var producer = context.createProducer().setProperty("JMSXGroupID", "G");
            producer.setProperty("JMSXGroupSeq", 2)
                    .setProperty("JMS_IBM_Last_Msg_In_Group", true)
                    .send(context.createQueue(name), "two");
            producer.setProperty("JMSXGroupSeq", 1)
                    .setProperty("JMS_IBM_Last_Msg_In_Group", false)
                    .send(context.createQueue(name), "one");
        }
        assertThat(get(MQGMO_BROWSE_FIRST)).contains("<Gid>G</Gid>");
        assertThat(drain(queue, WHOLE_GROUPS | MQGMO_NO_PROPERTIES)).containsExactly("one", "two");
    }
}
