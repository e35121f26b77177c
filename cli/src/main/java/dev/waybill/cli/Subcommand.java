package dev.waybill.cli;

import java.io.InputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command is given. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true, usageHelpWidth = 100)
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Spec
    private CommandSpec spec;

    final Main main() {
        return main;
    }

    final InputStream in() {
        return main.in;
    }

    final Output out() {
        return main.out;
    }

    /** A line on standard error, after which the command goes on. */
    final void warn(String line) {
        spec.commandLine().getErr().println(line);
    }

    final ParameterException misuse(String cause) {
        return new ParameterException(spec.commandLine(), cause);
    }
}
