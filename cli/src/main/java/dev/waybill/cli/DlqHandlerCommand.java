package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.DeadLetterRules;
import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dlq-handler",
        description = "Handle dead letters by a rules table in runmqdlq's syntax, read from standard input.")
final class DlqHandlerCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "QUEUE",
            description = "Default: the table's INPUTQ, else the queue manager's DEADQ.")
    String queue = "";

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Read the table from this file instead.")
    @Nullable
    Path file;

    @Option(names = "--json", description = "Print a JSON object for each action, one a line.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException {
        DeadLetterRules table;
        try {
            table = DeadLetterRules.parse(
                    new String(file == null ? in().readAllBytes() : Files.readAllBytes(file), UTF_8));
        } catch (IOException e) {
            throw Failure.unreadable(file == null ? "standard input" : file, e);
        }
        for (String mistake : table.mistakes()) warn(mistake);
        if (!table.mistakes().isEmpty()) throw new Failure("the rules table has mistakes, so no message was handled");
        try (QueueManager queueManager = url.connect()) {
            if (url.url == null
                    && !table.inputQueueManager().isEmpty()
                    && !table.inputQueueManager().equals(queueManager.name()))
                throw new Failure("the table is for " + table.inputQueueManager() + ", and this is "
                        + queueManager.name() + "; give the queue manager with --url");
            String name = !queue.isEmpty()
                    ? queue
                    : !table.inputQueue().isEmpty()
                            ? table.inputQueue()
                            : queueManager.inquire().getOrDefault("DEADQ", "");
            if (name.isEmpty()) throw new Failure(queueManager.name() + " has no DEADQ; name the queue");
            new DeadLetterHandler(
                            queueManager,
                            name,
                            table,
                            (msgId, what) -> out().line(
                                            json
                                                    ? Json.object(object -> object.writeStringProperty("msgId", msgId)
                                                            .writeStringProperty("action", what))
                                                    : msgId + " " + what)
                                    .flush())
                    .run();
        }
        return 0;
    }
}
