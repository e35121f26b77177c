package dev.waybill.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A running broker. Its output goes to the standard error stream. */
final class BrokerProcess implements AutoCloseable {
    static final String READY = " is ready";
    /** Starts a line that belongs in the report, beside each of the broker's figures. */
    static final String CAVEAT = "Caveat: ";

    /** Long enough for Waybill's launcher to build it. */
    private static final int MINUTES_TO_START = 5;

    private final String label;
    private final ProcessBuilder command;
    private Process process;
    private volatile String caveat = "";

    BrokerProcess(String label, ProcessBuilder command) throws Exception {
        this.label = label;
        this.command = command.redirectErrorStream(true);
        process = start();
    }

    String label() {
        return label;
    }

    String caveat() {
        return caveat;
    }

    Duration processorTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    void killAndRestart() throws Exception {
        process.toHandle().destroyForcibly();
        process.waitFor();
        process = start();
    }

    private Process start() throws Exception {
        Process started = command.start();
        CompletableFuture<Void> ready = new CompletableFuture<>();
        Thread reader = new Thread(() -> relay(started, ready), "broker-output");
        reader.setDaemon(true);
        reader.start();
        ready.get(MINUTES_TO_START, TimeUnit.MINUTES);
        return started;
    }

    private void relay(Process from, CompletableFuture<Void> ready) {
        try (BufferedReader output = from.inputReader(StandardCharsets.UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith(CAVEAT)) caveat = line.substring(CAVEAT.length());
                if (line.contains(READY)) ready.complete(null);
                else System.err.println("  " + label + "> " + line);
            }
            ready.completeExceptionally(new IOException(label + " ended before it was ready"));
        } catch (IOException e) {
            ready.completeExceptionally(e);
        }
    }

    @Override
    public void close() {
        Jvm.stop(process.toHandle());
    }
}
