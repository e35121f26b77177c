package dev.waybill.http.console;

import dev.waybill.admin.Json;
import dev.waybill.admin.MqscScript;
import dev.waybill.admin.RadarChart;
import dev.waybill.admin.Splat;
import dev.waybill.http.Client;
import dev.waybill.http.QueueSurvey;
import dev.waybill.http.Response;
import dev.waybill.http.Rows;
import dev.waybill.protocol.CommandResult;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;

/** The console's calls that are made of MQSC. Their answers can be long, so they are written on another thread. */
final class Reports {
    private static final List<String> STATUS =
            List.of("CURDEPTH", "MSGAGE", "ARRIVED", "DEPARTED", "IPPROCS", "OPPROCS", "UNCOM");

    private Reports() {}

    /** Each command of a script, with its secrets masked, and its answer as text and as JSON. */
    static CompletableFuture<Response> mqsc(Client client, String script) {
        List<MqscScript.Command> commands = MqscScript.commandsOf(script);
        return client.commands(commands.stream().map(MqscScript.Command::text).toList())
                .thenApplyAsync(results -> Response.json(Json.object(json -> {
                    json.writeArrayPropertyStart("results");
                    for (int i = 0; i < results.size(); i++)
                        json.writeStartObject()
                                .writeStringProperty(
                                        "command",
                                        String.join("\n", commands.get(i).shown()))
                                .writeStringProperty("text", results.get(i).text())
                                .writeName("result")
                                .writeRawValue(results.get(i).json())
                                .writeEndObject();
                    json.writeEndArray();
                })));
    }

    /** A queue is an array and not an object, since there may be tens of thousands. */
    static CompletableFuture<Response> queues(Client client) {
        return QueueSurvey.of(client)
                .thenApplyAsync(rows -> Response.json(Json.object(json -> {
                    json.writeArrayPropertyStart("columns").writeString("QUEUE");
                    json.writeString("QSGDISP").writeString("MAXDEPTH");
                    STATUS.forEach(json::writeString);
                    json.writeEndArray().writeArrayPropertyStart("rows");
                    for (QueueSurvey.Row row : rows) {
                        json.writeStartArray()
                                .writeString(row.queue().name())
                                .writeString(row.queue().get("QSGDISP"))
                                .writeNumber(row.queue().number("MAXDEPTH"));
                        STATUS.forEach(keyword -> json.writeNumber(row.number(keyword)));
                        json.writeEndArray();
                    }
                    json.writeEndArray();
                })));
    }

    /** The accounts, each application's pattern, and a chart of the one or two that are named. */
    static CompletableFuture<Response> applications(Client client, List<String> drawn) {
        return client.command("DISPLAY ACCOUNT(*)")
                .thenApplyAsync(accounts -> Response.json(Json.object(json -> write(json, accounts, drawn))));
    }

    private static void write(JsonGenerator json, CommandResult accounts, List<String> drawn) {
        Map<String, List<Map<String, String>>> byName =
                Rows.of(accounts).stream().collect(Collectors.groupingBy(row -> row.getOrDefault("APPLTAG", "")));
        json.writeName("accounts").writeRawValue(accounts.json()).writeArrayPropertyStart("patterns");
        byName.forEach((name, rows) -> json.writeStartArray()
                .writeString(name)
                .writeString(Splat.of(name, rows).pattern())
                .writeEndArray());
        json.writeEndArray();
        List<Splat> splats = drawn.stream()
                .filter(byName::containsKey)
                .limit(2)
                .map(name -> Splat.of(name, byName.getOrDefault(name, List.of())))
                .toList();
        if (!splats.isEmpty()) json.writeStringProperty("svg", RadarChart.of(splats));
    }
}
