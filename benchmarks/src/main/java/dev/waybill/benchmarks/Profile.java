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
    /** Sizes, counts and kinds of work that the others leave out. Like all down to IDLE, it runs only if named. */
    SURVEY,
    SURVEY_TLS,
    SURVEY_AMQP,
    /** The broker is in the client's JVM. */
    IN_PROCESS,
    SLOW_DISK_ONE_CLIENT,
    SLOW_DISK,
    LATENCY,
    PAUSE,
    TOOLS,
    IDLE,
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
        return this == ONE_CLIENT_TLS || this == CONCURRENT_TLS || this == SURVEY_TLS;
    }

    boolean hasAmqp() {
        return this == AMQP || this == SURVEY_AMQP;
    }

    boolean hasSlowDisk() {
        return this == SLOW_DISK || this == SLOW_DISK_ONE_CLIENT;
    }

    boolean hasOneClient() {
        return this == ONE_CLIENT || this == ONE_CLIENT_TLS || this == SLOW_DISK_ONE_CLIENT;
    }

    boolean isSurvey() {
        return this == SURVEY || this == SURVEY_TLS || this == SURVEY_AMQP;
    }

    boolean runsOnlyIfNamed() {
        return this == SCALE || this == ARTICLES || (compareTo(SURVEY) >= 0 && compareTo(IDLE) <= 0);
    }
}
