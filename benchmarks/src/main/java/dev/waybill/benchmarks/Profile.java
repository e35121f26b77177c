package dev.waybill.benchmarks;

/** A kind of load. Artemis is tuned for each, and every broker gets a new process for each, so all warm up alike. */
enum Profile {
    ONE_CLIENT,
    CONCURRENT,
    ONE_CLIENT_TLS,
    CONCURRENT_TLS,
    STREAM,
    /** Topics, XA and long messages. */
    SERVICES,
    /** Qpid JMS in place of each broker's own client. */
    AMQP,
    /** Two brokers, of which the first forwards to the second. */
    LINKED,
    FAILOVER,
    /** What sharing a queue costs, for Waybill's groups alone. */
    SHARING,
    ACCOUNTING,
    /** Waybill alone at sizes that take minutes to reach, which run only if they are named. */
    SCALE,
    /** The experiments of docs/experiments.md, which run only if they are named. */
    ARTICLES;

    boolean streams() {
        return this == STREAM || this == LINKED;
    }

    boolean hasTls() {
        return this == ONE_CLIENT_TLS || this == CONCURRENT_TLS;
    }
}
