package dev.waybill.benchmarks;

import jakarta.jms.ConnectionFactory;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A running broker, which is a process for each member. Its output goes to the standard error stream. */
final class BrokerProcess implements AutoCloseable {
    static final String READY = " is ready";
    /** Starts a line that belongs in the report, beside each of the broker's figures. */
    static final String CAVEAT = "Caveat: ";

    /** Long enough for Waybill's launcher to build it. */
    private static final int MINUTES_TO_START = 5;

    final Broker kind;
    final List<Integer> ports;
    final Job job;

    private final List<ProcessBuilder> commands;
    private final List<Process> processes = new ArrayList<>();
    private volatile String caveat = "";

    BrokerProcess(Job job, List<Integer> ports) throws Exception {
        this.job = job;
        this.kind = job.broker();
        this.ports = ports;
        if (job.profile().hasTls()) Tls.makeKey(job);
        this.commands = kind.commands(job, ports);
        for (ProcessBuilder command : commands) {
            if (job.profile().hasSlowDisk()) SlowDisk.impose(job, command);
            processes.add(command.redirectErrorStream(true).start());
        }
        // A member is ready only once the others have started.
        for (var ready : processes.stream().map(this::watch).toList()) ready.get(MINUTES_TO_START, TimeUnit.MINUTES);
    }

    String label() {
        return kind.label();
    }

    long pid() {
        return processes.getFirst().pid();
    }

    String caveat() {
        return caveat;
    }

    Duration processorTimeAtRest(int seconds) throws InterruptedException {
        // The compiler and the collector first finish what the load left them.
        TimeUnit.SECONDS.sleep(3);
        Duration before = processorTime();
        TimeUnit.SECONDS.sleep(seconds);
        return processorTime().minus(before);
    }

    /** Another of the same, on the spare port and with an option for its JVM. */
    BrokerProcess twin(String option) throws Exception {
        List<String> options =
                Stream.concat(job.waybillOptions().stream(), Stream.of(option)).toList();
        return new BrokerProcess(
                new Job(
                        kind,
                        job.profile(),
                        job.scenarios(),
                        0,
                        0,
                        job.root(),
                        Files.createTempDirectory(job.folder(), "twin"),
                        options,
                        0),
                List.of(ports.get(Broker.PORTS - 1)));
    }

    /** Reaches the second of two that are linked. */
    ConnectionFactory farEnd() throws Exception {
        return kind.factory(job, ports.subList(1, 2));
    }

    Duration processorTime() {
        return processes.stream()
                .map(process -> process.info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** With {@code planned} the member is asked to stop, and otherwise it is killed. */
    void end(int member, boolean planned) throws InterruptedException {
        if (planned) processes.get(member).toHandle().destroy();
        else processes.get(member).toHandle().destroyForcibly();
        processes.get(member).waitFor();
    }

    void restart(int member) throws Exception {
        processes.set(member, commands.get(member).start());
        watch(processes.get(member)).get(MINUTES_TO_START, TimeUnit.MINUTES);
    }

    private CompletableFuture<Void> watch(Process started) {
        CompletableFuture<Void> ready = new CompletableFuture<>();
        Thread reader = new Thread(() -> relay(started, ready), "broker-output");
        reader.setDaemon(true);
        reader.start();
        return ready;
    }

    private void relay(Process from, CompletableFuture<Void> ready) {
        try (BufferedReader output = from.inputReader(StandardCharsets.UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith(CAVEAT)) caveat = line.substring(CAVEAT.length());
                if (line.contains(kind == Broker.RABBITMQ ? RabbitMq.READY : READY)) ready.complete(null);
                else System.err.println("  " + label() + "> " + line);
            }
            ready.completeExceptionally(new IOException(label() + " ended before it was ready"));
        } catch (IOException e) {
            ready.completeExceptionally(e);
        }
    }

    @Override
    public void close() {
        for (Process process : processes) {
            if (processes.size() == 1) Jvm.stop(process.toHandle());
            else Jvm.kill(process.toHandle());
        }
    }
}
