package dev.waybill.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void waybillIsJudgedAgainstTheBestPeer() {
        assertThat(report(
                        Scenario.CONNECT,
                        of("connect", "waybill", 1999),
                        of("connect", "artemis", 500),
                        of("connect", "classic", 1000)))
                .contains("| connect | 1,999 | 500 | 1,000 | 1.99x | 2x | missed |");
    }

    @Test
    void aShorterTimeIsBetter() {
        String row = Backlog.RESTART;
        assertThat(report(
                        Scenario.BACKLOG,
                        of(row, "waybill", 1),
                        of(row, "artemis", 4),
                        of(row, "classic", 8).noting("bounded")))
                .contains("| backlog-restart | 1.00 s | 4.00 s | 8.00 s † | 4.00x | 2x | met |")
                .contains("- † backlog-restart, classic: bounded");
    }

    @Test
    void aDeepQueueIsJudgedAgainstAShallowOne() {
        assertThat(report(Scenario.SELECT_1M, of("select-1k", "waybill", 1000), of("select-1m", "waybill", 750)))
                .contains("| select-1m | 750 |  |  | 0.75x | 0.5x of select-1k | met |");
    }

    @Test
    void processorTimeHasATargetOfItsOwn() {
        assertThat(report(
                        Scenario.AMQP_STREAM,
                        of("amqp-stream", "waybill", 150),
                        of("amqp-stream", "artemis", 100),
                        of("amqp-stream-cpu", "waybill", 300),
                        of("amqp-stream-cpu", "artemis", 200)))
                .contains("| amqp-stream | 150 | 100 |  | 1.50x | 1x | met |")
                .contains("| amqp-stream-cpu | 300 | 200 |  | 1.50x | 2x | missed |");
    }

    @Test
    void aFailureMeetsNoTarget() {
        assertThat(report(
                        Scenario.CONNECT,
                        Figure.failed("connect", "waybill", "refused"),
                        of("connect", "artemis", 500)))
                .contains("| connect | failed † | 500 |  |  | 2x |  |");
    }

    @Test
    void aChartHasABarForEachRowWithAPeer() {
        List<Figure> figures =
                List.of(of("connect", "waybill", 1990), of("connect", "classic", 1000), of("select-1k", "waybill", 1));

        assertThat(Report.chart(
                        List.of(Broker.WAYBILL, Broker.CLASSIC),
                        List.of(Scenario.CONNECT, Scenario.SELECT_1K),
                        figures))
                .contains(">connect<", ">1.9x<", "#e08214")
                .doesNotContain("select-1k");
    }

    private static String report(Scenario scenario, Figure... figures) {
        return Report.markdown(
                List.of(Broker.WAYBILL, Broker.ARTEMIS, Broker.CLASSIC), List.of(scenario), List.of(figures));
    }

    private static Figure of(String row, String broker, double value) {
        return new Figure(row, broker, value, null, null, "");
    }
}
