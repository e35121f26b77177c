package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.Map;

/** DISPLAY GROUP and DISPLAY CFSTATUS, which always show all that they have. */
final class GroupDisplay {
    private GroupDisplay() {}

    static void run(Job job) throws Mistake {
        Generic name = job.request().genericName();
        var _ = job.parameters().takeBare("ALL");
        job.parameters().checkAllTaken();
        if (!job.may(Right.DSP, ObjectType.QMGR, "")) return;
        Administration objects = job.objects();
        List<Map<String, Object>> rows =
                job.request().subject() == Subject.GROUP ? objects.groupStatus() : objects.structureStatus();
        if (!job.passes(
                rows.isEmpty()
                        ? Reason.CF_NOT_AVAILABLE.because(
                                objects.queueManager().name() + " is not in a queue sharing group")
                        : Outcome.OK)) return;
        List<List<Item>> shown = rows.stream()
                .filter(row -> name.matches(String.valueOf(row.get("CFSTRUCT"))))
                .map(Item::of)
                .toList();
        job.answer()
                .accept(
                        shown.isEmpty()
                                ? Results.notFound(objects, ObjectType.CFSTRUCT, name.stem())
                                : Results.displayed(Notice.GROUP_DETAILS, shown));
    }
}
