package dev.waybill.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChannelTableTest {
    private static final String TABLE = """
      {"channel": [
        {"name": "APP", "type": "clientConnection",
         "clientConnection": {"connection": [{"host": "a", "port": 1}, {"host": "::1"}], "queueManager": "GROUP"}},
        {"name": "APP", "clientConnection": {"queueManager": "GROUP", "connection": [{"port": 3, "host": "b"}]}},
        {"name": "SAFE", "clientConnection": {"queueManager": "QM1", "connection": [{"host": "c", "port": 4}]},
         "transmissionSecurity": {"cipherSpecification": "ANY_TLS13"}}]}
      """;

    @TempDir
    Path folder;

    @Test
    void aNameGivesItsAddressesItsChannelAndTls() throws IOException {
        assertThat(resolve("ann:pw@*GROUP", TABLE))
                .isEqualTo("waybill://ann:pw@a:1,[::1]:1414,b:3?application=x&channel=APP");
        assertThat(resolve("QM1", "\uFEFF" + TABLE.replace("\n", "\r\n")))
                .isEqualTo("waybills://c:4?application=x&channel=SAFE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      "QM1"                  | "QM2"                  | has no channel for QM1 (did you mean QM2?)
      "port": 4              | "port": $PORT          | line 5: this is not JSON
      "host": "c"            | "host": "${HOST}"      | line 5: ${HOST}:4 is not a host
      transmissionSecurity   | transmisionSecurity    | line 6: transmisionSecurity is not a key of a channel table (did you mean transmissionSecurity?)
      cipherSpecification    | certificatePeerName    | line 5: certificatePeerName is refused
      "GROUP"                | "QM1"                  | must have the same name
      """)
    void aMistakeGivesItsLineAndCause(String right, String wrong, String cause) {
        assertThatThrownBy(() -> resolve("QM1", TABLE.replace(right, wrong))).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @EnabledIfEnvironmentVariable(named = "WAYBILL_CORPUS", matches = ".+")
    @CsvSource(delimiter = '|', textBlock = """
      ibm-mq-mtls--client_ccdt.json        | QM1      | waybills://localhost:1414?application=x&channel=CERT.SVRCONN
      mq-dev-patterns--ccdt.json           | QMGroupB | waybill://127.0.0.1:1416,127.0.0.1:1414?
      mq-metric-samples--ccdt.json         | QM1      | waybills://localhost:1414?
      mq-uniform-clusters--CCDT3.JSON      | *ANY_QM  | localhost:1401,localhost:1402,localhost:1403?
      mq-uniform-clusters--CCDT4.JSON      | *ANY_QM  | localhost:1404
      mq-uniform-clusters--CCDT_ADMIN.JSON | QM3      | localhost:1413?application=x&channel=DEV.ADMIN.SVRCONN
      """)
    void realTablesAreRead(String file, String name, String expected) throws IOException {
        assertThat(resolve(name, Files.readString(Path.of(System.getenv("WAYBILL_CORPUS"), "ccdt", file))))
                .contains(expected);
    }

    private String resolve(String authority, String table) throws IOException {
        return ChannelTable.resolve("waybill://" + authority + "?application=x&ccdt="
                + Files.writeString(folder.resolve("ccdt.json"), table));
    }
}
