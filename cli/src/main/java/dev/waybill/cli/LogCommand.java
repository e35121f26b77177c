package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.server.LogListing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletionException;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "log",
        description = "List the log since its last checkpoint. The queue manager may be running or stopped.")
final class LogCommand extends Subcommand {
    @Mixin
    final DataOption data = new DataOption();

    @Option(names = "--queue", paramLabel = "QUEUE", description = "List only what concerns this queue.")
    @Nullable
    String queue;

    @Option(
            names = "--stats",
            description = "Print the sizes of the writes and how many commits share a sync, and no records.")
    boolean stats;

    @Option(
            names = "--status",
            description = "Ask a running queue manager for its sync latency, checkpoints and headroom since the start.")
    boolean status;

    @Mixin
    final UrlOption url = new UrlOption();

    @Option(names = "--json", description = "Print JSON objects, one a line.")
    boolean json;

    @Override
    public Integer call() throws Failure, MqException {
        if (status) {
            try (QueueManager queueManager = url.connect()) {
                out().line(shown(Displays.run(queueManager, "DISPLAY LOGSTATUS").get(0)))
                        .flush();
            }
            return 0;
        }
        Path folder = data.folder();
        try {
            LogListing.Totals totals = LogListing.read(folder, entry -> {
                try {
                    if (!stats && (queue == null || queue.equals(entry.object()))) out().line(shown(entry));
                } catch (Failure e) {
                    throw new CompletionException(e);
                }
            });
            if (stats) out().line(shown(totals));
        } catch (IOException e) {
            out().flush();
            throw Failure.unreadable(folder, e);
        } catch (CompletionException e) {
            if (e.getCause() instanceof Failure unwritable) throw unwritable;
            throw e;
        }
        out().flush();
        return 0;
    }

    private String shown(LogListing.Entry entry) {
        if (json)
            return Json.object(object -> object.writeNumberProperty("write", entry.write())
                    .writeNumberProperty("unit", entry.unit())
                    .writeStringProperty("action", entry.action())
                    .writeStringProperty("object", entry.object())
                    .writeStringProperty("msgId", entry.msgId())
                    .writeNumberProperty("bytes", entry.bytes()));
        return String.format(
                Locale.ROOT,
                "write %-6d %-12s %s %s%s",
                entry.write(),
                entry.unit() == 0 ? "" : "unit " + entry.unit(),
                entry.action(),
                entry.object().replaceAll("\\p{Cc}", " "),
                entry.msgId().isEmpty() ? "" : " " + entry.msgId() + " " + entry.bytes() + " bytes");
    }

    private String shown(LogListing.Totals totals) {
        if (json)
            return Json.object(object -> {
                object.writeNumberProperty("writes", totals.writes())
                        .writeNumberProperty("bytes", totals.bytes())
                        .writeNumberProperty("commits", totals.commits())
                        .writeNumberProperty("messageBytes", totals.messageBytes())
                        .writeObjectPropertyStart("writeSizes");
                totals.writeSizes().forEach((size, count) -> object.writeNumberProperty(size.toString(), count));
                object.writeEndObject();
            });
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "%,d commits in %,d synced writes, or %.1f for each sync%n%,d bytes written for %,d of bodies",
                totals.commits(),
                totals.writes(),
                (double) totals.commits() / Math.max(1, totals.writes()),
                totals.bytes(),
                totals.messageBytes()));
        totals.writeSizes()
                .forEach((size, count) ->
                        text.append(String.format(Locale.ROOT, "%n  up to %,5d KiB: %,d", size / 1024, count)));
        return text.toString();
    }

    private String shown(Map<String, String> status) {
        ToLongFunction<String> number = keyword -> Accounts.number(status, keyword);
        if (json)
            return Json.object(object -> new TreeSet<>(status.keySet())
                    .forEach(keyword -> Json.write(
                            object,
                            keyword,
                            keyword.equals("QMNAME") ? status.get(keyword) : (Object) number.applyAsLong(keyword))));
        long writes = Math.max(1, number.applyAsLong("WRITES"));
        return String.format(
                Locale.ROOT,
                """
 Writes       %,d, of %,d bytes on average and %,d at most
 Commits      %,d, or %.1f for each sync
 Sync         %,d µs at the median, %,d at the 99th percentile and %,d at most
 Checkpoints  %,d, the last of %,d ms
 Headroom     %,d of %,d MiB in use before senders wait; %,d MiB free on the disk""",
                number.applyAsLong("WRITES"),
                number.applyAsLong("BYTES") / writes,
                number.applyAsLong("MAXWRITE"),
                number.applyAsLong("COMMITS"),
                (double) number.applyAsLong("COMMITS") / writes,
                number.applyAsLong("SYNCP50US"),
                number.applyAsLong("SYNCP99US"),
                number.applyAsLong("SYNCMAXUS"),
                number.applyAsLong("CHECKPOINTS"),
                number.applyAsLong("CKPTMS"),
                number.applyAsLong("LOGINUSE") >> 20,
                number.applyAsLong("LOGLIMIT") >> 20,
                number.applyAsLong("DISKFREE") >> 20);
    }
}
