package dev.waybill.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line: it runs a job for each profile and broker, and prints the report. */
@Command(
        name = "benchmarks/run",
        sortOptions = false,
        usageHelpAutoWidth = true,
        description = "Measures Waybill against Artemis, ActiveMQ Classic and RabbitMQ, and prints a Markdown report. "
                + "The status is 1 if a scenario failed, as when a message was lost, doubled or damaged.")
public final class Benchmarks implements Callable<Integer> {
    private static final double LIMITS_SECONDS = 3;

    @Option(
            names = "--brokers",
            split = ",",
            paramLabel = "NAME",
            description =
                    "Any of waybill, artemis and classic, which are the default; and the groups of three: leader and follower (Waybill, by where its clients are) and rabbitmq.")
    private List<Broker> brokers = List.of(Broker.WAYBILL, Broker.ARTEMIS, Broker.CLASSIC);

    @Option(
            names = "--scenarios",
            split = ",",
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description =
                    "Any of ${COMPLETION-CANDIDATES}. Leading words, such as rr or select-old, name all that start so. Default: all but survey, latency, pause, tools, idle, engine, article and scale.")
    private List<String> names = Stream.concat(
                    Arrays.stream(Scenario.values())
                            .filter(each -> !each.profile.runsOnlyIfNamed())
                            .map(Scenario::label),
                    Stream.of(Limits.LABEL))
            .toList();

    @Option(
            names = "--warmup",
            paramLabel = "SECONDS",
            description = "Warm-up of each broker process. Default: ${DEFAULT-VALUE}.")
    private double warmUpSeconds = 40;

    @Option(
            names = "--seconds",
            paramLabel = "SECONDS",
            description = "Measurement of each scenario. Default: ${DEFAULT-VALUE}.")
    private double measuredSeconds = 8;

    @Option(names = "--json", paramLabel = "FILE", description = "Also write the figures to this file.")
    private @Nullable Path json;

    @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the ratios in this SVG file.")
    private @Nullable Path chart;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description = "Measure nothing, and report the figures that --json wrote to this file.")
    private @Nullable Path from;

    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            description = "Where brokers get their temporary data folders. Default: benchmarks/target.")
    private @Nullable Path data;

    @Option(
            names = "--server-jvm",
            paramLabel = "OPTION",
            description = "An option for the JVM of Waybill's server. Repeatable.")
    private List<String> serverOptions = List.of();

    @Option(names = "--client-jvm", paramLabel = "OPTION", description = "An option for every client JVM. Repeatable.")
    private List<String> clientOptions = List.of();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final Path root = Path.of(System.getProperty("waybill.root", "")).toAbsolutePath();

    static final class Names implements Iterable<String> {
        static List<String> all() {
            return Stream.concat(
                            Arrays.stream(Scenario.values()).map(Scenario::label),
                            Stream.of(Limits.LABEL, EnginePairs.LABEL))
                    .toList();
        }

        @Override
        public Iterator<String> iterator() {
            return all().iterator();
        }
    }

    public static void main(String[] arguments) {
        Jvm.killChildrenOnExit();
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        validate();
        List<Broker> chosen = List.copyOf(EnumSet.copyOf(brokers));
        List<Scenario> scenarios = Arrays.stream(Scenario.values())
                .filter(scenario ->
                        isChosen(scenario.label()) && chosen.stream().anyMatch(scenario::runsOn))
                .toList();
        List<Figure> figures = from == null
                ? measure(chosen, scenarios)
                : List.of(new ObjectMapper().readValue(from.toFile(), Figure[].class));
        System.out.writeBytes(Report.markdown(chosen, scenarios, figures).getBytes(StandardCharsets.UTF_8));
        System.out.flush();
        if (chart != null) Files.writeString(chart, Report.chart(chosen, scenarios, figures));
        if (json != null) new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(json.toFile(), figures);
        return figures.stream().anyMatch(figure -> figure.value() == null) ? 1 : 0;
    }

    private List<Figure> measure(List<Broker> chosen, List<Scenario> scenarios) throws Exception {
        List<Figure> figures = new ArrayList<>();
        if (isChosen(Limits.LABEL)) {
            Timing timing = Timing.ofSeconds(Math.min(warmUpSeconds, 2), Math.min(measuredSeconds, LIMITS_SECONDS));
            figures.addAll(inFreshFolder(folder -> Limits.measure(folder, timing)));
        }
        if (isChosen(EnginePairs.LABEL)) figures.addAll(EnginePairs.measure(serverOptions));
        // Brokers take turns within a profile, so that figures which are compared are close in time.
        for (Profile profile : Profile.values()) {
            if (profile == Profile.LATENCY) figures.addAll(runLatency(chosen, scenarios));
            else for (Broker broker : chosen) figures.addAll(run(broker, profile, scenarios, 0));
        }

        System.out.printf(
                Locale.ROOT,
                "%d cores, Java %s; %s s of warm-up for each broker process, %s s for each figure.%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.version"),
                warmUpSeconds,
                measuredSeconds);
        return figures;
    }

    /** The peers go first, since the best of them sets one of Waybill's rates, and is alone compared at it. */
    private List<Figure> runLatency(List<Broker> chosen, List<Scenario> scenarios) throws Exception {
        List<Figure> figures = new ArrayList<>();
        for (Broker peer : chosen) if (!peer.isWaybill()) figures.addAll(run(peer, Profile.LATENCY, scenarios, 0));
        Figure best = Latency.bestPeer(figures).orElse(Figure.failed(Latency.MOST, "", "no peer ran"));
        figures.removeIf(
                figure -> figure.row().equals(Latency.RIVAL) && !figure.broker().equals(best.broker()));
        if (chosen.contains(Broker.WAYBILL))
            figures.addAll(run(Broker.WAYBILL, Profile.LATENCY, scenarios, best.valueOrZero()));
        return figures;
    }

    private List<Figure> run(Broker broker, Profile profile, List<Scenario> scenarios, double rivalRate)
            throws Exception {
        List<Scenario> own = scenarios.stream()
                .filter(each -> each.profile == profile && each.runsOn(broker))
                .toList();
        if (own.isEmpty()) return List.of();
        System.err.println(
                broker.label() + ": " + own.stream().map(Scenario::label).collect(Collectors.joining(", ")));
        return inFreshFolder(folder -> Client.fork(
                new Job(broker, profile, own, warmUpSeconds, measuredSeconds, root, folder, serverOptions, rivalRate),
                clientOptions));
    }

    private interface Measurement {
        List<Figure> in(Path folder) throws Exception;
    }

    private List<Figure> inFreshFolder(Measurement measurement) throws Exception {
        Path parent = data != null ? data.toAbsolutePath() : root.resolve("benchmarks/target");
        Path folder = Files.createTempDirectory(Files.createDirectories(parent), "run");
        try {
            return measurement.in(folder);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private void validate() {
        for (String name : names) {
            if (Names.all().stream().noneMatch(label -> covers(name, label)))
                throw refusal("No scenario is named " + name);
        }
        if (!(warmUpSeconds >= 0 && measuredSeconds > 0))
            throw refusal("--warmup must be 0 or more, and --seconds above 0");
    }

    private static ParameterException refusal(String cause) {
        return new ParameterException(new CommandLine(new Benchmarks()), cause);
    }

    private boolean isChosen(String label) {
        return names.stream().anyMatch(name -> covers(name, label));
    }

    private static boolean covers(String name, String label) {
        return label.equals(name) || label.startsWith(name + "-");
    }
}
