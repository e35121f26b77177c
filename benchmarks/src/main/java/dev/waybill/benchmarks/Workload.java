package dev.waybill.benchmarks;

/** What the applications of a scenario do, in Jakarta Messaging alone. */
interface Workload {
    /** Does the work, checks that each message arrived once and intact, and reports to the trial. */
    void run(Trial trial) throws Exception;

    default int queues() {
        return 1;
    }

    /** Work that runs the same code, without a long preparation. */
    default Workload forWarmUp() {
        return this;
    }
}
