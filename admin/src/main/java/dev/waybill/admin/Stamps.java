package dev.waybill.admin;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Map;

/** Dates and times as MQSC shows them, in the queue manager's zone. */
public final class Stamps {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH.mm.ss");

    private Stamps() {}

    /** Both are blank for 0, which is never. */
    public static Map<String, String> of(String dateKeyword, String timeKeyword, long millis) {
        ZonedDateTime at = Instant.ofEpochMilli(millis).atZone(ZoneId.systemDefault());
        return Map.of(
                dateKeyword,
                millis == 0 ? "" : at.toLocalDate().toString(),
                timeKeyword,
                millis == 0 ? "" : TIME.format(at));
    }
}
