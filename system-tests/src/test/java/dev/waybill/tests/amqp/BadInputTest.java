package dev.waybill.tests.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.tests.Eventually;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.qpid.protonj2.codec.EncodingCodes;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transactions.Declare;
import org.apache.qpid.protonj2.types.transactions.Declared;
import org.apache.qpid.protonj2.types.transactions.Discharge;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ConnectionError;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BadInputTest extends AmqpFixture {
    private static final String SASL_HEADER = "414d515003010000";

    @Test
    void aMalformedFrameEndsOnlyItsOwnConnection() throws Exception {
        Peer bystander = peer();
        Map<String, Symbol> frames = Map.of(
                "7fffffff02000000",
                ConnectionError.FRAMING_ERROR,
                "0000000801000000",
                ConnectionError.FRAMING_ERROR,
                "0000000802070000",
                ConnectionError.FRAMING_ERROR,
                // A begin whose list claims two thousand million fields, and then an array with as many nulls.
                "0000001402000000005311d0000000047fffffff",
                AmqpError.DECODE_ERROR,
                "0000001502000000005311f0000000057fffffff40",
                AmqpError.DECODE_ERROR,
                "000003f002000000" + "00".repeat(1000),
                AmqpError.DECODE_ERROR,
                "0000000902000000" + "41",
                AmqpError.DECODE_ERROR);
        for (var frame : frames.entrySet()) {
            Peer peer = peer();
            peer.write(HexFormat.of().parseHex(frame.getKey()));
            assertThat(peer.ending()).as(frame.getKey()).isEqualTo(frame.getValue());
        }
        assertThat(bystander.send(bystander.sender("Q"), Peer.encode(new AmqpValue<>("fine"))))
                .isInstanceOf(Accepted.class);
    }

    @Test
    void aClientThatSkipsSaslIsShownItsHeader() throws Exception {
        assertThat(exchange(HexFormat.of().parseHex("414d515000010000")))
                .asHexString()
                .isEqualToIgnoringCase(SASL_HEADER);
        assertThat(exchange("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8)))
                .asHexString()
                .isEqualToIgnoringCase(SASL_HEADER);
    }

    @Test
    void aMessageThatIsMalformedOrTooLongIsRefused() throws Exception {
        mqsc("ALTER CHANNEL(SYSTEM.DEF.AMQP) CHLTYPE(AMQP) MAXMSGL(1000)");
        Peer peer = peer();
        Sender link = peer.sender("Q");

        assertThat(((Rejected) peer.send(link, Peer.encode(new AmqpValue<>("x"), new Header())))
                        .getError()
                        .getCondition())
                .isEqualTo(AmqpError.DECODE_ERROR);
        assertThat(((Rejected) peer.send(link, Peer.encode(new Data(new byte[1001]))))
                        .getError()
                        .getCondition())
                .isEqualTo(LinkError.MESSAGE_SIZE_EXCEEDED);
        peer.send(link, Peer.encode(new Data(new byte[5 << 20])));

        assertThat(link.getRemoteCondition().getCondition()).isEqualTo(LinkError.MESSAGE_SIZE_EXCEEDED);
        assertThat(drain()).isEmpty();
    }

    @Test
    void aMessageOverTheChannelsLimitEndsAReceiverAndStays() throws Exception {
        mqsc("ALTER CHANNEL(SYSTEM.DEF.AMQP) CHLTYPE(AMQP) MAXMSGL(4)");
        put("large");
        Peer peer = peer();
        Receiver link = peer.receiver("Q", 1);

        peer.until(link::isRemotelyClosed);
        assertThat(link.getRemoteCondition().getCondition()).isEqualTo(LinkError.MESSAGE_SIZE_EXCEEDED);
        assertThat(drain()).containsExactly("large1");
    }

    @Test
    void aTransferThatEndsItsLinkFailsItsTransaction() throws Exception {
        mqsc("ALTER CHANNEL(SYSTEM.DEF.AMQP) CHLTYPE(AMQP) MAXMSGL(1000)");
        Peer peer = peer();
        Sender coordinator = peer.sender(link -> link.setTarget(new Coordinator()));
        Binary id = ((Declared) peer.send(coordinator, Peer.encode(new AmqpValue<>(new Declare())))).getTxnId();
        DeliveryState enlisted = new TransactionalState().setTxnId(id);
        Sender link = peer.sender("Q");
        peer.send(link, enlisted, Peer.encode(new AmqpValue<>("first half")));
        peer.send(link, enlisted, Peer.encode(new Data(new byte[5 << 20])));

        assertThat(peer.send(coordinator, Peer.encode(new AmqpValue<>(new Discharge().setTxnId(id)))))
                .isInstanceOf(Rejected.class);
        assertThat(drain()).isEmpty();
    }

    @Test
    @Timeout(10)
    void aMapWhoseKeysCollideIsCarriedWithoutBeingDecoded() throws Exception {
        int count = 1 << 16;
        int entryBytes = 2 + 32 + 1;
        ByteBuffer map = ByteBuffer.allocate(12 + count * entryBytes)
                .put(HexFormat.of().parseHex("005377d1"))
                .putInt(4 + count * entryBytes)
                .putInt(2 * count);
        for (int key = 0; key < count; key++) {
            map.put(EncodingCodes.VBIN8).put((byte) 32);
            // The two pairs have the same hash.
            for (int bit = 0; bit < 16; bit++) map.put(((key >> bit & 1) == 0 ? "Aa" : "BB").getBytes(UTF_8));
            map.put(EncodingCodes.NULL);
        }
        Peer peer = peer();

        assertThat(peer.send(peer.sender("Q"), map.array())).isInstanceOf(Accepted.class);
        JMSContext own = own();
        assertThat(own.createConsumer(own.createQueue("Q")).receiveBody(byte[].class, PATIENCE))
                .isEqualTo(map.array());
    }

    @Test
    void mutatedMessagesAreTakenWholeOrRejected() throws Exception {
        byte[] sound = Peer.encode(
                new Header().setPriority((byte) 5),
                new MessageAnnotations(Map.of(Symbol.valueOf("x-opt-jms-msg-type"), (byte) 2)),
                new Properties()
                        .setMessageId(new Binary(new byte[4]))
                        .setCorrelationId("c")
                        .setReplyTo("R@QM")
                        .setGroupId("g")
                        .setContentType("text/x;charset=l1"),
                new ApplicationProperties(Map.of("n", 1)),
                new AmqpValue<>(Map.of("k", List.of(1, "two", new int[] {3}))));
        Peer peer = peer();
        Sender link = peer.sender("Q");
        Random random = new Random(7);
        int accepted = 0;
        for (int i = 0; i < 3000; i++) {
            peer.until(link::isSendable);
            DeliveryState outcome = peer.send(link, mutated(sound, 0, random));
            assertThat(outcome).isInstanceOfAny(Accepted.class, Rejected.class);
            if (outcome instanceof Accepted) accepted++;
        }
        assertThat(accepted).isBetween(100, 2900);
        peer.receiver("Q", 100);
        assertThat(peer.next(100)).allMatch(delivery -> delivery.available() > 0);
    }

    @Test
    void mutatedConversationsDoNoHarm() throws Exception {
        Peer model = peer();
        int signedIn = model.said.size() - 60;
        model.send(model.sender("Q"), Peer.encode(new AmqpValue<>("m")));
        Receiver link = model.receiver("Q", 1);
        model.next().disposition(Accepted.getInstance(), true);
        model.close(link);
        model.connection.close();
        byte[] sound = model.said.toByteArray();

        Random random = new Random(11);
        for (int i = 0; i < 300; i++)
            assertThat(exchange(mutated(sound, signedIn, random))).asHexString().startsWithIgnoringCase(SASL_HEADER);

        Eventually.holds(() -> mqsc("DISPLAY QSTATUS(Q) ALL").matches("(?s)(?=.*IPPROCS\\(0\\)).*OPPROCS\\(0\\).*"));
    }

    @Test
    void aClientThatNeverReadsHoldsLittleAndIsGivenUp() throws Exception {
        server.close();
        start(new AmqpDoor(0, Duration.ofSeconds(1)));
        JMSContext own = own();
        for (int i = 0; i < 40; i++)
            own.createProducer()
                    .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                    .send(own.createQueue("Q"), new byte[1 << 20]);
        Peer silent = peer();
        peer().receiver("Q", 1000);

        JMSConsumer consumer = own.createConsumer(own.createQueue("Q"));
        for (int i = 0; i < 40; i++) assertThat(consumer.receive(PATIENCE)).isNotNull();
        assertThat(silent.ending()).isEqualTo(AmqpError.RESOURCE_LIMIT_EXCEEDED);
    }

    private static byte[] mutated(byte[] sound, int from, Random random) {
        byte[] bytes = sound.clone();
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--)
            bytes[from + random.nextInt(bytes.length - from)] = (byte) random.nextInt();
        return bytes;
    }

    /** Says all this, hangs up, and gives what was answered. */
    private byte[] exchange(byte[] request) throws IOException {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        try (Socket socket =
                new Socket(door.address().getAddress(), door.address().getPort())) {
            socket.setSoTimeout((int) PATIENCE);
            socket.getOutputStream().write(request);
            answer.writeBytes(socket.getInputStream().readNBytes(8));
            socket.shutdownOutput();
            socket.getInputStream().transferTo(answer);
        } catch (SocketException reset) {
            // It may close with some of the request unread.
        }
        return answer.toByteArray();
    }
}
