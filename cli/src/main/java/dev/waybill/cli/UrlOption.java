package dev.waybill.cli;

import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Which queue manager a command talks to. */
final class UrlOption {
    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The queue manager. Default: WAYBILL_URL, else " + ClientUrl.DEFAULT + ".")
    @Nullable
    String url;

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // Picocli sets it.
    private CommandSpec command;

    ClientUrl parse() throws Failure {
        try {
            return ClientUrl.parse(text());
        } catch (IllegalArgumentException e) {
            if (url == null) throw new Failure("WAYBILL_URL: " + e.getMessage());
            throw new ParameterException(command.commandLine(), "--url: " + e.getMessage());
        }
    }

    QueueManager connect() throws Failure, MqException {
        var _ = parse();
        return QueueManager.connect(text());
    }

    String text() {
        if (url != null) return url;
        String inherited = System.getenv("WAYBILL_URL");
        return inherited == null || inherited.isBlank() ? ClientUrl.DEFAULT : inherited;
    }
}
