package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.Message;
import dev.waybill.selector.Selector;
import jakarta.jms.ConnectionFactory;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.core.JsonParser;

@Command(
        name = "classpath",
        description = "Print a class path that holds the Java client and the Jakarta Messaging provider.")
final class ClasspathCommand extends Subcommand {
    @Option(names = "--json", description = "Print the paths as a JSON object's array.")
    boolean json;

    @Override
    public Integer call() throws Failure, URISyntaxException {
        List<String> paths = new ArrayList<>();
        for (Class<?> member : List.of(
                WaybillConnectionFactory.class,
                QueueManager.class,
                Message.class,
                Selector.class,
                ConnectionFactory.class,
                JsonParser.class)) {
            paths.add(jarOf(member).toString());
        }
        out().line(json ? toJson(paths) : String.join(File.pathSeparator, paths))
                .flush();
        return 0;
    }

    static Path jarOf(Class<?> member) throws URISyntaxException {
        return Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static String toJson(List<String> paths) {
        return Json.object(object -> {
            object.writeArrayPropertyStart("classpath");
            paths.forEach(object::writeString);
            object.writeEndArray();
        });
    }
}
