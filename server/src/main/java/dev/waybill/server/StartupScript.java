package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.CommandServer;
import dev.waybill.admin.MqscScript;
import dev.waybill.engine.Caller;
import dev.waybill.protocol.CommandResult;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The MQSC that is applied at every start. A command that fails is logged, and the rest go on. */
final class StartupScript {
    private final @Nullable Path file;
    private final List<MqscScript.Command> commands = new ArrayList<>();
    private int answered;

    StartupScript(@Nullable Path file) throws StartException {
        this.file = file;
        if (file == null) return;
        try (Reader reader = new InputStreamReader(Files.newInputStream(file), UTF_8)) {
            MqscScript script = new MqscScript(reader);
            for (MqscScript.Command command; (command = script.next()) != null; ) commands.add(command);

        } catch (IOException e) {
            throw new StartException("cannot read the MQSC script " + file, e, "check --mqsc");
        }
    }

    void submitTo(CommandServer server) {
        for (MqscScript.Command command : commands) {
            server.run(Caller.system("start"), command.text(), result -> {
                answered++;
                if (result.status() == CommandResult.Status.PROCESSED) return;
                String why = result.text().strip().replace('\n', ' ');
                LoggerFactory.getLogger(StartupScript.class).warn("{} line {}: {}", file, command.line(), why);
            });
        }
    }

    boolean isDone() {
        return answered == commands.size();
    }
}
