package dev.waybill.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "completion", description = "Print a script that completes commands and options in bash and zsh.")
final class CompletionCommand extends Subcommand {
    @Option(names = "--file", paramLabel = "FILE", description = "Write it here instead, making any missing folder.")
    @Nullable
    Path file;

    @Override
    public Integer call() throws Failure {
        String script = AutoComplete.bash("waybill", main().whole());
        if (file == null) out().line(script).flush();
        else write(file, script);
        return 0;
    }

    private static void write(Path file, String script) throws Failure {
        try {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            Files.writeString(file, script);
        } catch (IOException e) {
            throw new Failure("cannot write " + file + "; give --file a place that you can write to");
        }
    }
}
