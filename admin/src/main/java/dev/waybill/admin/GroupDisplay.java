package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.Map;

/** DISPLAY GROUP and DISPLAY CFSTATUS, which always show all that they have. */
final class GroupDisplay {
    private GroupDisplay() {}

    static CommandResult run(Administration objects, Request request) throws Mistake {
        boolean members = request.subject() == Subject.GROUP;
        Generic name = members || request.object().values() == null
                ? new Generic("", true)
                : Display.genericName(request.object().value());
        var unused = request.parameters().takeBare("ALL");
        request.parameters().checkAllTaken();
        List<Map<String, Object>> rows = members ? objects.groupStatus() : objects.structureStatus();
        if (rows.isEmpty()) {
            return Results.failed(Reason.CF_NOT_AVAILABLE.because(
                    objects.queueManager().name() + " is not in a queue sharing group"));
        }
        List<List<Item>> shown = rows.stream()
                .filter(row -> name.matches(String.valueOf(row.get("CFSTRUCT"))))
                .map(row -> row.entrySet().stream()
                        .map(item -> new Item(item.getKey(), item.getValue()))
                        .toList())
                .toList();
        return shown.isEmpty()
                ? Results.notFound(objects, request.subject().type, name.stem())
                : Results.displayed(Notice.GROUP_DETAILS, shown);
    }
}
