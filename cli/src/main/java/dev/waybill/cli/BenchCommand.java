package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.protocol.Limits;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "bench", description = "Drive a load against a queue manager, or test a disk as the log would use it.")
final class BenchCommand extends Subcommand {
    private static final int MOST_CLIENTS = 1000;

    @Option(names = "--disk", paramLabel = "DIR", description = "Test this folder's disk, with no queue manager.")
    @Nullable
    Path disk;

    @Option(names = "--size", paramLabel = "BYTES", description = "Each message's body. Default: 1024.")
    int size = 1024;

    @Option(names = "--duration", paramLabel = "SECONDS", converter = Seconds.class, description = "Default: 10.")
    long millis = 10_000;

    @Option(names = "--json", description = "Print a JSON object.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    @ArgGroup(exclusive = false, heading = "For a load:%n")
    @Nullable
    LoadOptions load;

    static final class LoadOptions {
        @Option(
                names = "--queue",
                paramLabel = "NAME",
                description = "Its other messages are left alone. Default: one made for the run.")
        @Nullable
        String queue;

        @Option(names = "--non-persistent", description = "Default: persistent.")
        boolean nonPersistent;

        @Option(names = "--producers", paramLabel = "N", description = "Default: 1.")
        int producers = 1;

        @Option(names = "--consumers", paramLabel = "N", description = "Default: 1.")
        int consumers = 1;

        @Option(names = "--batch", paramLabel = "N", description = "Messages to a commit. Default: 1.")
        int batch = 1;

        @Option(names = "--request-reply", description = "Each producer waits for a reply before its next put.")
        boolean replies;
    }

    @Override
    public Integer call() throws Failure, MqException, InterruptedException {
        check("--size", size, Long.BYTES, Limits.MAX_BODY_BYTES);
        if (millis == 0) throw misuse("--duration must be more than 0");
        if (disk == null) drive(load == null ? new LoadOptions() : load);
        else if (load != null || url.url != null) throw misuse("--disk takes only --size, --duration and --json");
        else {
            DiskBench bench = new DiskBench(disk, size, millis);
            out().line(json ? Json.object(bench::writeTo) : String.join("\n", bench.lines()))
                    .flush();
        }
        return 0;
    }

    private void drive(LoadOptions options) throws Failure, MqException, InterruptedException {
        check("--producers", options.producers, 1, MOST_CLIENTS);
        check("--consumers", options.consumers, 1, MOST_CLIENTS);
        if (options.replies && options.batch != 1)
            throw misuse("--request-reply commits each message, so it takes no --batch");
        check("--batch", options.batch, 1, Load.MOST_IN_FLIGHT / (options.producers + options.consumers));
        var shape = new Load.Shape(
                options.queue,
                size,
                !options.nonPersistent,
                options.producers,
                options.consumers,
                options.batch,
                options.replies,
                millis);
        Load running = new Load(url, shape);
        try (var _ = new OrderlyExit(running::stop)) {
            report(shape, running.run());
        }
    }

    private void report(Load.Shape shape, Load.Result result) throws Failure {
        double seconds = result.nanos() / 1e9;
        long rate = result.messages() == 0 ? 0 : Math.round(result.messages() / seconds);
        Latencies latencies = new Latencies(result.latencies());
        String text = json
                ? Json.object(to -> {
                    to.writeNumberProperty("messages", result.messages());
                    to.writeNumberProperty("messageBytes", size);
                    to.writeBooleanProperty("persistent", shape.persistent());
                    to.writeNumberProperty("seconds", seconds);
                    to.writeNumberProperty("perSecond", rate);
                    latencies.writeTo(to);
                })
                : String.format(
                        Locale.ROOT,
                        "%,d %s %s of %,d bytes in %.1f s: %,d a second\nFrom the put to the %s: %s",
                        result.messages(),
                        shape.persistent() ? "persistent" : "non-persistent",
                        shape.replies() ? "requests and replies" : "messages",
                        size,
                        seconds,
                        rate,
                        shape.replies() ? "reply" : "get",
                        latencies.text());
        out().line(text).flush();
        if (result.lost() > 0)
            throw new Failure(Failure.messages(result.lost())
                    + " put and never got; is another application getting from the queue?");
    }

    private void check(String option, int value, int least, int most) {
        if (value < least || value > most)
            throw misuse(option + " must be from " + least + " to " + most + ", not " + value);
    }
}
