package dev.waybill.tests.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A queue manager for each test, which refuses a wrong password at once. */
abstract class SecurityFixture {
    @TempDir
    Path folder;

    Server server;

    @BeforeEach
    void startQueueManager() throws Exception {
        start("127.0.0.1", 0, true);
        mqsc("DEFINE QLOCAL(Q)", "ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) FAILDLAY(0)");
    }

    @AfterEach
    void stopQueueManager() {
        server.close();
        assertThat(server.awaitStop()).isEmpty();
    }

    void start(String bind, int port, boolean services) throws Exception {
        server =
                Server.start(new ServerOptions("QM1", folder.resolve("data"), bind, port, null).withServices(services));
    }

    /** One of this machine's, by which a client seems to come from another. */
    static Optional<InetAddress> ownAddress() throws IOException {
        return NetworkInterface.networkInterfaces()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
                .findFirst();
    }

    String address() {
        return "127.0.0.1:" + server.address().getPort();
    }

    CommandResult attempt(String command) throws MqException {
        try (QueueManager admin = QueueManager.connect("waybill://" + address())) {
            return admin.command(command);
        }
    }

    void mqsc(String... commands) throws MqException {
        for (String command : commands) {
            CommandResult result = attempt(command);
            assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
        }
    }

    /** The exit code, a colon, and all that the command printed. */
    String waybill(String url, String input, String... args) {
        var out = new ByteArrayOutputStream();
        int exit = Main.run(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                out,
                out,
                Stream.concat(Stream.of(args), Stream.of("--url", url)).toArray(String[]::new));
        return exit + ":" + out.toString(StandardCharsets.UTF_8);
    }

    String signIn(String user, String password) {
        return connect("waybill://" + user + ":" + password + "@" + address());
    }

    /** Why the connection failed, or "connected". */
    static String connect(String url) {
        try {
            QueueManager.connect(url).close();
            return "connected";
        } catch (MqException e) {
            return e.getMessage();
        }
    }

    /** Stops the queue manager first. */
    String audited() throws IOException {
        server.close();
        return Files.readString(folder.resolve("data/audit.log"));
    }
}
