package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.ClientUrl;
import dev.waybill.group.GroupException;
import dev.waybill.group.GroupKey;
import dev.waybill.protocol.LocalToken;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Print the local administrator's token, which changes at each start.")
final class TokenCommand extends Subcommand {
    @Mixin
    final UrlOption url = new UrlOption();

    @Option(names = "--json", description = "Print the user and the token as a JSON object.")
    boolean json;

    @Option(
            names = "--group-key",
            paramLabel = "FILE",
            description = "Print instead the token that every member of the group with this key accepts.")
    @Nullable
    Path groupKey;

    @Override
    public Integer call() throws Failure {
        String token = groupKey == null ? localToken() : groupToken(groupKey);
        out().line(
                        json
                                ? Json.object(object -> object.writeStringProperty("user", LocalToken.USER)
                                        .writeStringProperty("token", token))
                                : token)
                .flush();
        return 0;
    }

    private static String groupToken(Path key) throws Failure {
        try {
            return GroupKey.token(key);
        } catch (GroupException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    private String localToken() throws Failure {
        ClientUrl target = url.parse();
        for (InetSocketAddress address : target.addresses()) {
            Optional<String> token = read(new InetSocketAddress(address.getHostString(), address.getPort()));
            if (token.isPresent()) return token.get();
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
