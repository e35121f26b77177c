package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Arguments;
import dev.waybill.admin.Stamps;
import dev.waybill.engine.Definition;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.util.NetUtil;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The programs of SERVICE objects. */
final class Services {
    private static final Logger LOG = LoggerFactory.getLogger(Services.class);
    private static final Pattern INSERT = Pattern.compile("\\+(\\w+)\\+");
    private static final String PID = "MQ_SERVER_PID";

    private record Running(ProcessHandle process, String program, long sinceMillis) {}

    private final Map<String, Running> running = new TreeMap<>();
    private final ServerOptions options;
    private final Map<String, String> environment = new HashMap<>();
    private final Executor worker;
    private final Executor engineThread;

    Services(ServerOptions options, @Nullable InetSocketAddress address, Executor worker, Executor engineThread) {
        this.options = options;
        this.worker = worker;
        this.engineThread = engineThread;
        if (address == null) return;
        InetAddress host =
                address.getAddress().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address.getAddress();
        environment.put(
                "WAYBILL_URL", "waybill://" + NetUtil.toSocketAddressString(host.getHostAddress(), address.getPort()));
    }

    void start(Definition service, Consumer<Outcome> answer) {
        boolean server = service.is("SERVTYPE", "SERVER");
        run(service, "START", server, answer, process -> {
            Running started = new Running(
                    process,
                    service.get("STARTCMD"),
                    process.info().startInstant().orElse(Instant.now()).toEpochMilli());
            if (server) running.put(service.name(), started);
            var _ = process.onExit().thenRun(() -> engineThread.execute(() -> running.remove(service.name(), started)));
        });
    }

    /** With no STOPCMD, a server is sent SIGTERM. */
    void stop(Definition service, Consumer<Outcome> answer) {
        if (!service.is("STOPCMD", "")) run(service, "STOP", false, answer, process -> {});
        else {
            terminate(service.name());
            answer.accept(Outcome.OK);
        }
    }

    void terminate(String name) {
        Running server = running.get(name);
        if (server != null) server.process.destroy();
    }

    Map<String, Map<String, Object>> status() {
        Map<String, Map<String, Object>> rows = new TreeMap<>();
        running.forEach((name, server) -> {
            Map<String, Object> row = new HashMap<>(Stamps.of("STARTDA", "STARTTI", server.sinceMillis));
            row.putAll(Map.of("STATUS", "RUNNING", "PID", server.process.pid(), "STARTCMD", server.program));
            rows.put(name, row);
        });
        return rows;
    }

    /** With {@code once}, a process that has outlived an earlier run of the queue manager is taken over. */
    private void run(
            Definition service, String verb, boolean once, Consumer<Outcome> answer, Consumer<ProcessHandle> started) {
        Map<String, String> inserts = insertsFor(service);
        worker.execute(() -> {
            try {
                Path note = options.data()
                        .toAbsolutePath()
                        .resolve("services")
                        .resolve(URLEncoder.encode(service.name(), UTF_8) + ".pid");
                ProcessHandle survivor = once ? survivor(note) : null;
                ProcessHandle process =
                        survivor != null ? survivor : launch(service.name(), builder(service, verb, inserts));
                if (once)
                    Files.writeString(
                            Files.createDirectories(note.resolveSibling("")).resolve(note.getFileName()),
                            identityOf(process));
                engineThread.execute(() -> {
                    started.accept(process);
                    answer.accept(Outcome.OK);
                });
            } catch (IOException | RuntimeException e) {
                engineThread.execute(() -> answer.accept(Reason.UNEXPECTED_ERROR.because(
                        "cannot run the " + verb + "CMD of service " + service.name() + ": " + e.getMessage())));
            }
        });
    }

    private static ProcessHandle launch(String service, ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        process.getOutputStream().close();
        var _ = process.onExit()
                .thenRun(() -> LOG.info("A program of service {} ended with {}", service, process.exitValue()));
        return process.toHandle();
    }

    private static @Nullable ProcessHandle survivor(Path note) throws IOException {
        String noted = Files.exists(note) ? Files.readString(note) : "";
        return noted.matches("\\d{1,18} \\d.*")
                ? ProcessHandle.of(Long.parseLong(noted.split(" ", 2)[0]))
                        .filter(process -> identityOf(process).equals(noted))
                        .orElse(null)
                : null;
    }

    /** An id alone may have been given to another process since. */
    private static String identityOf(ProcessHandle process) {
        return process.pid() + " "
                + process.info().startInstant().map(Instant::toString).orElse("");
    }

    private ProcessBuilder builder(Definition service, String verb, Map<String, String> inserts) throws IOException {
        if (service.is(verb + "CMD", "")) throw new IOException("it is blank");
        if (service.get(verb + "ARG").contains("+" + PID + "+") && !inserts.containsKey(PID))
            throw new IOException("it has no process for +" + PID + "+");
        List<String> command =
                new ArrayList<>(List.of(filled(service.get(verb + "CMD").strip(), inserts)));
        // Split first, so that an insert with a blank in it stays one argument.
        for (String word : Arguments.split(service.get(verb + "ARG"))) command.add(filled(word, inserts));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(output(filled(service.get("STDOUT"), inserts)))
                .redirectError(output(filled(service.get("STDERR"), inserts)));
        builder.environment().putAll(environment);
        return builder;
    }

    private Map<String, String> insertsFor(Definition service) {
        Path data = options.data().toAbsolutePath();
        Map<String, String> inserts = new HashMap<>(System.getenv());
        inserts.putAll(Map.of(
                "QMNAME",
                options.name(),
                "MQ_SERVICE_NAME",
                service.name(),
                "MQ_Q_MGR_DATA_PATH",
                data + "/",
                "MQ_DATA_PATH",
                Objects.requireNonNullElse(data.getParent(), data) + "/"));
        String home = System.getProperty("waybill.home");
        if (home != null) inserts.put("MQ_INSTALL_PATH", home + "/");
        Running server = running.get(service.name());
        inserts.remove(PID);
        if (server != null) inserts.put(PID, Long.toString(server.process.pid()));
        return inserts;
    }

    private static String filled(String text, Map<String, String> inserts) {
        return INSERT.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(inserts.getOrDefault(found.group(1), found.group())));
    }

    private static ProcessBuilder.Redirect output(String file) {
        return file.isBlank() ? ProcessBuilder.Redirect.DISCARD : ProcessBuilder.Redirect.appendTo(new File(file));
    }
}
