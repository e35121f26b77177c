package dev.waybill.tests.mqi;

import static dev.waybill.protocol.Mqi.MQENC_REVERSED;
import static dev.waybill.protocol.Mqi.MQENC_S390;
import static dev.waybill.protocol.Mqi.MQFMT_DEAD_LETTER_HEADER;
import static dev.waybill.protocol.Mqi.MQFMT_RF_HEADER_2;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_CONVERT;
import static dev.waybill.protocol.Mqi.MQGMO_NO_PROPERTIES;
import static dev.waybill.protocol.Mqi.MQGMO_PROPERTIES_FORCE_MQRFH2;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.client.mqi.Got;
import dev.waybill.client.mqi.Hmsg;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import jakarta.jms.JMSContext;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest extends MqiFixture {
    /** Written out here, little-endian as on x86, so that the client's own writer is not what checks its reader. */
    private static byte[] rfh2(String format, byte[] body, String... folders) {
        ByteBuffer out = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
        out.put("RFH ".getBytes(UTF_8))
                .putInt(2)
                .putInt(0)
                .putInt(546)
                .putInt(1208)
                .put("%-8s".formatted(format).getBytes(UTF_8))
                .putInt(0)
                .putInt(1208);
        for (String folder : folders) {
            byte[] text = (folder + " ".repeat(-folder.length() & 3)).getBytes(UTF_8);
            out.putInt(text.length).put(text);
        }
        out.putInt(8, out.position()).put(body);
        return Arrays.copyOf(out.array(), out.position());
    }

    private void putRfh2(byte[] data) throws MqException {
        MQMD md = new MQMD();
        md.format = MQFMT_RF_HEADER_2;
        md.encoding = MQENC_REVERSED;
        queue.put(md, new MQPMO(), data);
    }

    private static JMSContext jms() {
        return new WaybillConnectionFactory(server.url()).createContext();
    }

    @Test
    void jakartaMessagingSelectsAndReadsWhatAnRfh2Says() throws Exception {
        putRfh2(rfh2(
                "MQSTR",
                "tea".getBytes(UTF_8),
                "<mcd><Msd>jms_text</Msd><Type>order</Type></mcd>",
                "<jms><Cid>c-1</Cid><Rto>queue:///REPLY</Rto><Tms>42</Tms></jms>",
                "<usr><cups dt='i4'>2</cups><note>a&lt;b</note></usr>",
                "<mine>x</mine>"));
        putRfh2(rfh2(
                "MQSTR",
                "<map><elt name=\"a b\" dt='r8'>1.5</elt><old>x</old></map>".getBytes(UTF_8),
                "<mcd><Msd>jms_map</Msd></mcd>"));
        try (JMSContext context = jms()) {
            TextMessage order = (TextMessage) context.createConsumer(
                            context.createQueue(name), "cups = 2 AND JMSType = 'order' AND JMSCorrelationID = 'c-1'")
                    .receiveNoWait();
            assertThat(List.of(order.getText(), order.getStringProperty("note"), order.getJMSTimestamp()))
                    .containsExactly("tea", "a<b", 42L);
            assertThat(((jakarta.jms.Queue) order.getJMSReplyTo()).getQueueName())
                    .endsWith("REPLY");
            assertThat(context.createConsumer(context.createQueue(name))
                            .receiveNoWait()
                            .getBody(Map.class))
                    .isEqualTo(Map.of("a b", 1.5, "old", "x"));
        }
    }

    @Test
    void aGetHasPropertiesInTheFormThatItAsksFor() throws Exception {
        try (JMSContext context = jms()) {
            context.createProducer()
                    .setProperty("cups", 2)
                    .setJMSCorrelationID("c-1")
                    .send(context.createQueue(name), "tea");
        }
        MQMD md = new MQMD();
        Got got = queue.get(md, new MQGMO(MQGMO_BROWSE_FIRST));
        assertThat(md.format).isEqualTo(MQFMT_RF_HEADER_2);
        assertThat(text(got))
                .startsWith("RFH ")
                .contains(
                        "MQSTR   ",
                        "<mcd><Msd>jms_text</Msd></mcd>",
                        "<Dst>queue:///" + name + "</Dst>",
                        "<Cid>c-1</Cid>",
                        "<cups dt='i4'>2</cups>")
                .endsWith("tea");
        Hmsg parsed = new Hmsg();
        assertThat(parsed.bufmh(md, got.data())).asString().isEqualTo("tea");
        assertThat(parsed.inqmp("cups")).isEqualTo(2);
        assertThat(get(MQGMO_BROWSE_FIRST | MQGMO_NO_PROPERTIES)).isEqualTo("tea");
        assertThat(queue.get(new MQMD(), new MQGMO(), new byte[20]).reason())
                .as("the header counts")
                .isEqualTo(Reason.TRUNCATED_MSG_FAILED);
        MQGMO gmo = new MQGMO();
        gmo.msgHandle = new Hmsg();
        assertThat(text(queue.get(new MQMD(), gmo, new byte[20]))).isEqualTo("tea");
        assertThat(gmo.msgHandle.inqmp("JMSCorrelationID")).isEqualTo("c-1");
        assertThat(gmo.msgHandle.names("c%")).containsExactly("cups");
        fails(2471, () -> gmo.msgHandle.inqmp("saucers"));
    }

    @Test
    void aHandlesPropertiesAreSelectedOnAndAPlainMessageHasNoHeader() throws Exception {
        MQPMO pmo = new MQPMO();
        pmo.originalMsgHandle = new Hmsg().setmp("colour", "red");
        fails(2442, () -> new Hmsg().setmp("a b", 1));
        fails(2473, () -> new Hmsg().setmp("a", List.of()));
        put("other");
        queue.put(textMd(), pmo, "wanted".getBytes(UTF_8));
        try (QueueManager client = server.connect()) {
            client.put1(
                    name,
                    Message.builder()
                            .text("plain")
                            .property("colour", "red")
                            .set(Field.JMS_PLAIN, true)
                            .build(),
                    0);
        }
        MQOD red = new MQOD(name);
        red.selectionString = "colour = 'red'";
        assertThat(drain(hconn.open(red, MQOO_INPUT_SHARED), MQGMO_PROPERTIES_FORCE_MQRFH2))
                .satisfiesExactly(
                        first -> assertThat(first)
                                .contains("<usr><colour>red</colour></usr>")
                                .endsWith("wanted"),
                        second -> assertThat(second).isEqualTo("plain"));
    }

    @Test
    void aStreamPassesThroughAnMqiApplicationAsXml() throws Exception {
        try (JMSContext context = jms()) {
            StreamMessage sent = context.createStreamMessage();
            sent.writeInt(7);
            sent.writeString("a&b");
            context.createProducer().send(context.createQueue(name), sent);
            MQMD md = new MQMD();
            Got got = queue.get(md, new MQGMO());
            assertThat(text(got))
                    .contains("jms_stream")
                    .endsWith("<stream><elt dt='i4'>7</elt><elt>a&amp;b</elt></stream>");
            queue.put(md, new MQPMO(), got.data());
            StreamMessage back = (StreamMessage)
                    context.createConsumer(context.createQueue(name)).receiveNoWait();
            assertThat(List.of(back.readObject(), back.readObject())).containsExactly(7, "a&b");
        }
    }

    @Test
    void otherFoldersAndChainedHeadersSurvive() throws Exception {
        byte[] second = rfh2("MQSTR", "tea".getBytes(UTF_8), "<second><a>1</a></second>");
        putRfh2(rfh2(
                "MQHRF2",
                second,
                "<psc><Command>Publish</Command></psc>",
                "<jms><Uci dt='bin.hex'>41</Uci></jms>",
                "<usr><n>1</n></usr>"));
        assertThat(get(MQGMO_BROWSE_FIRST | MQGMO_NO_PROPERTIES))
                .contains("<psc><Command>Publish</Command></psc>")
                .doesNotContain("<usr>", "<jms>");
        Got got = queue.get(new MQMD(), new MQGMO());
        assertThat(text(got)).contains("<psc>", "<Uci dt='bin.hex'>41</Uci>", "<n>1</n>");
        assertThat(got.data()).endsWith(second);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<usr><a>1</b></usr>",
                "<usr><a dt='i1'>300</a></usr>",
                "<usr><a>&secret;</a></usr>",
                "<!DOCTYPE usr [<!ENTITY e 'x'>]><usr><a>&e;</a></usr>",
                "<usr><a>1</a><a>2</a></usr>",
                "<usr><a>1",
                "<jms><Tms>noon</Tms></jms>",
                "<mcd><Msd>jms_map</Msd></mcd>"
            })
    void aMalformedHeaderIsRefused(String folder) throws Exception {
        fails(2334, () -> putRfh2(rfh2("MQSTR", "tea".getBytes(UTF_8), folder)));
        assertThat(depth()).isZero();
    }

    @Test
    void textAndHeadersAreConvertedToAndFromEbcdic() throws Exception {
        MQMD ebcdic = textMd();
        ebcdic.codedCharSetId = 37;
        queue.put(ebcdic, new MQPMO(), HexFormat.of().parseHex("c3818651"));
        assertThat(get(MQGMO_BROWSE_FIRST | MQGMO_CONVERT)).isEqualTo("Café");
        MQMD md = new MQMD();
        Got tight = queue.get(md, new MQGMO(MQGMO_CONVERT), new byte[4]);
        assertThat(List.of(tight.reason(), md.codedCharSetId)).containsExactly(Reason.CONVERTED_MSG_TOO_BIG, 37);
        putRfh2(rfh2("MQSTR", "Hi".getBytes(UTF_8), "<usr><n>1</n></usr>"));
        MQMD host = new MQMD();
        host.codedCharSetId = 500;
        host.encoding = MQENC_S390;
        assertThat(HexFormat.of()
                        .formatHex(queue.get(host, new MQGMO(MQGMO_CONVERT)).data()))
                .startsWith("d9c6c84000000002")
                .endsWith("c889");
    }

    @Test
    void aDeadLetterIsConvertedWithItsHeader() throws Exception {
        Message original = Message.ofText("Hi");
        try (QueueManager client = server.connect()) {
            client.put1(
                    name,
                    DeadLetterHeader.of(original, Reason.Q_FULL.code(), "A", "QM1", "QM1", 0)
                            .addTo(original),
                    0);
        }
        MQMD host = new MQMD();
        host.codedCharSetId = 37;
        host.encoding = MQENC_REVERSED;
        assertThat(HexFormat.of()
                        .formatHex(queue.get(host, new MQGMO(MQGMO_CONVERT)).data()))
                .startsWith("c4d3c8400100000005080000c140")
                .endsWith("c889")
                .hasSize(2 * 174);
    }

    @ParameterizedTest
    @CsvSource({"MINE, 37, 1208, 2110", "MQSTR, 64999, 1208, 2111", "MQSTR, 1208, 64999, 2115", "MQSTR, 1208, 37, 2119"
    })
    void whatCannotBeConvertedComesAsItIsWithAWarning(String format, int from, int to, int warning) throws Exception {
        MQMD sent = new MQMD();
        sent.format = format;
        sent.codedCharSetId = from;
        put(queue, sent, 0, "茶");
        MQMD md = new MQMD();
        md.codedCharSetId = to;
        Got got = queue.get(md, new MQGMO(MQGMO_CONVERT));
        assertThat(List.of(got.reason().code(), md.codedCharSetId, text(got), depth()))
                .containsExactly(warning, from, "茶", 0L);
    }

    @Test
    void aDeadMapKeepsItsDeadLetterHeaderFirstAndCanBeSentOn() throws Exception {
        alter("BOTHRESH(1)");
        try (JMSContext context = jms()) {
            context.createProducer().setProperty("cups", 2).send(context.createQueue(name), Map.of("drink", "tea"));
            get(MQGMO_SYNCPOINT);
            hconn.back();
            Hobj letters = hconn.open(new MQOD("SYSTEM.DEAD.LETTER.QUEUE"), ALL_WAYS);
            MQMD md = new MQMD();
            Got dead = letters.get(md, new MQGMO(0, MQWI_UNLIMITED));
            assertThat(md.format).isEqualTo(MQFMT_DEAD_LETTER_HEADER);
            assertThat(text(dead))
                    .containsSubsequence("DLH ", "MQHRF2", "RFH ", "jms_map", "<elt name=\"drink\">tea</elt>");
            letters.put(md, new MQPMO(), dead.data());
            byte[] again = letters.get(md, new MQGMO()).data();
            assertThat(again).isEqualTo(dead.data());
            md.format = MQFMT_RF_HEADER_2;
            queue.put(md, new MQPMO(), Arrays.copyOfRange(again, DeadLetterHeader.LENGTH, again.length));
            assertThat(context.createConsumer(context.createQueue(name), "cups = 2")
                            .receiveNoWait()
                            .getBody(Map.class))
                    .isEqualTo(Map.of("drink", "tea"));
        }
    }

    @Test
    void aMessageOnATransmissionQueueHasAnMqxqhAndCanBePutBackWithIt() throws Exception {
        alter("USAGE(XMITQ)");
        MQOD od = new MQOD("FAR.Q");
        od.objectQMgrName = name;
        MQMD sent = textMd();
        hconn.put1(od, sent, new MQPMO(), "hello".getBytes(UTF_8));

        for (int time = 0; time < 2; time++) {
            MQMD md = new MQMD();
            byte[] data = queue.get(md, new MQGMO()).data();
            assertThat(md.format.strip()).isEqualTo("MQXMIT");
            assertThat(new String(data, 0, 4, UTF_8) + new String(data, 8, 100, UTF_8))
                    .matches("XQH FAR.Q +" + name + " +MD  ");
            assertThat(Arrays.copyOfRange(data, 104 + 48, 104 + 72)).isEqualTo(sent.msgId);
            assertThat(new String(data, 428, data.length - 428, UTF_8)).isEqualTo("hello");
            queue.put(md, new MQPMO(), data);
            fails(2260, () -> queue.put(md, new MQPMO(), new byte[500]));
        }
    }
}
