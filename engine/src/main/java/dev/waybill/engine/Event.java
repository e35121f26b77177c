package dev.waybill.engine;

/** What the queue manager can report on an event queue, under MQ's reason numbers. */
public enum Event {
    NOT_AUTHORIZED(2035, Kind.AUTHORITY),
    Q_FULL(2053, Kind.PERFORMANCE),
    Q_DEPTH_HIGH(2224, Kind.PERFORMANCE),
    Q_DEPTH_LOW(2225, Kind.PERFORMANCE),
    Q_SERVICE_INTERVAL_HIGH(2226, Kind.PERFORMANCE),
    Q_SERVICE_INTERVAL_OK(2227, Kind.PERFORMANCE),
    CHANNEL_STOPPED_BY_USER(2279, Kind.CHANNEL),
    CHANNEL_STARTED(2282, Kind.CHANNEL),
    CHANNEL_BLOCKED(2577, Kind.CHANNEL),
    CHANNEL_BLOCKED_WARNING(2578, Kind.CHANNEL),
    CONFIG_CREATE_OBJECT(2367, Kind.CONFIGURATION),
    CONFIG_CHANGE_OBJECT(2368, Kind.CONFIGURATION),
    CONFIG_DELETE_OBJECT(2369, Kind.CONFIGURATION),
    COMMAND_MQSC(2412, Kind.COMMAND);

    /** Each has a switch on the queue manager, a queue, and a command number in PCF. */
    enum Kind {
        AUTHORITY("AUTHOREV", "QMGR", 44),
        PERFORMANCE("PERFMEV", "PERFM", 45),
        CHANNEL("CHLEV", "CHANNEL", 46),
        CONFIGURATION("CONFIGEV", "CONFIG", 43),
        COMMAND("CMDEV", "COMMAND", 99);

        final String attribute;
        final String queue;
        final int command;

        Kind(String attribute, String queue, int command) {
            this.attribute = attribute;
            this.queue = "SYSTEM.ADMIN." + queue + ".EVENT";
            this.command = command;
        }
    }

    final int reason;
    final Kind kind;

    Event(int reason, Kind kind) {
        this.reason = reason;
        this.kind = kind;
    }
}
