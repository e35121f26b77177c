package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Json;
import dev.waybill.admin.MqscScript;
import dev.waybill.admin.Secrets;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "mqsc",
        description = "Run MQSC commands from standard input.",
        exitCodeOnInvalidInput = MqscCommand.NOT_RUN,
        exitCodeOnExecutionException = MqscCommand.NOT_RUN,
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            " 0:Every command succeeded.",
            "10:Some commands failed.",
            "20:The script was not run to its end."
        })
final class MqscCommand extends Subcommand {
    static final int SOME_FAILED = 10;
    static final int NOT_RUN = 20;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Read this script instead.")
    @Nullable
    Path file;

    @Option(
            names = {"-e", "--no-echo"},
            description = "Do not repeat the commands in the output.")
    boolean noEcho;

    @Option(names = "--json", description = "Print a JSON object for each command, one a line.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    private int read;
    private int syntaxErrors;
    private int failures;

    @Override
    public Integer call() throws Failure, MqException {
        boolean typed = file == null && !json && in().equals(System.in) && LineEditor.isOnTerminal();
        noEcho |= typed;
        try (Reader reader = typed
                        ? new LineEditor()
                        : new InputStreamReader(file == null ? in() : Files.newInputStream(file), UTF_8);
                QueueManager queueManager = url.connect()) {
            if (!json)
                out().line("Starting MQSC for queue manager " + queueManager.name() + ".")
                        .line("")
                        .flush();
            MqscScript script = new MqscScript(reader);
            for (MqscScript.Command command; (command = script.next()) != null; ) run(command, queueManager);
        } catch (IOException e) {
            throw Failure.unreadable(file == null ? "standard input" : file, e);
        }
        if (!json) summarize();
        return syntaxErrors + failures == 0 ? 0 : SOME_FAILED;
    }

    private void run(MqscScript.Command command, QueueManager queueManager) throws Failure, MqException {
        read++;
        if (!json && !noEcho) echo(command);
        CommandResult result = queueManager.command(command.text());
        if (result.status() == CommandResult.Status.SYNTAX_ERROR) syntaxErrors++;
        if (result.status() == CommandResult.Status.FAILED) failures++;
        if (json) {
            out().line(Json.object(object -> object.writeNumberProperty("line", command.line())
                    .writeStringProperty("command", Secrets.masked(command.text()))
                    .writeName("result")
                    .writeRawValue(result.json())));
        } else {
            out().line(result.text());
            if (result.status() != CommandResult.Status.PROCESSED)
                out().line("The command starts at line " + command.line() + ".");
        }
        out().flush();
    }

    private void echo(MqscScript.Command command) throws Failure {
        String label = Integer.toString(read);
        for (String line : command.shown()) {
            out().line(" ".repeat(Math.max(0, 6 - label.length())) + label + " : " + line);
            label = "";
        }
    }

    private void summarize() throws Failure {
        out().line(counted(read, "MQSC command", "MQSC commands") + " read.");
        out().line(counted(syntaxErrors, "command has", "commands have") + " a syntax error.");
        out().line(
                        failures == 0
                                ? "All valid MQSC commands were processed."
                                : counted(failures, "valid MQSC command", "valid MQSC commands")
                                        + " could not be processed.")
                .flush();
    }

    private static String counted(int count, String one, String many) {
        if (count == 1) return "One " + one;
        return (count == 0 ? "No" : Integer.toString(count)) + " " + many;
    }
}
