package dev.waybill.http.rest;

import dev.waybill.admin.Json;
import dev.waybill.http.Response;
import dev.waybill.protocol.CommandResult;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** What a command came to, with a response for each object that it displayed. A command that failed is still HTTP 200. */
final class CommandResponses {
    private static final int FAILED = 2;
    private static final int COMMAND_FAILED = 3008;
    private static final int OBJECT_ALREADY_EXISTS = 4001;
    private static final Pattern NEXT_OBJECT = Pattern.compile("\n(?=[A-Z]{3,4}\\d{3,4}I: )");

    private CommandResponses() {}

    static Response asText(CommandResult result) {
        int reason = reasonOf(result);
        return answer(reason, json -> {
            for (String text : NEXT_OBJECT.split(result.text(), -1)) writeLines(json, reason, "text", List.of(text));
        });
    }

    static Response asJson(CommandResult result) {
        int reason = reasonOf(result);
        return answer(reason, json -> {
            if (!writeObjects(json, result))
                writeLines(json, reason, "message", result.text().lines().toList());
        });
    }

    /** Returns whether there were any. */
    private static boolean writeObjects(JsonGenerator json, CommandResult result) {
        boolean any = false;
        try (JsonParser shown = JsonBody.FACTORY.createParser(ObjectReadContext.empty(), result.json())) {
            shown.nextToken();
            for (JsonToken token; (token = shown.nextToken()) != null; ) {
                if (token != JsonToken.START_OBJECT) continue;
                any = true;
                start(json, 0).writeObjectPropertyStart("parameters");
                for (String keyword; (keyword = shown.nextName()) != null; ) {
                    json.writeName(keyword.toLowerCase(Locale.ROOT));
                    if (shown.nextToken().isBoolean()) json.writeString(shown.getBooleanValue() ? "YES" : "NO");
                    else json.copyCurrentEvent(shown);
                }
                json.writeEndObject().writeEndObject();
            }
        }
        return any;
    }

    private static void writeLines(JsonGenerator json, int reason, String name, List<String> lines) {
        start(json, reason).writeArrayPropertyStart(name);
        lines.forEach(json::writeString);
        json.writeEndArray().writeEndObject();
    }

    private static JsonGenerator start(JsonGenerator json, int reason) {
        return json.writeStartObject()
                .writeNumberProperty("completionCode", reason == 0 ? 0 : FAILED)
                .writeNumberProperty("reasonCode", reason);
    }

    private static Response answer(int reason, Consumer<JsonGenerator> responses) {
        return Response.json(Json.object(json -> {
            responses.accept(json.writeArrayPropertyStart("commandResponse"));
            json.writeEndArray()
                    .writeNumberProperty("overallCompletionCode", reason == 0 ? 0 : FAILED)
                    .writeNumberProperty("overallReasonCode", reason == 0 ? 0 : COMMAND_FAILED);
        }));
    }

    private static int reasonOf(CommandResult result) {
        if (result.status() == CommandResult.Status.PROCESSED) return 0;
        String reason = Json.strings(result.json()).get("reason");
        if (reason != null) return Integer.parseInt(reason);
        return result.text().startsWith("AMQ8150") ? OBJECT_ALREADY_EXISTS : COMMAND_FAILED;
    }
}
