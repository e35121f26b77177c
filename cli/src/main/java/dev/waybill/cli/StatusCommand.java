package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "List the queue manager's running parts.")
final class StatusCommand extends Subcommand {
    @Mixin
    final UrlOption url = new UrlOption();

    @Option(names = "--json", description = "Print each part as a JSON object.")
    boolean json;

    @Override
    public Integer call() throws Failure, MqException {
        try (QueueManager queueManager = url.connect()) {
            for (Map<String, String> row : Displays.run(queueManager, "DISPLAY QMSTATUS ALL")) {
                show("engine", row, "QMNAME", "STATUS", "CONNS", "STARTDA", "STARTTI");
                // A log writer that fails stops the engine, so the two have one status.
                show("log-writer", row, "QMNAME", "STATUS");
                show("command-server", row, "QMNAME", "CMDSERV");
            }
            for (Map<String, String> row : Displays.run(queueManager, "DISPLAY LSSTATUS(*) ALL"))
                show("listener", row, "LISTENER", "STATUS", "IPADDR", "PORT");
            for (Map<String, String> row : Displays.run(queueManager, "DISPLAY SVSTATUS(*) ALL"))
                show("service", row, "SERVICE", "STATUS", "PID", "STARTCMD");
            for (Map<String, String> row : Displays.run(queueManager, "DISPLAY GROUP"))
                show("group-member", row, "QMNAME", "STATUS", "QSGNAME", "CONNAME", "LEADS");
            for (Map<String, String> row : Displays.run(queueManager, "DISPLAY CHSTATUS(*) ALL"))
                show("channel", row, "CHANNEL", "STATUS", "CONNAME", "MCAUSER", "RAPPLTAG", "SECPROT");
        }
        out().flush();
        return 0;
    }

    private void show(String part, Map<String, String> row, String nameKeyword, String statusKeyword, String... details)
            throws Failure {
        String name = row.getOrDefault(nameKeyword, "");
        String status = row.getOrDefault(statusKeyword, "");
        List<String> given = Stream.of(details)
                .filter(keyword -> !row.getOrDefault(keyword, "").isBlank())
                .toList();
        out().line(
                        json
                                ? Json.object(object -> {
                                    object.writeStringProperty("part", part)
                                            .writeStringProperty("name", name)
                                            .writeStringProperty("status", status);
                                    given.forEach(keyword -> object.writeStringProperty(keyword, row.get(keyword)));
                                })
                                : "%-15s %-24s %-9s %s"
                                        .formatted(
                                                part,
                                                name,
                                                status,
                                                given.stream()
                                                        .map(keyword -> keyword + "(" + row.get(keyword) + ")")
                                                        .collect(Collectors.joining(" ")))
                                        .strip());
    }
}
