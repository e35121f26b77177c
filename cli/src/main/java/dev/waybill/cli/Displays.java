package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
        return Json.objects(result.json());
    }
}
