package dev.waybill.tests.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.mqi.Got;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hmsg;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Mqi;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A message that is put through any front door reads the same through each. */
class FrontDoorsTest extends AmqpFixture {
    private record Order(
            String text, String correlation, int priority, boolean persistent, String replyTo, Object cups) {}

    private interface Door {
        void put(Order order) throws Exception;

        Order get() throws Exception;
    }

    @Test
    void throughEachPairOfDoors() throws Exception {
        String id = "ID:" + "0a".repeat(Ids.LENGTH);
        crossAll(
                List.of(new Jakarta(own()), new Jakarta(qpid()), new Verbs(closing(Hconn.conn(url()))), rest()),
                new Order("thé 🍵\r\n\0", id, 7, true, "BACK", 3),
                new Order("", id, 0, false, "BACK", -1));
    }

    /** The MQI's CorrelId holds only 24 bytes of one. */
    @Test
    void aCorrelationIdThatIsTextStaysText() throws Exception {
        crossAll(
                List.of(new Jakarta(own()), new Jakarta(qpid()), rest()),
                new Order("tea", "the order that was taken at table 7", 4, true, "BACK", 1),
                new Order("tea", "ID:5f0c7e0e-1d2b-4c3a-9e8f-7a6b5c4d3e2f:1:1:1-1", 4, true, "BACK", 1));
    }

    private static void crossAll(List<Door> doors, Order... orders) throws Exception {
        for (Door from : doors) {
            for (Door to : doors) {
                for (Order order : orders) {
                    from.put(order);
                    assertThat(to.get()).as("from %s to %s", from, to).isEqualTo(order);
                }
            }
        }
    }

    private Door rest() throws Exception {
        String path = "/ibmmq/rest/v3/messaging/qmgr/QM1/queue/Q/message?wait=" + PATIENCE;
        return new Rest(
                closing(HttpClient.newHttpClient()),
                HttpRequest.newBuilder(
                                URI.create("http://127.0.0.1:" + http.address().getPort() + path))
                        .header("Authorization", "Bearer " + token())
                        .header("ibm-mq-rest-csrf-token", "any"));
    }

    private record Jakarta(JMSContext context) implements Door {
        @Override
        public void put(Order order) {
            context.createProducer()
                    .setJMSCorrelationID(order.correlation)
                    .setPriority(order.priority)
                    .setDeliveryMode(order.persistent ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT)
                    .setJMSReplyTo(context.createQueue(order.replyTo))
                    .setProperty("cups", order.cups)
                    .send(context.createQueue("Q"), order.text);
        }

        @Override
        public Order get() throws Exception {
            try (JMSConsumer consumer = context.createConsumer(context.createQueue("Q"))) {
                Message got = consumer.receive(PATIENCE);
                return new Order(
                        got.getBody(String.class),
                        got.getJMSCorrelationID(),
                        got.getJMSPriority(),
                        got.getJMSDeliveryMode() == DeliveryMode.PERSISTENT,
                        ((Queue) got.getJMSReplyTo()).getQueueName().replaceFirst("^queue://[^/]*/", ""),
                        got.getObjectProperty("cups"));
            }
        }
    }

    private record Verbs(Hconn hconn) implements Door {
        @Override
        public void put(Order order) throws Exception {
            MQMD md = new MQMD();
            md.format = Mqi.MQFMT_STRING;
            md.correlId = Ids.fromText(order.correlation);
            md.priority = order.priority;
            md.persistence = order.persistent ? Mqi.MQPER_PERSISTENT : Mqi.MQPER_NOT_PERSISTENT;
            md.replyToQ = order.replyTo;
            MQPMO pmo = new MQPMO(Mqi.MQPMO_NO_SYNCPOINT);
            pmo.newMsgHandle = new Hmsg();
            pmo.newMsgHandle.setmp("cups", order.cups);
            hconn.put1(new MQOD("Q"), md, pmo, order.text.getBytes(UTF_8));
        }

        @Override
        public Order get() throws Exception {
            MQMD md = new MQMD();
            MQGMO gmo = new MQGMO(Mqi.MQGMO_WAIT | Mqi.MQGMO_PROPERTIES_IN_HANDLE, (int) PATIENCE);
            gmo.msgHandle = new Hmsg();
            try (Hobj queue = hconn.open(new MQOD("Q"), Mqi.MQOO_INPUT_SHARED)) {
                Got got = queue.get(md, gmo);
                assertThat(md.format.strip()).isEqualTo(Mqi.MQFMT_STRING);
                return new Order(
                        new String(got.data(), UTF_8),
                        Ids.toText(md.correlId),
                        md.priority,
                        md.persistence == Mqi.MQPER_PERSISTENT,
                        md.replyToQ.strip(),
                        gmo.msgHandle.inqmp("cups"));
            }
        }
    }

    private record Rest(HttpClient client, HttpRequest.Builder signedIn) implements Door {
        @Override
        public void put(Order order) throws Exception {
            send(
                    201,
                    signedIn.copy()
                            .header("Content-Type", "text/plain")
                            .header("ibm-mq-md-correlationId", order.correlation)
                            .header("ibm-mq-md-priority", String.valueOf(order.priority))
                            .header("ibm-mq-md-persistence", order.persistent ? "persistent" : "nonPersistent")
                            .header("ibm-mq-md-replyTo", order.replyTo)
                            .header("ibm-mq-usr", "cups;" + order.cups + ";integer")
                            .POST(HttpRequest.BodyPublishers.ofString(order.text)));
        }

        @Override
        public Order get() throws Exception {
            HttpResponse<String> got = send(200, signedIn.copy().DELETE());
            UnaryOperator<String> header =
                    name -> got.headers().firstValue("ibm-mq-" + name).orElseThrow();
            return new Order(
                    got.body(),
                    header.apply("md-correlationId"),
                    Integer.parseInt(header.apply("md-priority")),
                    header.apply("md-persistence").equals("persistent"),
                    header.apply("md-replyTo").replace("@QM1", ""),
                    Integer.valueOf(header.apply("usr").replaceFirst(".*cups;(-?\\d+);integer.*", "$1")));
        }

        private HttpResponse<String> send(int status, HttpRequest.Builder request) throws Exception {
            HttpResponse<String> answer = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
            return answer;
        }
    }
}
