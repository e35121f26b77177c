package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "advise",
        description = "Name the wasteful habits that applications have shown since the start, each with its fix.")
final class AdviseCommand extends Subcommand {
    @Option(names = "--json", description = "Print the findings as a JSON array.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException {
        List<Map<String, String>> findings;
        try (QueueManager queueManager = url.connect()) {
            findings = Displays.run(queueManager, "DISPLAY ADVICE(*)");
        }
        out().line(
                        json
                                ? findings.stream()
                                        .map(AdviseCommand::asJson)
                                        .collect(Collectors.joining(",", "[", "]"))
                                : asText(findings))
                .flush();
        return 0;
    }

    static String asText(List<Map<String, String>> findings) {
        return findings.isEmpty()
                ? "No application has shown a wasteful habit."
                : findings.stream().map(AdviseCommand::asText).collect(Collectors.joining("\n\n"));
    }

    private static String asText(Map<String, String> finding) {
        String queue = Accounts.printable(finding, "QUEUE");
        return "%s: %s%s\n  Seen: %s.\n  Cost: %s.\n  Fix:  %s."
                .formatted(
                        finding.get("RULE"),
                        Accounts.printable(finding, "APPLTAG"),
                        queue.isEmpty() ? "" : ", on " + queue,
                        finding.get("EVIDENCE"),
                        finding.get("COST"),
                        finding.get("FIX"));
    }

    private static String asJson(Map<String, String> finding) {
        return Json.object(object -> {
            object.writeStringProperty("application", finding.get("APPLTAG"));
            for (String keyword : List.of("RULE", "QUEUE", "EVIDENCE", "COST", "FIX"))
                object.writeStringProperty(keyword.toLowerCase(Locale.ROOT), finding.get(keyword));
        });
    }
}
