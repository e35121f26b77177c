package dev.waybill.cli;

import dev.waybill.server.FolderCopy;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Make a data folder from a backup. That folder must be new or empty.")
final class RestoreCommand extends Subcommand {
    @Parameters(paramLabel = "FOLDER", description = "The backup, which is not changed.")
    Path backup = Path.of("");

    @Mixin
    final DataOption data = new DataOption();

    @Option(
            names = "--whole-group",
            description =
                    "For a group that is lost: found a new one on the backup's copy of the shared queues. Do this for one member only.")
    boolean wholeGroup;

    @Override
    public Integer call() throws Failure, IOException, StartException {
        boolean isMember;
        try (Progress progress = new Progress("Restoring", " MiB", 1 << 20)) {
            FolderCopy copy = new FolderCopy(backup, data.folder(), progress::show);
            isMember = copy.isOfAMember();
            if (wholeGroup) copy.restoreWholeGroup();
            else copy.restore();
        }
        out().line("Restored " + backup + " to " + data.folder());
        if (wholeGroup) out().line("Start this member, and then the others with empty data folders");
        else if (isMember)
            out().line(
                            "This member takes the shared queues from the others when it starts. If they are lost too, restore with --whole-group");
        out().flush();
        return 0;
    }
}
