package dev.waybill.http;

import dev.waybill.admin.Json;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.Map;

/** Reads what a DISPLAY showed. */
public final class Rows {
    private Rows() {}

    /** None if it found nothing, and a {@link Refusal} if it failed otherwise. */
    public static List<Map<String, String>> of(CommandResult result) {
        if (result.status() == CommandResult.Status.PROCESSED) return Json.objects(result.json());
        Map<String, String> failure =
                Json.objects("[" + result.json() + "]").stream().findFirst().orElseThrow();
        Reason reason = Reason.of(Integer.parseInt(failure.getOrDefault("reason", "-1")));
        if (reason == Reason.UNKNOWN_OBJECT_NAME) return List.of();
        throw new Refusal(reason.because(failure.getOrDefault("cause", "")));
    }
}
