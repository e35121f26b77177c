package dev.waybill.tests.mqi;

import static dev.waybill.protocol.Mqi.MQMF_SEGMENTATION_ALLOWED;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.PutResult;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.Proxy;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LongMessagesTest extends MqiFixture {
    private static Message ofLength(int length) {
        byte[] body = new byte[length];
        for (int i = 0; i < length; i += 1021) body[i] = (byte) (i / 1021);
        return Message.builder().body(body).build();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ninetyNineMebibytesPassWhileAnotherConversationWorks(boolean cut) throws Exception {
        alter("MAXMSGL(104857600)");
        define(".SMALL", MQOO_INQUIRE);
        Message sent = ofLength(99 << 20);
        try (Proxy proxy = new Proxy(server.port());
                ClientChannel channel = ClientChannel.open(
                        ClientUrl.parse("waybill://admin:" + server.token() + "@127.0.0.1:" + proxy.port()));
                QueueManager heavy = channel.conversation();
                QueueManager light = channel.conversation()) {
            QueueHandle big = heavy.open(name, ALL_WAYS);
            QueueHandle small = light.open(name + ".SMALL", ALL_WAYS);
            QueueHandle observed = light.open(name, MQOO_INQUIRE);
            proxy.stallAfter(1 << 20);
            Future<PutResult> put = threads.submit(() -> big.put(sent));
            Eventually.holds(proxy::isStalled);
            if (cut) proxy.cut();
            // The message trickles until the other conversation has had an answer.
            Future<Map<String, String>> answer = threads.submit(() -> observed.inquire());
            for (long pause = 1; !answer.isDone(); pause++) {
                proxy.stallAfter(1 << 20);
                Eventually.holds(() -> proxy.isStalled() || answer.isDone());
                Thread.sleep(pause);
            }
            assertThat(answer.get()).containsEntry("CURDEPTH", "0");
            proxy.resume();
            put.get();
            Future<Delivery> got = threads.submit(() -> big.get(GetOptions.DEFAULT));
            do {
                small.put(Message.ofText("tea"));
                assertThat(small.get(GetOptions.DEFAULT).message().text()).isEqualTo("tea");
            } while (!got.isDone());
            assertThat(got.get().message().bodyView().equals(sent.bodyView())).isTrue();
            assertThat(proxy.sockets()).isEqualTo(1);
            assertThat(depth()).isZero();
        }
    }

    @Test
    void oneTooLongIsRefusedWithTheObjectItsLimitAndTheSize() throws Exception {
        server.mqsc("DEFINE CHANNEL(NARROW) CHLTYPE(SVRCONN) MAXMSGL(1000)");
        try (QueueManager client = server.connect();
                QueueManager narrow = QueueManager.connect(server.url() + "?channel=NARROW")) {
            assertThatThrownBy(() -> client.put1(name, ofLength(5_000_000), 0))
                    .hasMessageContainingAll("2030", name, "4194304", "5000000");
            assertThatThrownBy(() -> client.put1(name, ofLength(104_857_601), 0))
                    .hasMessageContainingAll("2031", "queue manager", "104857600", "104857601");
            assertThatThrownBy(() -> narrow.put1(name, ofLength(1001), 0))
                    .hasMessageContainingAll("2010", "NARROW", "1000", "1001");
            client.put1(name, ofLength(4 << 20), 0);
            new Hconn(narrow).put1(new MQOD(name), flagged(MQMF_SEGMENTATION_ALLOWED), new MQPMO(), new byte[1001]);
        }
        assertThat(depth()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"0, 5", "1, 5", "2, 3", "10, 1"})
    void sharecnvSetsHowManyConversationsShareASocket(int sharecnv, int sockets) throws Exception {
        server.mqsc("DEFINE CHANNEL(" + name + ") CHLTYPE(SVRCONN) SHARECNV(" + sharecnv + ")");
        try (Proxy proxy = new Proxy(server.port());
                ClientChannel channel = ClientChannel.open(ClientUrl.parse(
                        "waybill://admin:" + server.token() + "@127.0.0.1:" + proxy.port() + "?channel=" + name))) {
            for (int i = 0; i < 4; i++) channel.conversation().put1(name, Message.ofText("x"), 0);
            for (int i = 0; i < 3; i++) {
                try (QueueManager brief = channel.conversation()) {
                    brief.put1(name, Message.ofText("x"), 0);
                }
            }
            assertThat(proxy.sockets()).isEqualTo(sockets);
        }
        assertThat(depth()).isEqualTo(7);
        fails(2540, () -> QueueManager.connect(server.url() + "?channel=ABSENT"));
    }
}
