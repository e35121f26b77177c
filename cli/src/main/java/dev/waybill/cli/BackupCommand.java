package dev.waybill.cli;

import dev.waybill.server.FolderCopy;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description =
                "Copy a queue manager's definitions and persistent messages as they are at one moment. It may be running.")
final class BackupCommand extends Subcommand {
    @Parameters(paramLabel = "FOLDER", description = "Where the backup goes. It must be new or empty.")
    Path backup = Path.of("");

    @Mixin
    final DataOption data = new DataOption();

    @Override
    public Integer call() throws Failure, IOException, StartException {
        try (Progress progress = new Progress("Backing up", " MiB", 1 << 20)) {
            new FolderCopy(data.folder(), backup, progress::show).backUp();
        }
        out().line("Backed up " + data.folder() + " to " + backup).flush();
        return 0;
    }
}
