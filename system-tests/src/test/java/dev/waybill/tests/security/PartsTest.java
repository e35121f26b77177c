package dev.waybill.tests.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.LocalToken;
import dev.waybill.tests.Eventually;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PartsTest extends SecurityFixture {
    @Test
    void aListenerServesItsPortFromStartToStop() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            mqsc("DEFINE LISTENER(L) TRPTYPE(TCP) PORT(" + taken.getLocalPort() + ")");
            assertThat(attempt("START LISTENER(L)").text()).contains("in use");
            taken.close();
            mqsc("START LISTENER(L)");

            assertThat(waybill("waybill://127.0.0.1:" + taken.getLocalPort(), "", "status", "--json"))
                    .contains("\"part\":\"engine\"", "\"part\":\"listener\",\"name\":\"L\"", "\"part\":\"channel\"");
            mqsc("STOP LISTENER(L)");
            assertThat(LocalToken.file(taken.getLocalPort())).doesNotExist();
            assertThat(attempt("DISPLAY LSSTATUS(L)").text()).doesNotContain("RUNNING");
        }
    }

    @Test
    void aListenerOnThePortThatIsServedRuns() throws Exception {
        mqsc("DEFINE LISTENER(L) TRPTYPE(TCP) PORT(" + server.address().getPort() + ")", "START LISTENER(L)");

        assertThat(attempt("DISPLAY LSSTATUS(L)").text()).contains("STATUS(RUNNING)");
    }

    @Test
    void aServerThatOutlivesTheQueueManagerIsNotRunTwice() throws Exception {
        mqsc(
                "DEFINE SERVICE(S) SERVTYPE(SERVER) CONTROL(STARTONLY) STARTCMD('sleep') STARTARG('100')",
                "START SERVICE(S)");
        String before = attempt("DISPLAY SVSTATUS(S) PID").text();
        server.close();
        start("127.0.0.1", 0, true);
        assertThat(attempt("DISPLAY SVSTATUS(S) PID").text())
                .contains("RUNNING")
                .isEqualTo(before);
        mqsc("STOP SERVICE(S)");
        Eventually.holds(() -> !attempt("DISPLAY SVSTATUS(S)").text().contains("RUNNING"));
    }

    @Test
    void aCommandGetsItsArgumentsWithNoShell() throws Exception {
        mqsc(
                "DEFINE SERVICE(S) STARTCMD('printf') STARTARG('[%s] +QMNAME+ \"a  b\" $HOME;*') STDOUT('+MQ_Q_MGR_DATA_PATH+/out')",
                "START SERVICE(S)");

        Eventually.holds(() -> Files.size(folder.resolve("data/out")) > 0);
        assertThat(folder.resolve("data/out")).hasContent("[QM1][a  b][$HOME;*]");
    }

    @Test
    void aServerStartsAndStopsWithTheQueueManagerUnlessServicesAreOff() throws Exception {
        mqsc(
                "DEFINE SERVICE(S) SERVTYPE(SERVER) CONTROL(QMGR) STARTCMD('sleep') STARTARG('100') STOPCMD('/bin/sh') STOPARG('-c \"kill +MQ_SERVER_PID+\"')");
        server.close();
        start("127.0.0.1", 0, false);
        mqsc("START SERVICE(S)");
        assertThat(attempt("DISPLAY SVSTATUS(S)").text()).doesNotContain("RUNNING");

        server.close();
        start("127.0.0.1", 0, true);
        Matcher pid = Pattern.compile("service +S +RUNNING +PID\\((\\d+)")
                .matcher(waybill("waybill://" + address(), "", "status"));
        assertThat(pid.find()).isTrue();
        ProcessHandle process = ProcessHandle.of(Long.parseLong(pid.group(1))).orElseThrow();
        server.close();

        Eventually.holds(() -> !process.isAlive());
    }

    @Test
    void aProgramThatCannotRunSaysWhy() throws Exception {
        mqsc("DEFINE SERVICE(S) STARTCMD('" + folder.resolve("absent") + "')");

        assertThat(attempt("START SERVICE(S)").text()).contains("cannot run the STARTCMD of service S", "absent");
    }
}
