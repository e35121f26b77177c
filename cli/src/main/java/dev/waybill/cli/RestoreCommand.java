package dev.waybill.cli;

import dev.waybill.server.FolderCopy;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Make a data folder from a backup. That folder must be new or empty.")
final class RestoreCommand extends Subcommand {
    @Parameters(paramLabel = "FOLDER", description = "The backup, which is not changed.")
    Path backup = Path.of("");

    @Mixin
    final DataOption data = new DataOption();

    @Override
    public Integer call() throws Failure, IOException, StartException {
        try (Progress progress = new Progress("Restoring", " MiB", 1 << 20)) {
            FolderCopy.copy(backup, data.folder(), progress::show);
        }
        out().line("Restored " + backup + " to " + data.folder()).flush();
        return 0;
    }
}
