package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.admin.RadarChart;
import dev.waybill.admin.Splat;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

@Command(name = "splat", description = "Draw the shape of an application's work as SVG, and name its pattern.")
final class SplatCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "APPLICATION", description = "Its name, which may end in *.")
    String application = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "OTHER",
            description = "Another application, to draw over it.")
    @Nullable
    String other;

    @Option(
            names = "--against",
            paramLabel = "FILE",
            description = "Draw over it a shape that --json saved, and report any drift.")
    @Nullable
    Path against;

    @Option(
            names = "--period",
            paramLabel = "PERIOD",
            converter = Period.Converter.class,
            description = Period.HELP + " Give two to draw one over the other. Default: since the start.")
    List<Period> periods = new ArrayList<>();

    @Option(
            names = "--json",
            description = "Print the pattern, the drift and each axis as a JSON object, and no chart.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException {
        if ((other != null ? 1 : 0) + (against != null ? 1 : 0) + Math.max(1, periods.size()) > 2)
            throw misuse("compare it with one thing: another application, a second --period or --against");
        List<Splat> splats = new ArrayList<>();
        try (QueueManager queueManager = url.connect()) {
            for (String name : other == null ? List.of(application) : List.of(application, other)) {
                if (periods.isEmpty()) splats.add(Splat.of(name, Accounts.of(queueManager, name, false, null)));
                for (Period period : periods)
                    splats.add(Splat.of(name + ", " + period.text(), Accounts.of(queueManager, name, false, period)));
            }
        }
        if (against != null) splats.add(saved(against));
        Splat own = splats.get(0);
        Splat last = splats.getLast();
        List<String> drift = own.driftFrom(last);
        out().line(json ? asJson(own, drift) : RadarChart.of(splats)).flush();
        if (json) return 0;
        warn("The nearest pattern: " + own.pattern() + ".");
        if (splats.size() > 1)
            warn(
                    drift.isEmpty()
                            ? "The two shapes are alike."
                            : drift.stream()
                                    .map(axis -> String.format(
                                            Locale.ROOT,
                                            "%s %.2f against %.2f",
                                            axis,
                                            own.value(axis),
                                            last.value(axis)))
                                    .collect(Collectors.joining(", ", "The shapes differ, for each message: ", ".")));
        return 0;
    }

    private static String asJson(Splat splat, List<String> drift) {
        return Json.object(object -> {
            object.writeStringProperty("application", splat.name())
                    .writeStringProperty("pattern", splat.pattern())
                    .writeName("drift")
                    .writeArray(drift.toArray(String[]::new), 0, drift.size())
                    .writeObjectPropertyStart("axes");
            splat.axes().forEach((axis, value) -> object.writeNumberProperty(axis, value.doubleValue()));
            object.writeEndObject();
        });
    }

    private static Splat saved(Path file) throws Failure {
        Map<String, Double> axes = new HashMap<>();
        String pattern = "";
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), Files.readAllBytes(file))) {
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                if (token.isNumeric()) axes.put(json.currentName(), Math.max(0, json.getDoubleValue()));
                else if (token == JsonToken.VALUE_STRING && "pattern".equals(json.currentName()))
                    pattern = json.getString();
            }
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        } catch (JacksonException e) {
            throw new Failure(file + " is not JSON: " + e.getOriginalMessage());
        }
        if (pattern.isEmpty() || axes.isEmpty())
            throw new Failure(file + " has no shape; save one with waybill splat --json");
        return new Splat(String.valueOf(file.getFileName()), pattern, axes);
    }
}
