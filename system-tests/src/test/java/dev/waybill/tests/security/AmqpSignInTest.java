package dev.waybill.tests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityRuntimeException;
import java.nio.file.Path;
import java.util.List;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AmqpSignInTest extends SecurityFixture {
    private AmqpDoor door;

    @Override
    void start(String bind, int port, boolean services) throws Exception {
        door = new AmqpDoor(0);
        server = Server.start(new ServerOptions("QM1", folder.resolve("data"), bind, port, null).withDoor(door));
    }

    @BeforeEach
    void allowTheTillToPut() throws Exception {
        mqsc(
                "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('till') AUTHADD(CONNECT)",
                "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('till') AUTHADD(PUT)");
    }

    @Test
    void aPasswordIsNeededAndGivesOnlyItsUsersAuthority() throws Exception {
        assertThat(waybill("waybill://" + address(), "secret\n", "user", "add", "till"))
                .startsWith("0:");
        String url = "amqp://127.0.0.1:" + door.address().getPort();

        for (String refused : List.of("", "?jms.username=till&jms.password=wrong"))
            assertThatThrownBy(() -> new JmsConnectionFactory(url + refused).createContext())
                    .isInstanceOf(JMSSecurityRuntimeException.class);
        String till = url + "?jms.username=till&jms.password=secret";
        mayOnlyPut(till);

        mqsc("SET CHLAUTH(SYSTEM.DEF.AMQP) TYPE(BLOCKUSER) USERLIST('till')");
        assertThatThrownBy(() -> new JmsConnectionFactory(till).createContext())
                .isInstanceOf(JMSSecurityRuntimeException.class);
    }

    @Test
    void aCertificateAloneSignsInOverTls() throws Exception {
        Authority authority = new Authority(folder, "ca");
        Path own = authority.pkcs12("server.p12", "secret", "server");
        mqsc(
                "ALTER QMGR SSLKEYR('" + own + "') KEYRPWD('secret')",
                "SET CHLAUTH(SYSTEM.DEF.AMQP) TYPE(SSLPEERMAP) SSLPEER('CN=till') USERSRC(MAP) MCAUSER('till')");

        mayOnlyPut("amqps://127.0.0.1:" + door.address().getPort() + "?transport.trustStoreLocation=" + own
                + "&transport.trustStorePassword=secret"
                + "&transport.keyStorePassword=secret&transport.keyStoreLocation="
                + authority.pkcs12("till.p12", "secret", "till"));
    }

    private void mayOnlyPut(String url) {
        try (JMSContext till = new JmsConnectionFactory(url).createContext()) {
            till.createProducer().send(till.createQueue("Q"), "tea");
            assertThatThrownBy(() -> till.createConsumer(till.createQueue("Q")))
                    .isInstanceOf(JMSSecurityRuntimeException.class)
                    .hasMessageContaining("2035");
        }
        assertThat(waybill("waybill://" + address(), "", "get", "Q")).isEqualTo("0:tea\n");
    }
}
