package dev.waybill.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Names the data folder, for a command that works on the files. */
final class DataOption {
    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The queue manager, if it has the default data folder. Default: QM1.")
    String name = "QM1";

    @Option(names = "--data", paramLabel = "DIR", description = "Its data folder.")
    @Nullable
    Path data;

    Path folder() {
        return data != null ? data : StartCommand.defaultData(name);
    }
}
