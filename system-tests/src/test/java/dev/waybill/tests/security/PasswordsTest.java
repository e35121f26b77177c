package dev.waybill.tests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.VerbWriter;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.Test;

class PasswordsTest extends SecurityFixture {
    @Test
    void aUserMayDoOnlyWhatItWasGiven() throws Exception {
        String admin = "waybill://" + address();
        String ann = "waybill://ann:s%C3%A9same@" + address();
        assertThat(waybill(admin, "s\u00e9same\r\n", "user", "add", "ann", "--group", "shop", "--group", "eu"))
                .isEqualTo("0:");
        assertThat(waybill(admin, "", "user", "list", "--json"))
                .isEqualTo("0:{\"user\":\"ann\",\"groups\":[\"shop\",\"eu\"]}\n");
        assertThat(connect(ann)).startsWith("2035").contains("lacks CONNECT");

        mqsc(
                "SET AUTHREC OBJTYPE(QMGR) GROUP('shop') AUTHADD(CONNECT)",
                "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(PUT)");

        assertThat(waybill(ann, "tea\n", "put", "Q")).startsWith("0:");
        assertThat(waybill(ann, "", "get", "Q")).startsWith("1:2035");
        assertThat(waybill(ann, "", "user", "delete", "ann")).startsWith("1:2035");
        assertThat(waybill(admin, "", "get", "Q")).isEqualTo("0:tea\n");
        assertThat(waybill(admin, "", "user", "delete", "ann")).isEqualTo("0:");
        assertThat(connect(ann)).contains("wrong user or password");
        assertThat(audited())
                .contains("\"EVENT\":\"CHANGED\"", "DEFINE USER('ann')", "\"LACKS\":\"GET on queue Q\"", "no such USER")
                .doesNotContain("pbkdf2", "same");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("data/audit.log"))))
                .isEqualTo("rw-------");
    }

    @Test
    void aNewPasswordKeepsTheGroupsAndNothingStandsInForAMissingAuthinfo() throws Exception {
        define("ann", "old", "mqm");
        assertThat(waybill("waybill://" + address(), "new\n", "user", "add", "ann"))
                .isEqualTo("0:");
        assertThat(signIn("ann", "new")).isEqualTo("connected");

        mqsc("ALTER QMGR CONNAUTH(TYPO)");
        assertThat(attempt("REFRESH SECURITY").text()).contains("CONNAUTH names TYPO");
        assertThat(signIn("ann", "new")).startsWith("2537");
    }

    @Test
    void aRememberedPasswordEndsWhenItIsChanged() throws Exception {
        define("ann", "old", "mqm");
        assertThat(signIn("ann", "old")).isEqualTo("connected");

        define("ann", "new", "mqm");

        assertThat(signIn("ann", "old")).startsWith("2035").isEqualTo(signIn("ann", ""));
        assertThat(signIn("ann", "new")).isEqualTo("connected");
    }

    @Test
    void anAdministratorsNameIsNotEnough() throws Exception {
        define("admin", "pw", "shop");
        assertThat(signIn("admin", "pw")).startsWith("2035").contains("--group mqm");

        define("admin", "pw", "mqm");
        assertThat(signIn("admin", "pw")).isEqualTo("connected");
    }

    @Test
    void aPasswordLeavesLoopbackInClearOnlyIfBothEndsSaySo() throws Exception {
        Optional<InetAddress> own = ownAddress();
        assumeTrue(own.isPresent(), "this machine has no address but loopback");
        define("ann", "pw", "mqm");
        server.close();
        start("0.0.0.0", 0, false);
        String url = "waybill://ann:pw@" + own.get().getHostAddress() + ":"
                + server.address().getPort();

        assertThat(connect(url)).contains("was not sent", "plainPassword=true");
        assertThat(connect(url + "?plainPassword=true")).startsWith("2035").contains("PLAINPWD(ANYWHERE)");
        mqsc("ALTER QMGR PLAINPWD(ANYWHERE)");
        assertThat(connect(url + "?plainPassword=true")).isEqualTo("connected");
    }

    @Test
    void framesBehindTheHelloWaitForItsVerdict() throws Exception {
        define("ann", "pw", "mqm");
        Encoder bytes = new Encoder(256);
        ChannelWriter writer = new ChannelWriter(() -> bytes);
        writer.hello(new Hello("ann", "pw", "test", Hello.DEFAULT_CHANNEL, 10_000));
        writer.begin(1, Ids.uniqueNumber(), 0);
        new VerbWriter(() -> bytes, 1).put1(1, "Q", Mqi.MQPMO_NONE, Message.ofText("eager"));

        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.address().getPort())) {
            socket.getOutputStream().write(bytes.toArray());

            assertThat(waybill("waybill://" + address(), "", "get", "Q", "--wait", "60"))
                    .isEqualTo("0:eager\n");
        }
    }

    /** With few iterations, to be quick. */
    private void define(String user, String password, String group) throws Exception {
        byte[] salt = new byte[16];
        byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec(password.toCharArray(), salt, 10, 256))
                .getEncoded();
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        mqsc("DEFINE USER('%s') PWHASH('pbkdf2-sha256$10$%s$%s') GROUPS('%s') REPLACE"
                .formatted(user, base64.encodeToString(salt), base64.encodeToString(hash), group));
    }
}
