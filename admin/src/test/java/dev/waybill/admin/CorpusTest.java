package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.CommandResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real scripts, from the folder that WAYBILL_CORPUS names. Nothing that they define is started. */
@EnabledIfEnvironmentVariable(named = "WAYBILL_CORPUS", matches = ".+")
class CorpusTest {
    /** The corpus lists these as not valid, mostly for placeholders. */
    private static final String INVALID =
            "mq-container--1[05]-.*|mq-dev-patterns--add-dev.*|wmq-cookbook.*|mq-openstack--CCDT_Setup.*|refarch-mq-messaging.*|mq01--.*|mq-uniform-clusters.*|.*static-uc.*";

    /** Every command that a valid script has refused, by line, with the cause. */
    private static final Map<String, Map<Integer, String>> REFUSED = Map.of(
            "ibmmq_metrics_exporter--monitoring-auth.mqsc",
                    Map.of(9, "no authentication information object DEV.AUTHINFO"),
            "mq-container--20-dev-tls.mqsc.tpl",
                    Map.of(17, "no channel DEV.APP.SVRCONN", 18, "no channel DEV.ADMIN.SVRCONN"),
            "mq-dev-badge-sample--20-config.mqsc", Map.of(1, "no listener SYSTEM.LISTENER.TCP.1"),
            "mq-metric-samples--mq_prometheus.mqsc",
                    Map.of(2, "no service MQPROMETHEUS", 3, "no service MQPROMETHEUS"));

    static List<Path> scripts() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getenv("WAYBILL_CORPUS"), "mqsc"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void eachIsAppliedAndItsDumpRebuildsIt(Path file) throws IOException {
        String name = file.getFileName().toString();
        List<MqscScript.Command> commands = MqscScript.commandsOf(Files.readString(file));
        Rig rig = new Rig();
        // It clears the queues that another script makes.
        if (name.contains("clearq"))
            commands.forEach(clear -> rig.run(clear.text().replaceFirst("clear", "define")));
        Map<Integer, CommandResult> refused = new TreeMap<>();
        for (MqscScript.Command command : commands) {
            CommandResult result = rig.run(command.text());
            if (result.status() != CommandResult.Status.PROCESSED) refused.put(command.line(), result);
        }
        if (name.matches(INVALID))
            assertThat(refused.values()).anyMatch(result -> result.status() == CommandResult.Status.SYNTAX_ERROR);
        else {
            Map<Integer, String> expected = REFUSED.getOrDefault(name, Map.of());
            assertThat(refused.keySet()).as(refused.toString()).isEqualTo(expected.keySet());
            expected.forEach(
                    (line, cause) -> assertThat(refused.get(line).text()).contains(cause));
        }
        String dump = rig.run("DUMP QMGR").text();
        Rig copy = new Rig();
        copy.apply(dump);
        assertThat(copy.run("DUMP QMGR").text()).isEqualTo(dump);
    }
}
