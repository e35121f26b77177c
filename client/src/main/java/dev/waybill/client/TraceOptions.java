package dev.waybill.client;

/**
 * Whether and where to trace.
 *
 * @param folder empty to leave it to {@code WAYBILL_TRACE}
 * @param megabytes the size at which a trace stops
 */
public record TraceOptions(String folder, int megabytes) {
    static final int DEFAULT_MEGABYTES = 100;

    /** Blank if there is to be no trace. */
    String chosenFolder() {
        return folder.isEmpty() ? System.getenv().getOrDefault("WAYBILL_TRACE", "") : folder;
    }
}
