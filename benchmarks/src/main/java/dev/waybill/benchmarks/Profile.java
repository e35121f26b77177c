package dev.waybill.benchmarks;

/** A kind of load. Artemis is tuned for each, and every broker gets a new process for each, so all warm up alike. */
enum Profile {
    ONE_CLIENT,
    CONCURRENT,
    STREAM,
    /** Topics, XA and long messages. */
    SERVICES,
    FAILOVER,
    /** What sharing a queue costs, for Waybill's groups alone. */
    SHARING
}
