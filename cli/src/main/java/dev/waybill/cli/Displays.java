package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Runs MQSC for the commands that are made of it. */
final class Displays {
    private Displays() {}

    /** The objects that a command shows, each by keyword. A display that finds nothing has none. */
    static List<Map<String, String>> run(QueueManager queueManager, String mqsc) throws MqException, Failure {
        CommandResult result = queueManager.command(mqsc);
        if (result.status() != CommandResult.Status.PROCESSED) {
            boolean nothing = Stream.of(Reason.UNKNOWN_OBJECT_NAME, Reason.CF_NOT_AVAILABLE)
                    .anyMatch(reason -> result.json().contains("\"reason\":" + reason.code()));
            if (nothing && mqsc.startsWith("DISPLAY")) return List.of();
            throw new Failure(result.text().lines().skip(1).collect(Collectors.joining(" ")));
        }
        List<Map<String, String>> objects = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), result.json())) {
            json.nextToken();
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                if (token == JsonToken.START_OBJECT) objects.add(new HashMap<>());
                else if (token.isScalarValue() && !objects.isEmpty())
                    objects.get(objects.size() - 1).put(json.currentName(), json.getString());
            }
        }
        return objects;
    }
}
