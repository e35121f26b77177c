package dev.waybill.http.monitoring;

import static dev.waybill.http.monitoring.Metric.by;
import static dev.waybill.http.monitoring.Metric.counting;
import static dev.waybill.http.monitoring.Metric.reading;
import static dev.waybill.http.monitoring.Metric.whether;

import java.util.List;

/** Every metric. No label is an address, a connection or a message, so the number of series stays bounded. */
final class Catalogue {
    record Display(String command, List<Metric> metrics) {}

    private static final double MILLIS = 1e3;
    private static final double MICROS = 1e6;

    static final List<Metric> READY =
            List.of(reading("ready", "READY", "1 if it serves, and every structure has a leader"));
    static final List<Metric> QUEUE_MANAGER = List.of(reading("conversations", "CONNS", "Open conversations"));
    static final List<Metric> TOTALS = List.of(
            reading("queues", "QUEUES", "Local queues"),
            reading("queues_omitted", "OMITTED", "Queues past the limit, which have no series"),
            reading("messages", "MESSAGES", "Messages on all queues"));
    static final List<Metric> QUEUES = by(
            "queue=QUEUE",
            reading("queue_depth", "CURDEPTH", "Messages on the queue"),
            reading("queue_max_depth", "MAXDEPTH", "Its MAXDEPTH"),
            reading("queue_oldest_message_age_seconds", "MSGAGE", "How long its oldest message has waited"),
            reading("queue_arrived_total", "ARRIVED", "Messages that have arrived"),
            reading("queue_departed_total", "DEPARTED", "Messages that have left"),
            reading("queue_uncommitted", "UNCOM", "Uncommitted puts and gets"),
            reading("queue_input_handles", "IPPROCS", "Handles open for input"),
            reading("queue_output_handles", "OPPROCS", "Handles open for output"));

    static final List<Display> DISPLAYS = List.of(
            new Display(
                    "DISPLAY LOGSTATUS",
                    List.of(
                            reading("log_writes_total", "WRITES", "Writes to the log, each with one sync"),
                            reading("log_records_total", "RECORDS", "Records logged"),
                            reading("log_commits_total", "COMMITS", "Units of work logged"),
                            reading("log_written_bytes_total", "BYTES", "Bytes logged"),
                            reading("log_sync_seconds_total", "SYNCUS", MICROS, "Time in writes and syncs"),
                            reading("log_sync_p99_seconds", "SYNCP99US", MICROS, "The 99th percentile of a sync"),
                            reading("log_checkpoints_total", "CHECKPOINTS", "Checkpoints"),
                            reading("log_last_checkpoint_seconds", "CKPTMS", MILLIS, "How long the last one took"),
                            reading("log_in_use_bytes", "LOGINUSE", "Log that a restart would replay"),
                            reading("log_limit_bytes", "LOGLIMIT", "The most that it may reach"),
                            reading("disk_free_bytes", "DISKFREE", "Free space on the disk"))),
            new Display(
                    "DISPLAY ACCOUNT(*) COUNT FAILED MSGS BYTES ENGINEUS LOGUS GROUPUS",
                    by(
                            "application=APPLTAG verb=VERB",
                            reading("application_calls_total", "COUNT", "Calls"),
                            reading("application_failures_total", "FAILED", "Calls that failed"),
                            reading("application_messages_total", "MSGS", "Messages put or got"),
                            reading("application_bytes_total", "BYTES", "Bytes of their bodies"),
                            reading("application_engine_seconds_total", "ENGINEUS", MICROS, "Time in the engine"),
                            reading("application_log_seconds_total", "LOGUS", MICROS, "Time waiting for the log"),
                            reading(
                                    "application_group_seconds_total",
                                    "GROUPUS",
                                    MICROS,
                                    "Time waiting for the group"))),
            new Display(
                    "DISPLAY ADVICE(*)",
                    by("application=APPLTAG rule=RULE", counting("advice_findings", "The advisor's findings"))),
            new Display(
                    "DISPLAY CHSTATUS(*)",
                    by(
                            "channel=CHANNEL type=CHLTYPE status=STATUS",
                            counting("channel_instances", "Instances of the channel in this state"))),
            new Display(
                    "DISPLAY GROUP",
                    by(
                            "member=QMNAME",
                            whether("member_active", "STATUS", "ACTIVE", "1 if the member is active"),
                            reading("member_puts_total", "PUTS", "Messages that its clients have put"),
                            reading("member_gets_total", "GETS", "Messages that its clients have got"))),
            new Display(
                    "DISPLAY CFSTATUS(*)",
                    by(
                            "structure=CFSTRUCT member=QMNAME",
                            whether("structure_leader", "ROLE", "LEADER", "1 if the member leads the structure"),
                            reading("structure_lag_entries", "LAG", "Entries that the member has yet to apply"))));

    private Catalogue() {}
}
