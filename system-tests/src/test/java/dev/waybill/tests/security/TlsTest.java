package dev.waybill.tests.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.Message;
import dev.waybill.tests.LocalQueueManager;
import jakarta.jms.JMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TlsTest extends SecurityFixture {
    private Authority authority;
    private String url;

    @BeforeEach
    void giveItAKey() throws Exception {
        authority = new Authority(folder, "ca");
        mqsc("ALTER QMGR SSLKEYR('" + authority.pem("server") + "')");
        url = "waybills://" + address() + "?trust=" + authority.trust();
    }

    @Test
    void messagesOfAnyLengthPassBeforeAndAfterARestart() throws Exception {
        mqsc("ALTER QLOCAL(Q) MAXMSGL(20000000)");
        try (JMSContext jms = new WaybillConnectionFactory(url).createContext();
                var consumer = jms.createConsumer(jms.createQueue("Q"))) {
            for (int length : new int[] {1, 16_384, 70_000, 900_000, 12_000_000}) {
                byte[] body = new byte[length];
                new Random(length).nextBytes(body);
                jms.createProducer().send(jms.createQueue("Q"), body);
                assertThat(consumer.receiveBody(byte[].class)).isEqualTo(body);
            }
            server.close();
            start("127.0.0.1", server.address().getPort(), false);
            jms.createProducer().send(jms.createQueue("Q"), "again");
            assertThat(consumer.receiveBody(String.class)).isEqualTo("again");
        }
        assertThat(waybill(url, "", "status")).contains("SECPROT(TLS");
    }

    @Test
    void aChannelTableWithACipherConnectsOverTls() throws Exception {
        Path table = Files.writeString(
                folder.resolve("ccdt.json"), """
        {"channel": [{"name": "SYSTEM.DEF.SVRCONN", "type": "clientConnection",
          "clientConnection": {"queueManager": "QM1", "connection": [{"host": "127.0.0.1", "port": %d}]},
          "transmissionSecurity": {"cipherSpecification": "ANY_TLS12"}}]}
        """.formatted(server.address().getPort()));

        assertThat(waybill("waybill://QM1?ccdt=" + table + "&trust=" + authority.trust(), "", "status"))
                .contains("SECPROT(TLS");
    }

    @Test
    void theClientChecksTheIssuerAndTheHost() throws Exception {
        assertThat(connect("waybills://" + address())).startsWith("2397").contains("not trusted");
        assertThat(connect(url.replace("127.0.0.1", "localhost")))
                .startsWith("2397")
                .contains("localhost");
        assertThat(connect(url + ".missing")).startsWith("2393").contains("no such file");
    }

    @Test
    void aChannelBetweenQueueManagersChecksBothEnds() throws Exception {
        mqsc(
                "DEFINE CHANNEL(IN) CHLTYPE(RCVR) SSLCIPH(ANY_TLS13) SSLPEER('CN=branch') MCAUSER('link')",
                "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('link') AUTHADD(CONNECT, SETALL)",
                "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('link') AUTHADD(PUT, SETALL)");
        try (var branch = new LocalQueueManager("BRANCH", folder.resolve("branch"));
                QueueManager admin = branch.connect()) {
            branch.mqsc("DEFINE QLOCAL(QM1) USAGE(XMITQ)");
            branch.mqsc("DEFINE CHANNEL(IN) CHLTYPE(SDR) XMITQ(QM1) SSLCIPH(ANY_TLS13) CONNAME('localhost("
                    + server.address().getPort() + ")')");
            assertThat(admin.command("PING CHANNEL(IN)").text()).contains("2393");
            branch.mqsc("ALTER QMGR SSLKEYR('" + authority.pem("branch") + "')");
            assertThat(admin.command("PING CHANNEL(IN)").text()).contains("2393", "localhost");
            branch.mqsc("ALTER CHANNEL(IN) CHLTYPE(SDR) SSLPEER('CN=other')");
            assertThat(admin.command("PING CHANNEL(IN)").text()).contains("2393", "SSLPEER");
            branch.mqsc("ALTER CHANNEL(IN) CHLTYPE(SDR) SSLPEER('CN=server')");
            branch.mqsc("PING CHANNEL(IN)");
            branch.mqsc("START CHANNEL(IN)");
            admin.put1("Q@QM1", Message.ofText("sealed"), 0);
            assertThat(waybill(url, "", "get", "Q", "--wait", "60")).contains("sealed");
        }
    }

    @Test
    void aTrustedCertificateSignsAClientIn() throws Exception {
        mqsc(
                "DEFINE CHANNEL(APPS) CHLTYPE(SVRCONN) SSLCIPH(ANY_TLS12_OR_HIGHER)",
                "SET CHLAUTH(APPS) TYPE(SSLPEERMAP) SSLPEER('CN=till') USERSRC(MAP) MCAUSER('till')",
                "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('till') AUTHADD(CONNECT)");
        String apps = url + "&channel=APPS";

        assertThat(connect(apps + "&keyPassword=pw&key=" + authority.pkcs12("till.p12", "pw", "till")))
                .isEqualTo("connected");
        assertThat(connect(apps + "&key=" + authority.pem("other"))).startsWith("2035");
        assertThat(connect(apps + "&key=" + new Authority(folder, "ca").pem("till")))
                .doesNotStartWith("connected");
        assertThat(connect(apps)).contains("needs a client certificate");
    }

    @Test
    void aCertificateThatIsOutOfDateIsNamedAndNotUsed() throws Exception {
        assertThat(connect(url + "&key=" + authority.expiredPem("till"))).contains("till.pem", "valid only from");
        authority.expiredPem("server");
        assertThat(attempt("REFRESH SECURITY TYPE(SSL)").text()).contains("valid only from", "are kept");
        assertThat(connect(url)).isEqualTo("connected");
    }

    @Test
    void keysAreReloadedAndABadFileKeepsTheOldOnes() throws Exception {
        assertThat(connect(url)).isEqualTo("connected");
        Files.writeString(folder.resolve("server.pem"), "rubbish");
        assertThat(attempt("REFRESH SECURITY TYPE(SSL)").text())
                .contains("server.pem", "neither PEM nor PKCS#12", "are kept");
        assertThat(connect(url)).isEqualTo("connected");

        Authority next = new Authority(folder, "next");
        next.pkcs12("key.p12", "pw", "one", "two");
        mqsc("ALTER QMGR SSLKEYR('" + folder.resolve("key") + "') KEYRPWD('pw') CERTLABL('two')");

        assertThat(connect(url)).startsWith("2397");
        assertThat(connect("waybills://" + address() + "?trust=" + next.trust()))
                .isEqualTo("connected");
    }

    @Test
    void aMissingFileStopsOnlyTls() throws Exception {
        mqsc("ALTER QMGR SSLKEYR('" + folder.resolve("absent") + "')");
        server.close();
        start("127.0.0.1", server.address().getPort(), false);

        mqsc("REFRESH SECURITY TYPE(SSL)");
        assertThat(connect(url)).startsWith("2397").contains("SSLKEYR");
    }
}
