package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "dump", description = "Print an MQSC script that rebuilds the configuration, without its secrets.")
final class DumpCommand extends Subcommand {
    @Option(names = "--json", description = "Print the script inside a JSON object.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException {
        try (QueueManager queueManager = url.connect()) {
            CommandResult result = queueManager.command("DUMP QMGR");
            if (result.status() != CommandResult.Status.PROCESSED) throw new Failure(result.text());
            out().line(json ? result.json() : result.text()).flush();
        }
        return 0;
    }
}
