package dev.waybill.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Names;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** A JSON client channel definition table (CCDT). Only this class needs Jackson, which the client otherwise does without. */
final class ChannelTable {
    private static final Pattern OPTION = Pattern.compile("([?&])ccdt=([^&]*)");
    private static final Pattern AUTHORITY = Pattern.compile("(?i)(waybills?)://((?:[^?]*@)?)([^/?@]+)/?(\\?.*)");

    private static final List<String> KEYS = List.of(
            ("channel name type general description maximumMessageLength clientConnection queueManager queueManagerName connection host port transmissionSecurity cipherSpecification certificateLabel"
                            + " certificatePeerName requirePartnerCertificate connectionManagement clientWeight affinity defaultReconnect disconnectInterval heartbeatInterval keepAliveInterval sharingConversations localAddress portRange low high"
                            + " compression header message exits security send receive userData timestamps altered")
                    .split(" ", -1));

    private static final class Entry {
        final int line;
        final Map<String, String> values = new HashMap<>();
        final List<String> addresses = new ArrayList<>();

        Entry(int line) {
            this.line = line;
        }

        String get(String path) {
            return values.getOrDefault(path, "").strip();
        }

        String queueManager() {
            return get("clientConnection/queueManager") + get("clientConnection/queueManagerName");
        }

        /** What a URL can have only one of. */
        String route() {
            return (get("transmissionSecurity/cipherSpecification").isEmpty() ? "waybill " : "waybills ") + get("name");
        }

        /** Those with no weight come first, and the rest in a random order that favours the heavier. */
        double draw() {
            return get("connectionManagement/clientWeight").matches("[1-9]\\d?")
                    ? -Math.log(1 - Math.random()) / Integer.parseInt(get("connectionManagement/clientWeight"))
                    : -1;
        }
    }

    private ChannelTable() {}

    /** Turns {@code waybill://QM1?ccdt=FILE} into a URL with that queue manager's addresses and channel. */
    static String resolve(String url) {
        Matcher parts = AUTHORITY.matcher(url.strip());
        Matcher option = OPTION.matcher(parts.matches() ? parts.group(4) : "");
        if (!option.find())
            throw new IllegalArgumentException(
                    "a URL with a channel table has the form waybill://[user:password@]QMNAME?ccdt=FILE");
        String file =
                URLDecoder.decode(option.group(2).replace("+", "%2B"), UTF_8).replaceFirst("^file:(//)?", "");
        String wanted = parts.group(3).replaceFirst("^\\*", "");
        List<Entry> all = read(file);
        List<Entry> found = all.stream()
                .filter(entry -> entry.queueManager().equals(wanted))
                .map(entry -> Map.entry(entry.draw(), entry))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
        if (found.isEmpty())
            throw new IllegalArgumentException(file + " has no channel for " + parts.group(3)
                    + Names.suggest(
                            wanted, all.stream().map(Entry::queueManager).toList()));
        for (Entry entry : found) check(file + " line " + entry.line + ": ", entry, found.get(0));
        String[] route = found.get(0).route().split(" ", 2);
        String scheme = parts.group(1).length() > route[0].length() ? parts.group(1) : route[0];
        return scheme + "://" + parts.group(2)
                + found.stream()
                        .flatMap(entry -> entry.addresses.stream())
                        .distinct()
                        .collect(Collectors.joining(","))
                + option.replaceFirst("$1channel=" + URLEncoder.encode(route[1], UTF_8));
    }

    private static void check(String at, Entry entry, Entry first) {
        if (entry.get("name").isEmpty() || entry.addresses.isEmpty())
            throw new IllegalArgumentException(at + "a channel needs a name, and a connection with a host");
        if (!entry.route().equals(first.route()))
            throw new IllegalArgumentException(
                    at + "the channels of one queue manager group must have the same name, and all use TLS or none");
        if (!entry.get("transmissionSecurity/certificatePeerName").isEmpty())
            throw new IllegalArgumentException(
                    at
                            + "certificatePeerName is refused, since it could not be honoured; the host's name is checked instead");
        if (entry.values.entrySet().stream()
                .anyMatch(value -> value.getKey().matches("exits/.*name")
                        && !value.getValue().isBlank()))
            throw new IllegalArgumentException(at + "exits are refused, since they are not run");
        for (String address : entry.addresses) {
            if (!address.matches("(\\[[^\\]]+]|[\\w.-]+):\\d{1,5}"))
                throw new IllegalArgumentException(at + address + " is not a host and a port");
        }
    }

    private static List<Entry> read(String file) {
        List<Entry> entries = new ArrayList<>();
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
                .build();
        try (JsonParser json = factory.createParser(ObjectReadContext.empty(), Files.readAllBytes(Path.of(file)))) {
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                String path =
                        json.streamReadContext().pathAsPointer().toString().replaceAll("/\\d+", "");
                int line = json.currentTokenLocation().getLineNr();

                if (token == JsonToken.PROPERTY_NAME && !KEYS.contains(json.currentName()))
                    mistaken(
                            file + " line " + line + ": " + json.currentName() + " is not a key of a channel table",
                            Names.suggest(json.currentName(), KEYS));
                if (token == JsonToken.START_OBJECT && path.equals("/channel")) entries.add(new Entry(line));
                if (entries.isEmpty() || !path.startsWith("/channel/")) continue;
                Entry entry = entries.getLast();
                if (token.isScalarValue() && token != JsonToken.VALUE_NULL)
                    entry.values.put(path.substring("/channel/".length()), json.getString());
                if (token == JsonToken.END_OBJECT && path.equals("/channel/clientConnection/connection")) {
                    String host = Objects.requireNonNullElse(
                                    entry.values.remove("clientConnection/connection/host"), "")
                            .strip();
                    entry.addresses.add((host.contains(":") ? "[" + host + "]" : host) + ":"
                            + Objects.requireNonNullElse(
                                    entry.values.remove("clientConnection/connection/port"), ClientUrl.DEFAULT_PORT));
                }
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "cannot read the channel table " + file
                            + (e instanceof NoSuchFileException ? ": no such file" : ""),
                    e);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    file
                            + (e.getLocation() == null
                                    ? ""
                                    : " line " + e.getLocation().getLineNr()) + ": this is not JSON: "
                            + e.getOriginalMessage(),
                    e);
        }
        return entries;
    }

    /** A misspelt key is passed over, unless it may be one that protects the connection. */
    private static void mistaken(String what, String suggestion) {
        if (suggestion.matches(".*(ecurity|cipher|certificate|exits).*"))
            throw new IllegalArgumentException(what + suggestion);
        System.getLogger(ChannelTable.class.getName()).log(System.Logger.Level.WARNING, what + suggestion);
    }
}
