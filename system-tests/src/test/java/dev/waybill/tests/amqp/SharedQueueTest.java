package dev.waybill.tests.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.client.QueueManager;
import dev.waybill.group.GroupOptions;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.LocalToken;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.tests.Ports;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Modified;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedQueueTest {
    @TempDir
    Path folder;

    private final List<FutureTask<Server>> members = new ArrayList<>();
    private final List<AmqpDoor> doors = List.of(new AmqpDoor(0), new AmqpDoor(0), new AmqpDoor(0));

    @AfterEach
    void stopMembers() throws Exception {
        for (FutureTask<Server> member : members) member.get().close();
        for (FutureTask<Server> member : members)
            assertThat(member.get().awaitStop()).isEmpty();
    }

    /** Of two members, at least one is not the leader. */
    @Test
    void messagesCrossBetweenFrontDoorsOnDifferentMembers() throws Exception {
        startGroup();
        String url = "waybill://127.0.0.1:" + members.get(2).get().address().getPort();
        try (QueueManager admin = QueueManager.connect(url)) {
            assertThat(admin.command("DEFINE QLOCAL(Q) QSGDISP(SHARED)").status())
                    .isEqualTo(CommandResult.Status.PROCESSED);
        }
        for (int member = 0; member < 2; member++) {
            String token = LocalToken.read(members.get(member).get().address()).orElseThrow();
            InetSocketAddress at = doors.get(member).address();
            try (JMSContext own = new WaybillConnectionFactory(url).createContext();
                    JMSContext qpid = new JmsConnectionFactory("admin", token, "amqp://127.0.0.1:" + at.getPort())
                            .createContext();
                    Peer peer = new Peer(at, token)) {
                MappingTest.cross(qpid, own);
                MappingTest.cross(own, qpid);
                MappingTest.askTheMqi(qpid, url);

                own.createProducer().send(own.createQueue("Q"), "a").send(own.createQueue("Q"), "b");
                Receiver link = peer.receiver("Q", 2);
                List<IncomingDelivery> got = peer.next(2);
                got.get(1).disposition(Accepted.getInstance(), true);
                got.get(0).disposition(new Modified(true, false), true);
                link.addCredit(1);
                assertThat(Peer.read(peer.next().disposition(Accepted.getInstance(), true)))
                        .isEqualTo("a1");
                peer.close(link);
                assertThat(own.createConsumer(own.createQueue("Q")).receiveNoWait())
                        .isNull();
            }
        }
    }

    private void startGroup() throws IOException {
        String addresses = Ports.members("QM0", "QM1", "QM2");
        GroupOptions group = new GroupOptions(
                "QSG1", GroupOptions.parseMembers(addresses), Files.writeString(folder.resolve("key"), "k".repeat(32)));
        for (int i = 0; i < doors.size(); i++) {
            ServerOptions options = new ServerOptions("QM" + i, folder.resolve("QM" + i), "127.0.0.1", 0, null, group)
                    .withDoor(doors.get(i));
            members.add(new FutureTask<>(() -> Server.start(options)));
            new Thread(members.get(i)).start();
        }
    }
}
