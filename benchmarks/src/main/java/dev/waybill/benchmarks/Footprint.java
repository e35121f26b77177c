package dev.waybill.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How soon a queue manager is ready, and what it uses when it has had no work. */
record Footprint() implements Workload {
    static final List<String> ROWS = List.of("idle" + Figure.RESTART, "idle-memory", "idle-cpu");

    private static final int SECONDS = 30;

    @Override
    public Workload forWarmUp() {
        return _ -> {};
    }

    @Override
    public void run(Trial trial) throws Exception {
        BrokerProcess broker = trial.broker();
        broker.end(0, true);
        Stopwatch starting = trial.stopwatch();
        broker.restart(0);
        trial.report(trial.figure(ROWS.get(0), starting.seconds()));
        // The first half minute has chores of its own, such as making the disk's reserve.
        broker.processorTimeAtRest(SECONDS);
        double percent = broker.processorTimeAtRest(SECONDS).toMillis() / 10.0 / SECONDS;
        String resident = Files.readAllLines(Path.of("/proc/" + broker.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow();
        trial.report(
                trial.figure(ROWS.get(1), Long.parseLong(resident.replaceAll("\\D", "")) * 1024 / 1e6)
                        .noting("MB resident"),
                trial.figure(ROWS.get(2), percent).noting("percent of a core"));
    }
}
