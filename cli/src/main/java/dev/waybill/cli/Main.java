package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Names;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code waybill} command. */
@Command(
        name = "waybill",
        description = "An open queue manager for people who run IBM MQ.",
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            StartCommand.class,
            DemoCommand.class,
            TryGroupCommand.class,
            PutCommand.class,
            GetCommand.class,
            MqscCommand.class,
            DumpCommand.class,
            TriggerMonitorCommand.class,
            DlqHandlerCommand.class,
            UserCommand.class,
            StatusCommand.class,
            ConsoleCommand.class,
            XaCommand.class,
            BridgeCommand.class,
            ReportCommand.class,
            AdviseCommand.class,
            SplatCommand.class,
            TraceCommand.class,
            BenchCommand.class,
            LogCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            RepairCommand.class,
            UnloadCommand.class,
            LoadCommand.class,
            ExplainCommand.class,
            TokenCommand.class,
            ClasspathCommand.class,
            CompletionCommand.class);

    final InputStream in;
    final Output out;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Main(InputStream in, Output out) {
        this.in = in;
        this.out = out;
    }

    public static void main(String[] args) {
        // The client logs a reconnection through the JDK, whose own format takes two lines.
        System.setProperty("java.util.logging.SimpleFormatter.format", "%5$s%6$s%n");
        // With a smaller common pool the JDK starts a thread for each asynchronous task, and Ratis has one for each
        // entry.
        if (Runtime.getRuntime().availableProcessors() < 3)
            System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "2");
        // No option needs these, which picocli would find by reflection or seek in every jar.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        // System.out would hide a closed pipe.
        System.exit(run(System.in, new FileOutputStream(FileDescriptor.out), System.err, args));
    }

    /** Runs one command and returns its exit code. */
    public static int run(InputStream in, OutputStream out, OutputStream err, String... args) {
        CommandLine waybill = new CommandLine(new Main(in, new Output(out)));
        String version = Main.class.getPackage().getImplementationVersion();
        waybill.getCommandSpec().version("Waybill " + Objects.requireNonNullElse(version, "(not packaged)"));
        addSubcommands(waybill, args);
        return waybill.setExpandAtFiles(false)
                .setOut(new PrintWriter(out, true, UTF_8))
                .setErr(new PrintWriter(err, true, UTF_8))
                .setParameterExceptionHandler((mistake, _) -> misused(mistake))
                .setExecutionExceptionHandler((failure, command, _) -> failed(failure, command))
                .execute(args);
    }

    /** The command with every subcommand and option, to be described and not run. */
    CommandLine whole() {
        CommandLine waybill = new CommandLine(this);
        SUBCOMMANDS.forEach(waybill::addSubcommand);
        return waybill;
    }

    /** Picocli takes milliseconds to read a subcommand's options, so it is given the one named, or else only a list. */
    private static void addSubcommands(CommandLine waybill, String[] args) {
        String name =
                Stream.of(args).filter(arg -> !arg.startsWith("-")).findFirst().orElse("");
        for (Class<?> type : SUBCOMMANDS) {
            if (!type.getAnnotation(Command.class).name().equals(name)) continue;
            waybill.addSubcommand(type);
            return;
        }
        for (Class<?> type : SUBCOMMANDS) {
            Command command = type.getAnnotation(Command.class);
            CommandSpec entry = CommandSpec.create();
            entry.usageMessage().description(command.description());
            waybill.addSubcommand(command.name(), entry);
        }
    }

    private static int misused(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        var spec = command.getCommandSpec();
        String hint = "";
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            Set<String> known = new HashSet<>(spec.optionsMap().keySet());
            known.addAll(spec.subcommands().keySet());
            hint = Names.suggest(unmatched.getUnmatched().get(0), known);
        }
        printLine(command, mistake.getMessage() + hint + "; see " + spec.qualifiedName() + " --help");
        return spec.exitCodeOnInvalidInput();
    }

    private static int failed(Exception failure, CommandLine command) throws Exception {
        // An unchecked exception is a bug, and its stack trace is the report.
        if (failure instanceof RuntimeException) throw failure;
        printLine(command, String.valueOf(failure.getMessage()));
        return command.getCommandSpec().exitCodeOnExecutionException();
    }

    private static void printLine(CommandLine command, String text) {
        command.getErr().println(String.join(" ", text.lines().toList()));
    }
}
