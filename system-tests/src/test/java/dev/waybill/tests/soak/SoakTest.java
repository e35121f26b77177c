package dev.waybill.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.LocalToken;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.Proxy;
import dev.waybill.tests.QueueManagerProcess;
import dev.waybill.tests.soak.Gauges.Gauge;
import dev.waybill.tests.soak.MixedLoad.Application;
import jakarta.jms.JMSContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A {@link MixedLoad} on a real process. Only a run of some minutes can judge growth; a brief one checks the messages. */
class SoakTest {
    private static final int MINUTES = Integer.getInteger("waybill.soak.minutes", 0);
    private static final Duration LENGTH = MINUTES == 0 ? Duration.ofSeconds(2) : Duration.ofMinutes(MINUTES);
    private static final int READINGS = MINUTES == 0 ? 2 : 12 * MINUTES;

    private volatile boolean stopping;

    @Test
    @Timeout(value = 7, unit = TimeUnit.DAYS) // The run's length is a choice.
    void aMixedLoadLeavesNothingBehind(@TempDir Path data) throws Exception {
        try (ExecutorService threads = Executors.newCachedThreadPool();
                QueueManagerProcess process = new QueueManagerProcess(data, "256m");
                QueueManager admin = QueueManager.connect(process.url());
                Proxy network = new Proxy(process.port());
                Gauges gauges = new Gauges(process.pid(), data)) {
            admin.command("DEFINE QLOCAL(BACKLOG)");
            for (String queue : MixedLoad.EMPTIED_QUEUES) admin.command("DEFINE QLOCAL(" + queue + ")");
            String token = LocalToken.read(new InetSocketAddress(InetAddress.getLoopbackAddress(), process.port()))
                    .orElseThrow();
            var factory = new WaybillConnectionFactory(process.url() + "?reconnectMillis=0&spinMicros=0");
            var doomed = new WaybillConnectionFactory(
                    "waybill://admin:" + token + "@127.0.0.1:" + network.port() + "?reconnectMillis=0");
            Map<String, Future<Integer>> rounds = new LinkedHashMap<>();
            for (Application application : new MixedLoad(factory, doomed, network).applications())
                rounds.put(application.name(), threads.submit(() -> run(application, factory)));

            List<Map<Gauge, Long>> readings = new ArrayList<>();
            long began = System.nanoTime();
            try {
                while (readings.size() < READINGS && rounds.values().stream().noneMatch(Future::isDone)) {
                    Thread.sleep(LENGTH.dividedBy(READINGS)
                            .multipliedBy(readings.size() + 1L)
                            .minusNanos(System.nanoTime() - began));
                    readings.add(gauges.read());
                    System.out.println("Reading " + readings.size() + ": " + readings.getLast());
                }
            } finally {
                stopping = true;
            }

            for (var done : rounds.entrySet())
                System.out.println(done.getValue().get() + " rounds of " + done.getKey());
            for (String queue : MixedLoad.EMPTIED_QUEUES)
                Eventually.holds(() -> statusOf(admin, queue).contains("CURDEPTH(0)"));
            assertThat(statusOf(admin, "BACKLOG")).contains("CURDEPTH(" + MixedLoad.BACKLOG + ")");
            if (MINUTES > 0) assertFlat(readings);
        }
    }

    private int run(Application application, WaybillConnectionFactory factory) throws Exception {
        Duration period = Duration.ofSeconds(1).dividedBy(application.roundsEachSecond());
        try (JMSContext context = factory.createContext(application.sessionMode())) {
            int n = 0;
            do {
                long began = System.nanoTime();
                application.round().run(context, n++);
                Thread.sleep(period.minusNanos(System.nanoTime() - began));
            } while (!stopping);
            return n;
        }
    }

    /** The first quarter fills the log's ring and the caches. Work in hand comes and goes, but a leak lifts the lowest reading. */
    private static void assertFlat(List<Map<Gauge, Long>> readings) {
        assertSoftly(softly -> {
            for (Gauge gauge : Gauge.values()) {
                LongSummaryStatistics early = quarter(readings, 1, gauge);
                LongSummaryStatistics late = quarter(readings, 3, gauge);
                System.out.printf(
                        "%s: %d to %d in the second quarter, %d to %d in the last%n",
                        gauge, early.getMin(), early.getMax(), late.getMin(), late.getMax());
                softly.assertThat(late.getMin()).as(gauge.name()).isLessThanOrEqualTo(early.getMin() + gauge.slack);
            }
        });
    }

    private static LongSummaryStatistics quarter(List<Map<Gauge, Long>> readings, int which, Gauge gauge) {
        return readings.subList(which * READINGS / 4, (which + 1) * READINGS / 4).stream()
                .mapToLong(reading -> reading.get(gauge))
                .summaryStatistics();
    }

    private static String statusOf(QueueManager admin, String queue) throws Exception {
        return admin.command("DISPLAY QSTATUS(" + queue + ") CURDEPTH").text();
    }
}
