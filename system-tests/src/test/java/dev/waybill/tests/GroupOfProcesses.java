package dev.waybill.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.group.GroupKey;
import dev.waybill.protocol.CommandResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A group whose members are real processes, numbered from 1. Each reaches each other through a proxy of its own. */
final class GroupOfProcesses implements AutoCloseable {
    private static final int MOST_MEMBERS = 4;

    final Path key;

    private final Path root;
    /** For a test that moves much data, since only the optimising compiler makes TLS quick. */
    static final String OPTIMISED = "-XX:TieredStopAtLevel=4";

    private final String heap;
    private final List<String> jvmOptions;
    private final Map<Integer, List<String>> wrappers;
    private final Map<Integer, Integer> clientPorts = new HashMap<>();
    private final Map<Integer, Integer> memberPorts = new HashMap<>();
    private final Map<List<Integer>, Proxy> links = new HashMap<>();
    private final Map<Integer, Proxy> doors = new HashMap<>();
    private final Map<Integer, Process> processes = new HashMap<>();
    private final Map<Integer, String> earlierOutput = new HashMap<>();

    GroupOfProcesses(Path root, String heap, String... jvmOptions) throws Exception {
        this(root, Map.of(), heap, jvmOptions);
    }

    /** @param wrappers for some members, a command that becomes the one that follows it */
    GroupOfProcesses(Path root, Map<Integer, List<String>> wrappers, String heap, String... jvmOptions)
            throws Exception {
        this.wrappers = wrappers;
        this.jvmOptions = List.of(jvmOptions);
        this.root = root;
        this.heap = heap;
        key = Files.writeString(root.resolve("key"), "a secret of thirty-two characters or more\n");
        for (int member = 1; member <= MOST_MEMBERS; member++) {
            clientPorts.put(member, Ports.free());
            memberPorts.put(member, Ports.free());
            doors.put(member, new Proxy(clientPorts.get(member)));
            for (int from = 1; from <= 3 && member <= 3; from++)
                links.put(List.of(from, member), new Proxy(memberPorts.get(member)));
        }
        try {
            start(1, 2, 3);
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    void launch(int... members) throws IOException {
        for (int member : members) processes.put(member, launch(member, options(member)));
    }

    /** Returns when they are all ready. */
    void start(int... members) throws Exception {
        launch(members);
        for (int member : members) {
            Eventually.holds(() -> output(member).contains(" is ready")
                    || !processes.get(member).isAlive());
            assertThat(output(member)).contains(" is ready");
        }
    }

    /** Starts a member with some options replaced, and returns what it printed before it gave up. */
    String refusalOf(int member, Map<String, String> changes) throws Exception {
        Map<String, String> options = options(member);
        options.putAll(changes);
        options.values().removeIf(String::isEmpty);
        processes.put(member, launch(member, options));
        assertThat(processes.get(member).waitFor()).as(output(member)).isEqualTo(1);
        return output(member);
    }

    void kill(int... members) {
        for (int member : members) processes.get(member).destroyForcibly();
        for (int member : members) processes.get(member).onExit().join();
    }

    void stop(int member) {
        processes.get(member).destroy();
        processes.get(member).onExit().join();
    }

    void signal(int member, String signal) throws Exception {
        assertThat(new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill -" + signal + " " + processes.get(member).pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    void partition(int member, boolean cutOff) {
        for (Proxy link : linksOf(member)) {
            link.dropsRequests = cutOff;
            link.dropsAnswers = cutOff;
        }
    }

    /** Loses all that one member sends to another, on the lines that either has dialled. */
    void silence(int from, int to) {
        links.get(List.of(from, to)).dropsRequests = true;
        links.get(List.of(to, from)).dropsAnswers = true;
    }

    /** Loses all that passes on the lines which one member dials to another, as a firewall's rule does. */
    void bar(int from, int to) {
        links.get(List.of(from, to)).dropsRequests = true;
        links.get(List.of(from, to)).dropsAnswers = true;
    }

    /** A real network would send again what was lost. A proxy cannot, so it ends the connections that may have a gap. */
    void heal() throws IOException {
        for (Proxy link : links.values()) {
            if (!link.dropsRequests && !link.dropsAnswers) continue;
            link.dropsRequests = false;
            link.dropsAnswers = false;
            link.reset();
        }
    }

    /** Resets a member's lines to the others, and the connections made to it by a {@link #proxiedUrl}. */
    void reset(int member) throws IOException {
        for (Proxy link : linksOf(member)) link.reset();
        doors.get(member).reset();
    }

    /** Deletes the data folder of a member that is down. */
    void wipe(int member) throws IOException {
        try (Stream<Path> files = Files.walk(data(member))) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        }
    }

    boolean isAlive(int member) {
        return processes.get(member).isAlive();
    }

    List<Proxy> linksOf(int member) {
        return links.entrySet().stream()
                .filter(link -> link.getKey().contains(member))
                .map(Map.Entry::getValue)
                .toList();
    }

    Path data(int member) {
        return root.resolve("QM" + member);
    }

    String conname(int member) {
        return "127.0.0.1:" + memberPorts.get(member);
    }

    /** The members' addresses in this order. */
    String url(int... members) {
        return IntStream.of(members)
                .mapToObj(member -> "127.0.0.1:" + clientPorts.get(member))
                .collect(Collectors.joining(",", "waybill://", ""));
    }

    String proxiedUrl(int... members) throws IOException {
        return IntStream.of(members)
                .mapToObj(member -> "127.0.0.1:" + doors.get(member).port())
                .collect(Collectors.joining(",", "waybill://admin:" + GroupKey.token(key) + "@", ""));
    }

    QueueManager connect(int... members) throws MqException {
        return QueueManager.connect(url(members));
    }

    String mqsc(int member, String command) throws MqException {
        try (QueueManager admin = connect(member)) {
            CommandResult result = admin.command(command);
            assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
            return result.text();
        }
    }

    /** Each value of one attribute in a display. */
    List<String> values(int member, String command, String attribute) throws MqException {
        Matcher found = Pattern.compile("\\b" + attribute + "\\(([^)]*)\\)").matcher(mqsc(member, command));
        return found.results().map(value -> value.group(1)).toList();
    }

    int leader(int asked, String structure) throws Exception {
        List<String> names = new ArrayList<>();
        Eventually.holds(() -> names.addAll(values(asked, "DISPLAY CFSTATUS(" + structure + ")", "LEADER").stream()
                .filter(name -> !name.isBlank())
                .toList()));
        return Integer.parseInt(names.get(0).substring(2));
    }

    /** Waits until a member sees so many others, itself included, with their votes. */
    void awaitActive(int asked, int count) throws Exception {
        Eventually.holds(() -> values(asked, "DISPLAY GROUP", "STATUS").stream()
                        .filter("ACTIVE"::equals)
                        .count()
                == count);
    }

    String output(int member) throws IOException {
        return new String(Files.readAllBytes(root.resolve("QM" + member + ".log")), UTF_8);
    }

    @Override
    public void close() throws IOException {
        processes.keySet().forEach(this::kill);
        for (Proxy link : links.values()) link.close();
        for (Proxy door : doors.values()) door.close();
        for (int member : processes.keySet())
            System.out.println("QM" + member + " said:\n" + earlierOutput.getOrDefault(member, "") + output(member));
    }

    private Map<String, String> options(int member) {
        String members = IntStream.rangeClosed(1, Math.max(3, member))
                .mapToObj(other -> "QM" + other + "="
                        + (other == member || member > 3
                                ? conname(other)
                                : "127.0.0.1:"
                                        + links.get(List.of(member, other)).port()))
                .collect(Collectors.joining(","));
        return new HashMap<>(Map.of(
                "--name",
                "QM" + member,
                "--data",
                data(member).toString(),
                "--port",
                clientPorts.get(member).toString(),
                "--group",
                "QSG1",
                "--members",
                members,
                "--group-key",
                key.toString()));
    }

    private Process launch(int member, Map<String, String> options) throws IOException {
        if (processes.containsKey(member)) earlierOutput.merge(member, output(member), String::concat);
        List<String> command = QueueManagerProcess.java(heap, Main.class);
        command.addAll(command.indexOf("-cp"), jvmOptions);
        command.addAll(0, wrappers.getOrDefault(member, List.of()));
        command.add("start");
        options.forEach((option, value) -> command.add(option + "=" + value));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(root.resolve("QM" + member + ".log").toFile())
                .start();
    }
}
