package dev.waybill.http.monitoring;

import dev.waybill.admin.Json;
import dev.waybill.http.Client;
import dev.waybill.http.QueueSurvey;
import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import dev.waybill.http.Rows;
import dev.waybill.protocol.CommandResult;
import dev.waybill.server.Entrance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Answers a scrape with what MQSC shows to the user who scrapes. */
public final class Metrics {
    private static final int DEFAULT_QUEUES = 1000;
    private static final int MOST_QUEUES = 100_000;

    private Metrics() {}

    public static CompletableFuture<Response> answer(Entrance entrance, Request request) {
        int most = request.number("queues", MOST_QUEUES, DEFAULT_QUEUES);
        return Client.signIn(entrance, request, "waybill metrics", false)
                .thenCompose(client -> scrape(entrance, client, most))
                .exceptionally(failure -> Refusal.of(failure).challenging().response());
    }

    private static CompletableFuture<Response> scrape(Entrance entrance, Client client, int most) {
        Exposition out = new Exposition(entrance.queueManager());
        out.add(Catalogue.READY, Map.of("READY", entrance.isReady() ? "1" : "0"));
        List<String> commands = new ArrayList<>(List.of("DISPLAY QMSTATUS"));
        Catalogue.DISPLAYS.forEach(display -> commands.add(display.command()));
        return client.commands(commands).thenCompose(results -> {
            // This fails for a user with no DSP on the queue manager, who must not be shown a healthy blank.
            for (Map<String, String> row : Rows.of(results.get(0))) out.add(Catalogue.QUEUE_MANAGER, row);
            return QueueSurvey.of(client).thenApplyAsync(queues -> {
                addQueues(out, queues, most);
                addDisplays(out, results.subList(1, results.size()));
                return out.response();
            });
        });
    }

    /** A temporary queue is left out, since each would make series that are never seen again. */
    private static void addQueues(Exposition out, List<QueueSurvey.Row> all, int most) {
        List<QueueSurvey.Row> lasting = all.stream()
                .filter(row -> !row.queue().is("DEFTYPE", "TEMPDYN"))
                .sorted(Comparator.<QueueSurvey.Row>comparingLong(row -> -row.number("CURDEPTH"))
                        .thenComparingLong(row -> -row.number("ARRIVED")))
                .toList();
        for (QueueSurvey.Row row : lasting.subList(0, Math.min(most, lasting.size()))) {
            Map<String, String> values = new HashMap<>(row.status());
            values.put("UNCOM", Long.toString(row.number("UNCOM")));
            values.put("MAXDEPTH", row.queue().get("MAXDEPTH"));
            out.add(Catalogue.QUEUES, values);
        }
        long depth = all.stream().mapToLong(row -> row.number("CURDEPTH")).sum();
        out.add(
                Catalogue.TOTALS,
                Map.of(
                        "QUEUES", Integer.toString(all.size()),
                        "OMITTED", Integer.toString(Math.max(0, lasting.size() - most)),
                        "MESSAGES", Long.toString(depth)));
    }

    /** One that found nothing, as DISPLAY GROUP does outside a group, has no rows. */
    private static void addDisplays(Exposition out, List<CommandResult> results) {
        for (int i = 0; i < results.size(); i++) {
            for (Map<String, String> row : Json.objects(results.get(i).json()))
                out.add(Catalogue.DISPLAYS.get(i).metrics(), row);
        }
    }
}
