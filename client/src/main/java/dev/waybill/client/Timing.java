package dev.waybill.client;

/** What the queue manager says that it did with a call's time, in nanoseconds. */
record Timing(long engine, long log, long group, long message) {
    static final Timing NONE = new Timing(0, 0, 0, 0);

    Timing plus(Timing other) {
        return new Timing(engine + other.engine, log + other.log, group + other.group, message + other.message);
    }
}
