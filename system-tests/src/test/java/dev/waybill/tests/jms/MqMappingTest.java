package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MqMappingTest extends JmsFixture {
    private static final Charset EBCDIC = Charset.forName("IBM037");

    @Test
    void targetClientOneSendsNothingThatOnlyJakartaMessagingReads() throws Exception {
        Message sent = session.createTextMessage("plain");
        sent.setJMSType("order");
        sent.setJMSCorrelationID("c".repeat(30));
        sent.setIntProperty("n", 1);
        sent.setIntProperty("JMS_IBM_Feedback", 65_536);
        session.createProducer(with("targetClient=1")).send(sent);

        var got = get();
        assertThat(got.text()).isEqualTo("plain");
        assertThat(got.get(Field.JMS_PLAIN)).isTrue();
        assertThat(got.get(Field.FEEDBACK)).isEqualTo(65_536);
        assertThat(got.correlId()).containsOnly('c');
        assertThat(got.properties()).isEmpty();
        assertThat(Stream.of(Field.JMS_TYPE, Field.JMS_TIMESTAMP, Field.JMS_CORRELATION_ID))
                .allMatch(field -> got.get(field) == null);
    }

    @Test
    void aDestinationsOptionsOverrideTheProducers() throws Exception {
        session.createProducer(with("persistence=1&priority=7&expiry=60000&CCSID=37"))
                .send(session.createTextMessage("grüß"));
        var got = get();
        assertThat(List.of(got.isPersistent(), got.priority(), got.lifetimeMillis()))
                .isEqualTo(List.of(false, 7, 60_000L));
        assertThat(got.body()).isEqualTo("grüß".getBytes(EBCDIC));

        alterQueue("DEFPSIST(NO) DEFPRTY(2)");
        session.createProducer(null).send(with("persistence=-1&priority=-1"), session.createMessage());
        got = get();
        assertThat(List.of(got.isPersistent(), got.priority())).isEqualTo(List.of(false, 2));
    }

    @Test
    void anMqiRequestGetsAPlainReplyAndAJakartaRequestGetsWhatItNamed() throws Exception {
        put(mqi().text("from MQI").set(Field.REPLY_TO_Q, "REPLIES"));
        Message request = session.createMessage();
        request.setJMSReplyTo(session.createQueue("REPLIES?priority=9"));
        session.createProducer(queue).send(request, DeliveryMode.PERSISTENT, 0, 0);
        MessageConsumer consumer = session.createConsumer(queue);

        assertThat(consumer.receiveNoWait().getJMSReplyTo()).hasToString("queue:///REPLIES?targetClient=1");
        assertThat(consumer.receiveNoWait().getJMSReplyTo()).isEqualTo(request.getJMSReplyTo());
    }

    @Test
    void theDescriptorIsReadAsProperties() throws Exception {
        put(mqi().body("grüß".getBytes(EBCDIC))
                .set(Field.FORMAT, Mqi.MQFMT_STRING)
                .set(Field.CODED_CHAR_SET_ID, 37)
                .set(Field.GROUP_ID, Ids.padded(new byte[] {1}))
                .set(Field.MSG_SEQ_NUMBER, 2)
                .set(Field.MSG_FLAGS, 24));

        Message got = session.createConsumer(queue).receiveNoWait();

        assertThat(text(got)).isEqualTo("grüß");
        assertThat(properties(got))
                .containsEntry("JMSXUserID", "admin")
                .containsEntry("JMSXGroupID", "ID:01" + "00".repeat(23))
                .containsEntry("JMSXGroupSeq", 2)
                .containsEntry("JMS_IBM_Last_Msg_In_Group", true)
                .containsEntry("JMS_IBM_Character_Set", "IBM037")
                .containsEntry("JMS_IBM_Format", "MQSTR   ")
                .containsEntry("JMS_IBM_MsgType", Mqi.MQMT_DATAGRAM)
                .containsKeys("JMSXAppID", "JMS_IBM_PutApplType");
        assertThat(got.getStringProperty("JMS_IBM_PutDate") + got.getStringProperty("JMS_IBM_PutTime"))
                .matches("20\\d{14}");
    }

    @Test
    void aGroupIsInTheDescriptorAndCanBeSelected() throws Exception {
        Message sent = session.createMessage();
        sent.setStringProperty("JMSXGroupID", "g");
        sent.setIntProperty("JMSXGroupSeq", 3);
        sent.setStringProperty("JMSXUserID", "someone else");
        session.createProducer(queue).send(sent);
        session.createProducer(queue).send(sent);

        var got = get();
        assertThat(got.get(Field.GROUP_ID)).startsWith('g', 0);
        assertThat(List.of(got.get(Field.MSG_SEQ_NUMBER), got.get(Field.MSG_FLAGS)))
                .containsExactly(3, 8);
        assertThat(properties(session.createConsumer(queue, "JMSXGroupID = 'g' AND JMSXGroupSeq = 3")
                        .receiveNoWait()))
                .containsEntry("JMSXGroupID", "g")
                .containsEntry("JMSXUserID", "admin");
    }

    @Test
    void reportsComeToTheReplyQueue() throws Exception {
        Message sent = session.createTextMessage("tracked");
        sent.setJMSReplyTo(session.createTemporaryQueue());
        sent.setIntProperty("JMS_IBM_Report_COA", Mqi.MQRO_COA);
        sent.setIntProperty("JMS_IBM_Report_COD", Mqi.MQRO_COD_WITH_FULL_DATA);
        sent.setIntProperty("JMS_IBM_Report_Expiration", Mqi.MQRO_EXPIRATION);
        MessageConsumer reports = session.createConsumer(sent.getJMSReplyTo());
        MessageProducer producer = session.createProducer(queue);
        producer.send(sent);
        assertThat(feedback(reports, sent)).isEqualTo(Mqi.MQFB_COA);
        assertThat(session.createConsumer(queue).receiveNoWait().getIntProperty("JMS_IBM_Report_COD"))
                .isEqualTo(Mqi.MQRO_COD_WITH_FULL_DATA);
        assertThat(feedback(reports, sent)).isEqualTo(Mqi.MQFB_COD);

        sent.setIntProperty("JMS_IBM_Report_COA", 0);
        session.createProducer(defineQueue()).send(sent, DeliveryMode.NON_PERSISTENT, 4, 1);
        assertThat(feedback(reports, sent)).isEqualTo(Mqi.MQFB_EXPIRATION);
    }

    @Test
    @SuppressWarnings("ReferenceEquality")
    void textThatCannotBeDecodedIsHadAsBytesAndSentOnUnchanged() throws Exception {
        byte[] malformed = {'a', (byte) 0xff};
        put(mqi().body(malformed).set(Field.FORMAT, Mqi.MQFMT_STRING));
        put(mqi().body(malformed).set(Field.FORMAT, Mqi.MQFMT_STRING).set(Field.CODED_CHAR_SET_ID, 65_000));
        Message replaced;
        Message unknown;
        try (MessageConsumer consumer = session.createConsumer(queue)) {
            replaced = consumer.receiveNoWait();
            unknown = consumer.receiveNoWait();
        }

        assertThat(text(replaced)).isEqualTo("a\uFFFD");
        assertThat(unknown).isInstanceOf(BytesMessage.class);
        for (Message message : List.of(replaced, unknown)) {
            assertThat(message.getBody(byte[].class)).isEqualTo(malformed);
            session.createProducer(queue).send(message);
            var got = get();
            assertThat(got.body()).isEqualTo(malformed);
            assertThat(got.get(Field.FORMAT)).isEqualTo(Mqi.MQFMT_STRING);
            assertThat(got.get(Field.CODED_CHAR_SET_ID)).isEqualTo(message == unknown ? 65_000 : null);
        }
    }

    @Test
    void numbersInBytesFollowTheEncoding() throws Exception {
        BytesMessage sent = session.createBytesMessage();
        sent.setIntProperty("JMS_IBM_Encoding", 546);
        sent.setStringProperty("JMS_IBM_Format", "MQSTR   ");
        sent.writeInt(1);
        sent.writeUTF("é");
        session.createProducer(queue).send(sent);
        BytesMessage early = session.createBytesMessage();
        early.writeInt(2);
        session.createProducer(with("encoding=546")).send(early);
        MessageConsumer consumer = session.createConsumer(queue);

        var got = (BytesMessage) consumer.receiveNoWait();
        assertThat(got.getBody(byte[].class)).startsWith(1, 0, 0, 0);
        assertThat(got.readInt()).isEqualTo(1);
        assertThat(got.readUTF()).isEqualTo("é");
        assertThat(((BytesMessage) consumer.receiveNoWait()).readInt()).isEqualTo(2);
    }

    @Test
    void whatTheDescriptorCannotHoldIsRefused() throws Exception {
        MessageProducer producer = session.createProducer(queue);
        for (var bad : List.of(
                Map.entry("JMS_IBM_Format", "NINE_LONG"),
                Map.entry("JMS_IBM_Character_Set", "no such set"),
                Map.entry("JMS_IBM_Character_Set", "US-ASCII"),
                Map.entry("JMS_IBM_Character_Set", 65_000),
                Map.entry("JMS_IBM_Report_COA", 1),
                Map.entry("JMS_IBM_Feedback", "x"))) {
            Message message = session.createTextMessage("é");
            message.setObjectProperty(bad.getKey(), bad.getValue());
            assertThatThrownBy(() -> producer.send(message), bad.toString()).isInstanceOf(MessageFormatException.class);
        }
    }

    private static int feedback(MessageConsumer reports, Message original) throws JMSException {
        Message report = reports.receive(PATIENCE_MILLIS);
        assertThat(report.getJMSCorrelationID()).isEqualTo(original.getJMSMessageID());
        assertThat(report.getIntProperty("JMS_IBM_MsgType")).isEqualTo(Mqi.MQMT_REPORT);
        return report.getIntProperty("JMS_IBM_Feedback");
    }

    private static Map<Object, Object> properties(Message message) throws JMSException {
        Map<Object, Object> all = new HashMap<>();
        Enumeration<?> names = message.getPropertyNames();
        for (Object name : Collections.list(names)) all.put(name, message.getObjectProperty((String) name));
        return all;
    }

    private Queue with(String options) throws JMSException {
        return session.createQueue(queue + "?" + options);
    }

    private static MessageBuilder mqi() {
        return dev.waybill.protocol.Message.builder();
    }

    private void put(MessageBuilder message) throws Exception {
        try (QueueManager app = queueManager.connect()) {
            app.put1(queue.getQueueName(), message.build(), Mqi.MQPMO_NONE);
        }
    }

    private dev.waybill.protocol.Message get() throws Exception {
        try (QueueManager app = queueManager.connect()) {
            return app.open(queue.getQueueName(), Mqi.MQOO_INPUT_SHARED)
                    .get(GetOptions.DEFAULT.waiting(PATIENCE_MILLIS))
                    .message();
        }
    }
}
