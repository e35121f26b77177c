package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.ClientUrl;
import dev.waybill.protocol.LocalToken;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Print the local administrator's token, which changes at each start.")
final class TokenCommand extends Subcommand {
    @Mixin
    final UrlOption url = new UrlOption();

    @Option(names = "--json", description = "Print the user and the token as a JSON object.")
    boolean json;

    @Override
    public Integer call() throws Failure {
        ClientUrl target = url.parse();
        for (InetSocketAddress address : target.addresses()) {
            String token = read(new InetSocketAddress(address.getHostString(), address.getPort()))
                    .orElse(null);
            if (token == null) continue;
            out().line(
                            json
                                    ? Json.object(object -> object.writeStringProperty("user", LocalToken.USER)
                                            .writeStringProperty("token", token))
                                    : token)
                    .flush();
            return 0;
        }
        throw new Failure("no token for " + target
                + ": only a queue manager that this account started has one, at a loopback address; run waybill start");
    }

    private static Optional<String> read(InetSocketAddress address) throws Failure {
        try {
            return LocalToken.read(address);
        } catch (IOException e) {
            throw Failure.unreadable(LocalToken.file(address.getPort()), e);
        }
    }
}
