package dev.waybill.tests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.http.HttpDoor;
import dev.waybill.protocol.KeyRepository;
import dev.waybill.protocol.LocalToken;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.tests.http.Http;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import javax.net.SocketFactory;
import org.junit.jupiter.api.Test;

class HttpsTest extends SecurityFixture {
    private HttpDoor door;

    @Override
    void start(String bind, int port, boolean services) throws Exception {
        door = new HttpDoor();
        server = Server.start(new ServerOptions("QM1", folder.resolve("data"), bind, port, null).withDoor(door));
    }

    @Test
    void aSessionThatBeganOverTlsStaysOnIt() throws Exception {
        Authority authority = new Authority(folder, "ca");
        Http secure = new Http(trusting(authority), "127.0.0.1", door.address().getPort());

        String link = waybill("waybills://" + address() + "?trust=" + authority.trust(), "", "console", "--print");
        assertThat(link).startsWith("0:https://");
        Http.Reply redeemed = secure.with(
                        "X-Waybill-CSRF", link.substring(link.indexOf('=') + 1).strip())
                .call("redeem");

        assertThat(redeemed.head()).contains("Secure");
        assertThat(secure.inSession(redeemed)
                        .with("Host", "any.name")
                        .call("queues")
                        .status())
                .isEqualTo(200);
        assertThat(plain("127.0.0.1").inSession(redeemed).call("queues").status())
                .isEqualTo(401);
    }

    @Test
    void anotherMachineNeedsTlsUnlessPlainpwdSaysOtherwise() throws Exception {
        Optional<InetAddress> own = ownAddress();
        assumeTrue(own.isPresent(), "this machine has no address but loopback");
        server.close();
        start("0.0.0.0", 0, false);
        String token = LocalToken.read(new InetSocketAddress(
                        InetAddress.getLoopbackAddress(), server.address().getPort()))
                .orElseThrow();
        Http far = plain(own.get().getHostAddress());
        Http secure = new Http(trusting(new Authority(folder, "ca")), far.host(), far.port());

        assertThat(far.get("/console/").text("error")).contains("https://");
        assertThat(far.as("admin", token).get("/metrics").text("error")).contains("PLAINPWD(ANYWHERE)");
        assertThat(far.get("/health/ready").status()).isEqualTo(200);
        assertThat(secure.as("admin", token).get("/metrics").status()).isEqualTo(200);
        mqsc("ALTER QMGR PLAINPWD(ANYWHERE)");
        assertThat(far.as("admin", token).call("sign-in").status()).isEqualTo(200);
        Http.Reply near = plain("127.0.0.1").as("admin", token).call("sign-in");
        assertThat(far.inSession(near).call("queues").status()).isEqualTo(401);
    }

    private Http plain(String host) {
        return new Http(SocketFactory.getDefault(), host, door.address().getPort());
    }

    /** Gives the queue manager a key from this authority. */
    private SocketFactory trusting(Authority authority) throws Exception {
        mqsc("ALTER QMGR SSLKEYR('" + authority.pem("server") + "')");
        return KeyRepository.context(null, new KeyRepository(authority.trust(), "").trust())
                .getSocketFactory();
    }
}
