package dev.waybill.cli;

import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The descriptor and properties that {@code put} gives each message. */
final class MessageOptions {
    @Option(
            names = "--property",
            paramLabel = "NAME=TEXT",
            description = "A string property. Each property option may be repeated.")
    Map<String, String> strings = new LinkedHashMap<>();

    @Option(names = "--int-property", paramLabel = "NAME=N", description = "An int property.")
    Map<String, Integer> ints = new LinkedHashMap<>();

    @Option(names = "--long-property", paramLabel = "NAME=N", description = "A long property.")
    Map<String, Long> longs = new LinkedHashMap<>();

    @Option(names = "--double-property", paramLabel = "NAME=N", description = "A double property.")
    Map<String, Double> doubles = new LinkedHashMap<>();

    @Option(names = "--boolean-property", paramLabel = "NAME=true|false", description = "A boolean property.")
    Map<String, Boolean> booleans = new LinkedHashMap<>();

    @Option(names = "--priority", paramLabel = "0-9", description = "Default: the queue's DEFPRTY.")
    @Nullable
    Integer priority;

    @Option(names = "--persistent", description = "Survive a restart. Default: the queue's DEFPSIST.")
    boolean persistent;

    @Option(names = "--non-persistent", description = "Do not survive a restart.")
    boolean nonPersistent;

    @Option(
            names = "--expiry",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "How long each message lives. Default: for ever.")
    long lifetimeMillis = Mqi.MQEI_UNLIMITED;

    @Option(names = "--correlation-id", paramLabel = "ID", description = "Any text, or ID: and 48 hex digits.")
    @Nullable
    String correlationId;

    private final Map<String, Object> properties = new LinkedHashMap<>();

    /** Call this once, before {@link #newMessage}. */
    void check(Subcommand command) {
        if (persistent && nonPersistent) throw command.misuse("--persistent and --non-persistent exclude each other");
        if (lifetimeMillis == 0) throw command.misuse("--expiry must be more than 0");
        if (priority != null && (priority < 0 || priority > Limits.MAX_PRIORITY)) {
            throw command.misuse("--priority must be from 0 to " + Limits.MAX_PRIORITY + ", not " + priority);
        }
        for (Map<String, ?> typed : List.of(strings, ints, longs, doubles, booleans)) {
            typed.forEach((name, value) -> {
                if (name.isEmpty()) throw command.misuse("a property needs a name before its =");
                if (properties.put(name, value) != null)
                    throw command.misuse("property " + name + " is given two types");
            });
        }
    }

    MessageBuilder newMessage() {
        MessageBuilder builder = Message.builder().lifetimeMillis(lifetimeMillis);
        if (priority != null) builder.priority(priority);
        if (persistent || nonPersistent)
            builder.persistence(persistent ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT);
        if (correlationId != null) builder.correlationText(correlationId);
        properties.forEach(builder::property);
        return builder;
    }
}
