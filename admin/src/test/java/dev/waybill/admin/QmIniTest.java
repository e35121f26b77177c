package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QmIniTest {
    private static final String CLEAN = """
      ExitPath:
         ExitsDefaultPath=/var/mqm/exits/
      Log:
         LogPrimaryFiles=15
         LogSecondaryFiles=5
         LogFilePages=1024
         LogType=LINEAR
         LogPath=/logs/QM1/
         LogWriteIntegrity=SingleWrite
      Service:
         Name=AuthorizationService
      ServiceComponent:
         Service=AuthorizationService
         Module=/opt/mqm/lib64/amqzfu
      Channels:
         MaxChannels=400
         MaxActiveChannels=300
      TCP:
         KeepAlive=Yes
      TuningParameters:
         DefaultQBufferSize=1048576
      """;

    @Test
    void theSettingsAreRead() {
        QmIni ini = QmIni.parse(CLEAN);
        assertThat(ini.mistakes()).isEmpty();
        assertThat(ini.refusals()).isEmpty();
        assertThat(ini.logPath()).isEqualTo(Path.of("/logs/QM1"));
        assertThat(ini.logFileBytes(0)).isEqualTo(4 << 20);
        assertThat(ini.activeLogBytes(4 << 20, 0)).isEqualTo(80 << 20);
        assertThat(ini.keepsLog()).isTrue();
        assertThat(ini.maxChannels()).isEqualTo(300);
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSame() {
        for (String saved : List.of(
                CLEAN.replaceAll("(?m)^(\\w+:)", "#$1"),
                "\uFEFF" + CLEAN.replace("\n", " \r\n").strip(),
                CLEAN.replace("   ", "\t").replace("=", " = "),
                CLEAN.replace("Log", "log").replace("LINEAR", "linear"),
                CLEAN.replace("=15", "=15  # plenty").replace("   LogType", "#TCP:\n; note: this\n   LogType")))
            assertThat(QmIni.parse(saved)).isEqualTo(QmIni.parse(CLEAN));
    }

    @Test
    void eachMistakeIsNamedAndTheRestIsRead() {
        QmIni ini = QmIni.parse(
                CLEAN.replace("LogType", "LogTyp").replace("=1024", "=0 1").replace("Channels:", "Chanels:"));
        assertThat(ini.mistakes())
                .containsExactly(
                        "line 6: LogFilePages must be a number from 64 to 65535, not 0 1",
                        "line 7: LogTyp is not a key of Log (did you mean LogType?)",
                        "line 15: Chanels is not a stanza (did you mean Channels?)");
        assertThat(ini.maxChannels()).isEqualTo(300);
    }

    @Test
    void theNeedForTlsIsNeverLostToAMistake() {
        assertThat(QmIni.parse("SSL:\nSecureCommsOnly=Yes").requiresTls()).isTrue();
        for (String line : List.of("SecureCommOnly=Yes", "SecureCommsOnly=Yess"))
            assertThat(QmIni.parse("TCP:\n" + line).refusals())
                    .singleElement()
                    .asString()
                    .contains("line 2", "did you mean");
    }

    @Test
    void limitsOnChannelsAreKept() {
        Rig rig = new Rig();
        Applicant plain = new Applicant(
                Hello.DEFAULT_CHANNEL, "10.0.0.1", "test", new Applicant.Identity("admin", Set.of()), null, false);
        rig.server.admissions.follow(QmIni.parse("Channels:\nMaxChannels=1"));
        assertThat(rig.server
                        .admissions
                        .admit(plain, new AdmissionsTest.Socket())
                        .outcome())
                .isEqualTo(Outcome.OK);
        assertThat(rig.server
                        .admissions
                        .admit(plain, new AdmissionsTest.Socket())
                        .outcome()
                        .detail())
                .contains("MaxChannels of 1");
        rig.server.admissions.follow(QmIni.parse("TCP:\nSecureCommsOnly=yes"));
        assertThat(rig.server
                        .admissions
                        .admit(plain, new AdmissionsTest.Socket())
                        .outcome()
                        .detail())
                .contains("needs TLS");
    }

    @ParameterizedTest
    @EnabledIfEnvironmentVariable(named = "WAYBILL_CORPUS", matches = ".+")
    @CsvSource(delimiter = '|', textBlock = """
      hypersonic--mq.ini                             | 0 |
      perf-harness--qm_update.ini                    | 0 |
      mq-container--qm-service-component.ini.default | 0 | Module
      mq-container--qm.ini                           | 0 | LogPath
      mq-dev-patterns--qm.ini                        | 0 | AutoConfig Module
      mq-gitops-samples--qm.ini                      | 0 | AutoCluster
      mq01--qm.ini                                   | 2 | XAResourceManager ApiExitLocal
      rtvs-mq-docker--addendum_qm.ini                | 0 | ApiExitLocal
      """)
    void realFilesAreReadAndEachRefusalIsAccountedFor(String file, int mistakes, String refused) throws IOException {
        QmIni ini = QmIni.parse(Files.readString(Path.of(System.getenv("WAYBILL_CORPUS"), "qmini", file)));
        assertThat(ini.mistakes()).hasSize(mistakes);
        assertThat(ini.refusals().stream()
                        .map(refusal -> refusal.replaceFirst("(stanza|line \\d+:) (\\w+).*", "$2"))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(refused == null ? "" : refused);
    }
}
