package dev.waybill.tests.amqp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueManager;
import dev.waybill.client.mqi.Got;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Mqi;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBufferAllocator;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.DecoderState;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedByte;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.junit.jupiter.api.Test;

class MappingTest extends AmqpFixture {
    @Test
    void everyKindOfBodyCrossesBetweenQpidAndJakartaMessaging() throws Exception {
        JMSContext qpid = qpid();
        JMSContext own = own();
        cross(qpid, own);
        cross(own, qpid);
    }

    /** Through Q. */
    static void cross(JMSContext from, JMSContext to) throws JMSException {
        Queue queue = from.createQueue("Q");
        byte[] large = new byte[700_000];
        new Random(1).nextBytes(large);
        StreamMessage stream = from.createStreamMessage();
        stream.writeChar('é');
        stream.writeLong(7);
        from.createProducer()
                .setProperty("small", (short) 3)
                .setProperty("JMSXGroupID", "batch")
                .setJMSType("order")
                .setJMSCorrelationID("mine")
                .setJMSReplyTo(from.createTopic("a/b"))
                .setPriority(7)
                .setTimeToLive(600_000)
                .send(queue, "thé");
        from.createProducer()
                .send(queue, large)
                .send(queue, Map.of("n", 1, "bytes", new byte[] {2}))
                .send(queue, stream)
                .send(queue, Integer.valueOf(9))
                .send(queue, from.createMessage())
                .send(queue, from.createTextMessage());

        try (JMSConsumer consumer = to.createConsumer(to.createQueue("Q"))) {
            Message text = consumer.receive(PATIENCE);
            assertThat(List.of(
                            ((TextMessage) text).getText(),
                            text.getObjectProperty("small"),
                            text.getStringProperty("JMSXGroupID"),
                            text.getJMSType(),
                            text.getJMSCorrelationID(),
                            ((Topic) text.getJMSReplyTo()).getTopicName(),
                            text.getJMSPriority()))
                    .containsExactly("thé", (short) 3, "batch", "order", "mine", "a/b", 7);
            assertThat(text.getJMSExpiration() - text.getJMSTimestamp()).isBetween(600_000L, 600_000 + PATIENCE);
            assertThat(consumer.receiveBody(byte[].class, PATIENCE)).isEqualTo(large);
            MapMessage map = (MapMessage) consumer.receive(PATIENCE);
            assertThat(map.getObject("n")).isEqualTo(1);
            assertThat(map.getBytes("bytes")).containsExactly(2);
            StreamMessage fields = (StreamMessage) consumer.receive(PATIENCE);
            assertThat(List.of(fields.readObject(), fields.readObject())).containsExactly('é', 7L);
            assertThat(((ObjectMessage) consumer.receive(PATIENCE)).getObject()).isEqualTo(9);
            assertThat(consumer.receive(PATIENCE))
                    .isNotInstanceOfAny(TextMessage.class, BytesMessage.class, ObjectMessage.class);
            assertThat(((TextMessage) consumer.receive(PATIENCE)).getText()).isNull();
        }
    }

    @Test
    void aRequestCrossesToTheMqiAndItsReplyComesBack() throws Exception {
        askTheMqi(qpid(), url());
    }

    static void askTheMqi(JMSContext qpid, String url) throws Exception {
        Queue replies = qpid.createTemporaryQueue();
        qpid.createProducer().setJMSReplyTo(replies).send(qpid.createQueue("Q"), "tea");

        try (Hconn hconn = Hconn.conn(url)) {
            MQMD request = new MQMD();
            MQGMO waiting = new MQGMO(Mqi.MQGMO_WAIT | Mqi.MQGMO_NO_PROPERTIES);
            waiting.waitInterval = (int) PATIENCE;
            Got got = hconn.open(new MQOD("Q"), Mqi.MQOO_INPUT_SHARED).get(request, waiting);
            assertThat(List.of(
                            new String(got.data(), UTF_8),
                            request.format.strip(),
                            request.userIdentifier.strip(),
                            request.persistence))
                    .containsExactly("tea", "MQSTR", "admin", Mqi.MQPER_PERSISTENT);
            MQMD reply = new MQMD();
            reply.format = Mqi.MQFMT_STRING;
            reply.codedCharSetId = 37;
            reply.correlId = request.msgId;
            reply.replyToQ = "BACK";
            reply.replyToQMgr = "FAR";
            Hobj out = hconn.open(new MQOD(request.replyToQ), Mqi.MQOO_OUTPUT);
            out.put(reply, new MQPMO(Mqi.MQPMO_NONE), "TEA".getBytes(Charset.forName("IBM037")));

            Message answer = qpid.createConsumer(replies).receive(PATIENCE);
            assertThat(answer.getBody(String.class)).isEqualTo("TEA");
            assertThat(answer.getJMSCorrelationID()).isEqualTo(Ids.toText(request.msgId));
            assertThat(((Queue) answer.getJMSReplyTo()).getQueueName()).isEqualTo("BACK@FAR");
        }
    }

