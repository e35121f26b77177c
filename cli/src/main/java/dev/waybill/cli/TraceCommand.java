package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.TracedCall;
import dev.waybill.client.TracedCall.Part;
import dev.waybill.client.TracedCall.Verb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JsonGenerator;

@Command(name = "trace", description = "Say where an application's time went, from its client's trace.")
final class TraceCommand extends Subcommand {
    private static final int MOST_THREADS = 20_000;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "A trace, or a folder of them. WAYBILL_TRACE=FOLDER, or trace=FOLDER in its URL, makes an application write one.")
    List<Path> paths = List.of();

    @Option(names = "--calls", description = "List each call first.")
    boolean calls;

    @Option(names = "--json", description = "Print a JSON object, after one for each call with --calls.")
    boolean json;

    private final List<TracedThread> threads = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    @Override
    public Integer call() throws Failure {
        if (calls && !json)
            out().line("Each call, in milliseconds\n%12s %-12s%12s%s  thread and queue"
                    .formatted("at", "call", "app before", columns(Part::word)));
        for (Path path : paths) for (Path file : filesAt(path)) read(file);
        threads.sort(Comparator.comparingLong(thread -> -thread.messages));
        if (json) out().line(Json.object(this::summarise));
        else {
            for (TracedThread thread : threads) print(thread);
            for (String warning : warnings) out().line(warning);
            out().line("Verdict: " + TraceVerdict.on(threads).text());
        }
        out().flush();
        return 0;
    }

    private static List<Path> filesAt(Path path) throws Failure {
        if (!Files.isDirectory(path)) return List.of(path);
        try (Stream<Path> inside = Files.list(path)) {
            List<Path> files = inside.filter(file -> file.toString().endsWith(".trace"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) throw new Failure("the folder " + path + " has no .trace file");
            return files;
        } catch (IOException e) {
            throw Failure.unreadable(path, e);
        }
    }

    private void read(Path file) throws Failure {
        Map<Long, TracedThread> byId = new HashMap<>();
        long leftOut = 0;
        try (TraceReader reader = new TraceReader(file)) {
            String application = reader.header();
            for (TracedCall call; (call = reader.next()) != null; ) {
                if (byId.size() < MOST_THREADS && !byId.containsKey(call.threadId()))
                    byId.put(call.threadId(), new TracedThread(application, call.threadName()));
                TracedThread thread = byId.get(call.threadId());
                if (thread == null) leftOut++;
                long gap = thread == null ? 0 : thread.add(call);
                if (calls) out().line(json ? asJson(call, gap) : asText(call, gap));
            }
            if (!reader.warning().isEmpty()) warnings.add(reader.warning());
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        }
        if (leftOut > 0)
            warnings.add(leftOut + " calls are not added up, being past a file's first " + MOST_THREADS + " threads.");
        threads.addAll(byId.values());
    }

    private void print(TracedThread thread) throws Failure {
        TraceTimes all = thread.all;
        out().line("\nThread " + thread.name + " of " + thread.application + ": " + thread.messages + " messages in "
                + millis(all.total()) + " ms");
        out().line("  %-12s%9s%s".formatted("ms in", "calls", columns(Part::word)));
        for (Map.Entry<Verb, Long> verb : all.calls.entrySet())
            out().line(String.format(
                    Locale.ROOT,
                    "  %-12s%9d%s",
                    verb.getKey().word(),
                    verb.getValue(),
                    columns(part -> millis(all.in(verb.getKey(), part)))));
        for (var gap : all.gaps())
            out().line("  %-12s%21s  %s".formatted("application", millis(gap.getValue()), gap.getKey()));
        out().line("  " + TraceVerdict.on(List.of(thread)).text() + "\n");
    }

    private void summarise(JsonGenerator to) {
        to.writeArrayPropertyStart("threads");
        for (TracedThread thread : threads) {
            to.writeStartObject();
            to.writeStringProperty("application", thread.application);
            to.writeStringProperty("thread", thread.name);
            to.writeNumberProperty("messages", thread.messages);
            to.writeObjectPropertyStart("calls");
            thread.all.calls.forEach((verb, count) -> {
                to.writeObjectPropertyStart(verb.word());
                to.writeNumberProperty("count", count);
                writeParts(to, part -> thread.all.in(verb, part));
                to.writeEndObject();
            });
            to.writeEndObject();
            to.writeArrayPropertyStart("between");
            for (var gap : thread.all.gaps()) {
                to.writeStartObject();
                to.writeStringProperty("after", gap.getKey().after().word());
                to.writeStringProperty("before", gap.getKey().before().word());
                to.writeNumberProperty("applicationNanos", gap.getValue());
                to.writeEndObject();
            }
            to.writeEndArray();
            writeVerdict(to, TraceVerdict.on(List.of(thread)));
            to.writeEndObject();
        }
        to.writeEndArray();
        to.writeArrayPropertyStart("warnings");
        warnings.forEach(to::writeString);
        to.writeEndArray();
        writeVerdict(to, TraceVerdict.on(threads));
    }

    private static void writeVerdict(JsonGenerator to, TraceVerdict verdict) {
        to.writeObjectPropertyStart("verdict");
        to.writeStringProperty("where", verdict.where());
        to.writeNumberProperty("percent", verdict.percent());
        to.writeStringProperty("text", verdict.text());
        to.writeEndObject();
    }

    private static void writeParts(JsonGenerator to, ToLongFunction<Part> nanos) {
        for (Part part : Part.values()) to.writeNumberProperty(part.word() + "Nanos", nanos.applyAsLong(part));
    }

    private static String asJson(TracedCall call, long gap) {
        return Json.object(to -> {
            to.writeStringProperty("thread", call.threadName());
            to.writeStringProperty("call", call.verb().word());
            to.writeStringProperty("queue", call.queue());
            to.writeBooleanProperty("moved", call.moved());
            to.writeNumberProperty("startNanos", call.startNanos());
            to.writeNumberProperty("applicationNanos", gap);
            writeParts(to, call::nanosIn);
        });
    }

    private static String asText(TracedCall call, long gap) {
        return "%12s %-12s%12s%s  %s %s"
                .formatted(
                        millis(call.startNanos()),
                        call.verb().word(),
                        millis(gap),
                        columns(part -> millis(call.nanosIn(part))),
                        call.threadName(),
                        call.queue());
    }

    private static String columns(Function<Part, String> cell) {
        return Stream.of(Part.values()).map(cell).map(" %11s"::formatted).collect(Collectors.joining());
    }

    private static String millis(long nanos) {
        return nanos == 0 ? "-" : String.format(Locale.ROOT, "%.3f", nanos / 1e6);
    }
}
