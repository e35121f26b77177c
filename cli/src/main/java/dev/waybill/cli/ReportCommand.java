package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Print what each application has done since the start, by queue and verb.")
final class ReportCommand extends Subcommand {
    private static final List<String> TEXTS = List.of("APPLTAG", "CONNAME", "QUEUE", "VERB", "REASONS", "INDEX");
    private static final List<String> NUMBERS = List.of(
            "SOCKET",
            "COUNT",
            "FAILED",
            "ENGINEUS",
            "LOGUS",
            "GROUPUS",
            "WAITUS",
            "MSGS",
            "PERSIST",
            "BIG",
            "BYTES",
            "MINBYTES",
            "MAXBYTES",
            "EXAMINED",
            "QTIMEMS",
            "QTIMEMAX",
            "SKIPPED",
            "HANDED",
            "WAKEUPS",
            "LOGN",
            "GROUPN",
            "ELAPSEDUS");

    @Parameters(arity = "0..1", paramLabel = "APPLICATION", description = "Its name, which may end in *. Default: all.")
    String application = "*";

    @Option(names = "--connections", description = "Report each open connection, and not each application.")
    boolean byConnection;

    @Option(
            names = "--period",
            paramLabel = "PERIOD",
            converter = Period.Converter.class,
            description = Period.HELP + " Default: since the start.")
    @Nullable
    Period period;

    @Option(names = "--json", description = "Print a JSON object for each queue and verb, one a line.")
    boolean json;

    @Option(names = "--csv", description = "Print the same as a table for a spreadsheet.")
    boolean csv;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException {
        if (json && csv) throw misuse("give --json or --csv");
        if (byConnection && period != null) throw misuse("a period has applications, and not connections");
        List<Map<String, String>> rows;
        try (QueueManager queueManager = url.connect()) {
            rows = Accounts.of(queueManager, application, byConnection, period);
        }

        if (csv) out().line(String.join(",", TEXTS) + "," + String.join(",", NUMBERS));
        String last = "";
        for (Map<String, String> row : rows) {
            String whose = Accounts.printable(row, "APPLTAG")
                    + (byConnection ? ", connection " + row.get("SOCKET") + " from " + row.get("CONNAME") : "");
            if (!json && !csv && !whose.equals(last))
                out().line((last.isEmpty() ? "" : "\n") + whose)
                        .line(
                                "  Verb       Count  Failed    Average µs: elapsed  engine     log   group  waiting  Queue");
            last = whose;
            out().line(json ? asJson(row) : csv ? asCsv(row) : asText(row));
        }
        out().flush();
        return 0;
    }

    private static String asText(Map<String, String> row) {
        double count = (double) Accounts.number(row, "COUNT");
        StringBuilder text = new StringBuilder(String.format(
                        Locale.ROOT,
                        "  %-7s %,8.0f %,7d %22.1f %7.1f %7.1f %7.1f %8.0f  %s",
                        row.get("VERB"),
                        count,
                        Accounts.number(row, "FAILED"),
                        Accounts.number(row, "ELAPSEDUS") / count,
                        Accounts.number(row, "ENGINEUS") / count,
                        Accounts.number(row, "LOGUS") / count,
                        Accounts.number(row, "GROUPUS") / count,
                        Accounts.number(row, "WAITUS") / count,
                        Accounts.printable(row, "QUEUE"))
                .stripTrailing());
        long messages = Accounts.number(row, "MSGS");
        if (messages > 0)
            text.append(String.format(
                    Locale.ROOT,
                    "%n            %,d persistent; bodies of %,d to %,d bytes, %,d in all",
                    Accounts.number(row, "PERSIST"),
                    Accounts.number(row, "MINBYTES"),
                    Accounts.number(row, "MAXBYTES"),
                    Accounts.number(row, "BYTES")));
        if (Accounts.number(row, "EXAMINED") > 0)
            text.append(String.format(
                    Locale.ROOT,
                    "%n            %,d ms on the queue on average and %,d at most; %,d skipped%s",
                    Accounts.number(row, "QTIMEMS") / messages,
                    Accounts.number(row, "QTIMEMAX"),
                    Accounts.number(row, "SKIPPED"),
                    indexOf(row)));
        if (Accounts.number(row, "WAKEUPS") > 0)
            text.append(String.format(
                    Locale.ROOT,
                    "%n            woken %,d times, and handed a message %,d times",
                    Accounts.number(row, "WAKEUPS"),
                    Accounts.number(row, "HANDED")));
        if ("OPEN".equals(row.get("VERB")) && Accounts.number(row, "GROUPN") > 0)
            text.append(
                    String.format(Locale.ROOT, "%n            %,d needed the group", Accounts.number(row, "GROUPN")));
        if (Accounts.number(row, "FAILED") > 0)
            text.append("\n            reasons: ").append(row.get("REASONS"));
        return text.toString();
    }

    private static String indexOf(Map<String, String> row) {
        String index = Accounts.printable(row, "INDEX");
        return index.isEmpty() ? "" : index.equals("SCAN") ? ", with no index" : ", by the index of " + index;
    }

    private static String asJson(Map<String, String> row) {
        return Json.object(object -> {
            for (String keyword : TEXTS) {
                if (row.containsKey(keyword)) object.writeStringProperty(keyword, row.get(keyword));
            }
            for (String keyword : NUMBERS) {
                if (row.containsKey(keyword)) object.writeNumberProperty(keyword, Accounts.number(row, keyword));
            }
        });
    }

    /** A spreadsheet would run a cell that starts as a formula does. */
    private static String asCsv(Map<String, String> row) {
        return Stream.concat(
                        TEXTS.stream()
                                .map(keyword -> '"'
                                        + Accounts.printable(row, keyword)
                                                .replaceFirst("^\\s*[-=+@]", "'$0")
                                                .replace("\"", "\"\"")
                                        + '"'),
                        NUMBERS.stream().map(keyword -> row.getOrDefault(keyword, "")))
                .collect(Collectors.joining(","));
    }
}
