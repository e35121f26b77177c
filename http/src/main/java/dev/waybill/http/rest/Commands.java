package dev.waybill.http.rest;

import dev.waybill.http.Client;
import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Runs the one MQSC command that a request gives, as text or as JSON. */
final class Commands {
    private static final int MOST_BYTES = 256 << 10;

    /** The keywords that stand bare, and have an opposite that starts with NO. */
    private static final Set<String> FLAGS = Set.of("REPLACE", "PURGE", "TRIGGER", "SHARE", "HARDENBO");

    private static final Set<String> FLAGS_WITH_NO_OPPOSITE = Set.of("FORCE", "ALL", "CURRENT", "SAVED");

    private Commands() {}

    /** The answer can be long, so it is written on another thread. */
    static CompletableFuture<Response> run(Request request, Client client) {
        return request.body(MOST_BYTES).thenCompose(bytes -> {
            JsonBody body = JsonBody.of(bytes);
            return switch (body.required("type")) {
                case "runCommand" ->
                    client.command(body.only("type", "parameters")
                                    .object("parameters")
                                    .required("command"))
                            .thenApplyAsync(CommandResponses::asText);
                case "runCommandJSON" -> client.command(mqscOf(body)).thenApplyAsync(CommandResponses::asJson);
                default -> throw Refusal.badRequest("the type must be runCommand or runCommandJSON");
            };
        });
    }

    private static String mqscOf(JsonBody body) {
        body.only("type", "command", "qualifier", "name", "parameters", "responseParameters");
        List<String> words = new ArrayList<>();
        words.add(keyword(body.required("command")));
        words.add(keyword(body.required("qualifier"))
                + (body.members().containsKey("name") ? bracketed(List.of(body.required("name"))) : ""));
        JsonBody parameters = body.object("parameters");
        for (String name : parameters.members().keySet()) words.add(parameter(keyword(name), parameters.texts(name)));
        for (String name : body.texts("responseParameters")) words.add(keyword(name));
        return String.join(" ", words);
    }

    private static String parameter(String keyword, List<String> values) {
        if (keyword.equals("WHERE")) return "WHERE(" + String.join(" ", values) + ")";
        String flag = keyword.replaceFirst("^NO", "");
        if (!FLAGS.contains(flag) && !FLAGS_WITH_NO_OPPOSITE.contains(keyword)) return keyword + bracketed(values);
        return switch (String.join(",", values).toLowerCase(Locale.ROOT)) {
            case "yes", "true" -> keyword;
            case "no", "false" -> !FLAGS.contains(flag) ? "" : keyword.equals(flag) ? "NO" + flag : flag;
            default -> throw Refusal.badRequest(keyword + " must be yes or no");
        };
    }

    /** Quotes keep a value's case, and keep it from being read as more of the command. */
    private static String bracketed(List<String> values) {
        return values.stream()
                .map(value -> "'" + value.replace("'", "''") + "'")
                .collect(Collectors.joining(",", "(", ")"));
    }

    private static String keyword(String name) {
        if (!name.matches("[A-Za-z][A-Za-z0-9]*")) throw Refusal.badRequest(name + " is not a keyword of MQSC");
        return name.toUpperCase(Locale.ROOT);
    }
}
