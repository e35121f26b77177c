package dev.waybill.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.jms.ConnectionFactory;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The client JVM of one job. It owns the broker's process, since a scenario may kill it. */
public final class Client {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Job job;
    private final BrokerProcess broker;
    private final ConnectionFactory factory;
    private final Disk disk;

    private Client(Job job, BrokerProcess broker, ConnectionFactory factory) throws IOException {
        this.job = job;
        this.broker = broker;
        this.factory = factory;
        disk = new Disk(job.folder());
    }

    /** Runs a job in a new JVM. Every row gets a figure, if only to say that it failed. */
    static List<Figure> fork(Job job, List<String> jvmOptions) throws IOException, InterruptedException {
        Files.createFile(job.results());
        String classPath = System.getProperty("java.class.path");
        // Waybill's own Netty goes ahead of Artemis's.
        if (job.profile() == Profile.IN_PROCESS && job.broker().isWaybill())
            classPath = Files.readString(job.root().resolve("embedded/target/runtime.classpath"))
                    + File.pathSeparator
                    + classPath;
        List<String> options = Stream.concat(jvmOptions.stream(), Stream.of(Artemis.libraryPath(job)))
                .toList();
        Process process = Jvm.command(Client.class, classPath, options, List.of(JSON.writeValueAsString(job)))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        // Whatever a profiler prints must stay out of the report.
        process.getInputStream().transferTo(System.err);
        int status = process.waitFor();

        List<Figure> figures = new ArrayList<>();
        for (String line : Files.readAllLines(job.results())) figures.add(JSON.readValue(line, Figure.class));
        for (Scenario scenario : job.scenarios()) {
            for (String row : scenario.rows()) {
                if (figures.stream().anyMatch(figure -> figure.row().equals(row))) continue;
                figures.add(Figure.failed(row, job.broker().label(), "the client ended with status " + status));
            }
        }
        return figures;
    }

    public static void main(String[] arguments) throws IOException {
        Jvm.killChildrenOnExit();
        Job job = JSON.readValue(arguments[0], Job.class);
        List<Integer> ports = freePorts();
        int status = 0;
        try (BrokerProcess broker = new BrokerProcess(job, ports)) {
            new Client(job, broker, job.broker().factory(job, ports)).run();
        } catch (Exception e) {
            e.printStackTrace();
            status = 1;
        }
        // Providers leave threads running.
        System.exit(status);
    }

    private static List<Integer> freePorts() throws IOException {
        List<ServerSocket> held = new ArrayList<>();
        while (held.size() < Broker.PORTS) held.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        for (ServerSocket socket : held) socket.close();
        return held.stream().map(ServerSocket::getLocalPort).toList();
    }

    private void run() throws InterruptedException {
        Set<Workload> seen = new HashSet<>();
        List<Scenario> distinct = job.scenarios().stream()
                .filter(each -> seen.add(each.workload.forWarmUp()))
                .toList();
        Timing share = Timing.ofSeconds(job.warmUpSeconds() / distinct.size(), 0);
        List<Scenario> sound = new ArrayList<>(job.scenarios());
        for (Scenario scenario : distinct) {
            if (!attempt(scenario, scenario.workload.forWarmUp(), share, figure -> {})) sound.remove(scenario);
        }
        for (Scenario scenario : sound) attempt(scenario, scenario.workload, job.timing(), this::record);
    }

    /** Runs on another thread, so that a provider that hangs in a call fails one scenario and not the whole run. */
    private boolean attempt(Scenario scenario, Workload workload, Timing timing, Consumer<Figure> report)
            throws InterruptedException {
        List<Figure> figures = new CopyOnWriteArrayList<>();
        Trial trial = new Trial(scenario, broker, factory, timing, disk, figures::add);
        FutureTask<Void> task = new FutureTask<>(() -> {
            try (trial) {
                workload.run(trial);
            } catch (Exception e) {
                // A thread that failed earlier is the likelier cause.
                trial.crew().check();
                throw e;
            }
            return null;
        });
        new Thread(task, scenario.label()).start();
        try {
            Duration limit = timing.warmUp().plus(timing.measured()).plus(Trial.PATIENCE.multipliedBy(5));
            task.get(limit.toSeconds(), TimeUnit.SECONDS);
            figures.forEach(report);
            return true;
        } catch (ExecutionException | TimeoutException e) {
            trial.crew().dismiss();
            e.printStackTrace();
            Throwable cause = e;
            while (cause instanceof ExecutionException && cause.getCause() != null) cause = cause.getCause();
            for (String row : scenario.rows()) record(Figure.failed(row, broker.label(), cause.toString()));
            return false;
        }
    }

    private void record(Figure figure) {
        System.err.println("  " + figure.row() + ": " + Report.value(figure));
        try {
            String line = JSON.writeValueAsString(figure.noting(broker.caveat()));
            Files.write(job.results(), List.of(line), StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
