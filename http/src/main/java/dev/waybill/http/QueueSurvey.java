package dev.waybill.http;

import dev.waybill.engine.Definition;
import dev.waybill.protocol.CommandResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** The status of every queue that a client may display, asked for in slices so that no turn of the engine's is long. */
public final class QueueSurvey {
    private static final int SLICE = 1200;
    private static final String ATTRIBUTES = "CURDEPTH MSGAGE ARRIVED DEPARTED IPPROCS OPPROCS UNCOM";

    /** A queue, with its status by keyword. */
    public record Row(Definition queue, Map<String, String> status) {
        /** UNCOM is NO for none. */
        public long number(String keyword) {
            String value = status.getOrDefault(keyword, "NO");
            return value.equals("NO") ? 0 : Long.parseLong(value);
        }
    }

    private QueueSurvey() {}

    /** In order of name. It completes on a thread other than the engine's, where the rows can be worked on at leisure. */
    public static CompletableFuture<List<Row>> of(Client client) {
        List<Definition> queues = client.connection().displayableQueues();
        List<String> names = new ArrayList<>();
        slice(queues.stream().map(Definition::name).toList(), "", names);
        return client.commands(names.stream()
                        .map(name -> "DISPLAY QSTATUS('" + name + "') " + ATTRIBUTES)
                        .toList())
                .thenApplyAsync(results -> rowsOf(queues, results));
    }

    /** Adds generic names that between them match each of these once. All of these start with the stem. */
    private static void slice(List<String> names, String stem, List<String> slices) {
        if (names.size() <= SLICE) {
            slices.add(stem + "*");
            return;
        }
        int next = stem.length() + 1;
        names.stream()
                .collect(Collectors.groupingBy(name -> name.substring(0, Math.min(next, name.length()))))
                .forEach((longer, sharing) -> {
                    if (longer.equals(stem)) slices.add(stem);
                    else slice(sharing, longer, slices);
                });
    }

    private static List<Row> rowsOf(List<Definition> queues, List<CommandResult> results) {
        Map<String, Map<String, String>> byName = new HashMap<>();
        for (CommandResult result : results) {
            for (Map<String, String> row : Rows.of(result)) byName.put(row.get("QUEUE"), row);
        }
        return queues.stream()
                .filter(queue -> byName.containsKey(queue.name()))
                .map(queue -> new Row(queue, byName.getOrDefault(queue.name(), Map.of())))
                .toList();
    }
}