    @Test
    @SuppressWarnings("JavaUtilDate")
    void anAmqpReceiverGetsAllThatAnAmqpSenderGave() throws Exception {
        Peer peer = peer();
        Sender link = peer.sender("Q");
        peer.receiver("Q", 10);
        for (Object body : List.of(
                new AmqpValue<>(Map.of("deep", List.of(Symbol.valueOf("x")))),
                new AmqpValue<>(Map.of("n", UnsignedByte.valueOf((byte) 200))),
                new AmqpValue<>(List.of(1, 2)),
                new AmqpValue<>(1.5),
                new AmqpValue<>("text"),
                new AmqpValue<>(new Binary(new byte[3])),
                new Data(new byte[300]))) {
            byte[] sent = Peer.encode(
                    new MessageAnnotations(Map.of(Symbol.valueOf("x-opt-own"), List.of(1))),
                    new Properties()
                            .setMessageId(UUID.randomUUID())
                            .setCorrelationId(UnsignedLong.valueOf(5))
                            .setReplyTo("not a queue")
                            .setContentEncoding("gzip"),
                    new ApplicationProperties(Map.of("when", new Date(1), "id", UUID.randomUUID())),
                    body,
                    new Footer(Map.of(Symbol.valueOf("x-sum"), 1)));
            peer.send(link, sent);
            assertThat(sectionsOf(Peer.bytesOf(peer.next().readAll()))).containsSequence(sectionsOf(sent));
        }
    }

    @Test
    void onlyWhatIsReallyTextBecomesText() throws Exception {
        Peer peer = peer();
        Sender link = peer.sender("Q");
        byte[] latin = "thé".getBytes(ISO_8859_1);
        for (Properties described : List.of(
                new Properties().setContentType("text/plain; charset=ISO-8859-1"),
                new Properties()
                        .setContentType("text/plain; charset=ISO-8859-1")
                        .setContentEncoding("gzip"),
                new Properties().setContentType("text/plain; charset=no such"),
                new Properties().setContentType("application/json")))
            peer.send(link, Peer.encode(described, new Data(latin)));
        assertThat(peer.send(link, HexFormat.of().parseHex("005377a101e9"))).isInstanceOf(Rejected.class);

        JMSContext own = own();
        JMSConsumer consumer = own.createConsumer(own.createQueue("Q"));
        assertThat(consumer.receiveBody(String.class, PATIENCE)).isEqualTo("thé");
        for (int i = 0; i < 3; i++)
            assertThat(consumer.receiveBody(byte[].class, PATIENCE)).isEqualTo(latin);
    }

    @Test
    void aSenderCannotClaimToBeAnotherUser() throws Exception {
        Peer peer = peer();
        Sender link = peer.sender("Q");
        JMSContext qpid = qpid();
        JMSConsumer consumer = qpid.createConsumer(qpid.createQueue("Q"));
        for (Object claim : List.of(
                new Properties().setUserId("boss".getBytes(UTF_8)),
                new ApplicationProperties(Map.of("JMSXUserID", "boss")))) {
            peer.send(link, Peer.encode(new Header().setPriority((byte) 7), claim, new AmqpValue<>("pay")));

            Message got = consumer.receive(PATIENCE);
            assertThat(List.of(got.getStringProperty("JMSXUserID"), got.getJMSPriority(), got.getBody(String.class)))
                    .containsExactly("admin", 7, "pay");
        }
    }

    @Test
    void norCanANativeSender() throws Exception {
        byte[] claim = Peer.encode(new Properties().setUserId("boss".getBytes(UTF_8)));
        byte[] sections = new Encoder(64).putByte(2).putBytes(claim).toArray();
        var forged = dev.waybill.protocol.Message.builder()
                .text("pay")
                .property("JMSXUserID", "boss")
                .set(Field.AMQP_SECTIONS, sections)
                .build();
        try (QueueManager app = QueueManager.connect(url())) {
            for (int context : List.of(Mqi.MQPMO_SET_ALL_CONTEXT, Mqi.MQPMO_DEFAULT_CONTEXT, Mqi.MQPMO_NO_CONTEXT))
                app.put1("Q", forged, context);
        }
        JMSContext qpid = qpid();
        JMSConsumer consumer = qpid.createConsumer(qpid.createQueue("Q"));

        // Only the authority to set the context lets the claim stand.
        for (String user : new String[] {"boss", "admin", null})
            assertThat(consumer.receive(PATIENCE).getStringProperty("JMSXUserID"))
                    .isEqualTo(user);
    }

    @Test
    void aRequestForAnotherQueueManagerSaysWhereItsReplyQueueIs() throws Exception {
        mqsc("DEFINE QLOCAL(FAR) USAGE(XMITQ)");
        mqsc("DEFINE QREMOTE(BACK) RNAME(REPLIES) RQMNAME(NEAR)");
        JMSContext qpid = qpid();
        qpid.createProducer().setJMSReplyTo(qpid.createQueue("BACK")).send(qpid.createQueue("Q@FAR"), "tea");

        Message request = qpid.createConsumer(qpid.createQueue("FAR")).receive(PATIENCE);
        assertThat(((Queue) request.getJMSReplyTo()).getQueueName()).isEqualTo("REPLIES@NEAR");
        assertThat(request.getBody(String.class)).isEqualTo("tea");
    }

    private static List<String> sectionsOf(byte[] message) {
        List<String> sections = new ArrayList<>();
        DecoderState state = CodecFactory.getDecoder().newDecoderState();
        for (ProtonBuffer in = ProtonByteArrayBufferAllocator.wrapped(message); in.isReadable(); )
            sections.add(HexFormat.of().formatHex(Peer.encode(state.getDecoder().readObject(in, state))));
        return sections;
    }
}
