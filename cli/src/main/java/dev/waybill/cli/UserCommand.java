package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import dev.waybill.server.PasswordHash;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "user", description = "Add, delete or list the queue manager's own users.")
final class UserCommand extends Subcommand {
    private static final int LONGEST_PASSWORD = 1024;

    @Parameters(
            index = "0",
            paramLabel = "add|delete|list",
            description = "add reads the password from standard input, and gives it to a new user or a present one.")
    String action = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NAME",
            description = "The user, in the case in which it signs in.")
    String name = "";

    @Option(
            names = "--group",
            paramLabel = "GROUP",
            description = "A group for the user. Repeatable. Those in mqm are administrators.")
    List<String> groups = new ArrayList<>();

    @Option(names = "--json", description = "List each user as a JSON object.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException {
        if (!List.of("add", "delete", "list").contains(action)) throw misuse("say add, delete or list, not " + action);
        if (name.isEmpty() != action.equals("list"))
            throw misuse("add and delete take a user's name, and list takes none");
        if (!groups.isEmpty() && !action.equals("add")) throw misuse("--group is for add");
        try (QueueManager queueManager = url.connect()) {
            boolean known = action.equals("add")
                    && queueManager
                                    .command("DISPLAY USER(" + quoted(name) + ")")
                                    .status()
                            == CommandResult.Status.PROCESSED;
            String mqsc = switch (action) {
                case "add" ->
                    (known ? "ALTER" : "DEFINE") + " USER(" + quoted(name) + ") PWHASH("
                            + quoted(PasswordHash.of(password())) + ")"
                            + (groups.isEmpty()
                                    ? ""
                                    : groups.stream()
                                            .map(UserCommand::quoted)
                                            .collect(Collectors.joining(",", " GROUPS(", ")")));
                case "delete" -> "DELETE USER(" + quoted(name) + ")";
                default -> "DISPLAY USER(*) GROUPS";
            };
            for (Map<String, String> user : Displays.run(queueManager, mqsc)) out().line(shown(user));
        }
        out().flush();
        return 0;
    }

    private String shown(Map<String, String> user) {
        String known = user.getOrDefault("USER", "");
        String[] its = Stream.of(user.getOrDefault("GROUPS", "").split("[,\n]", -1))
                .filter(group -> !group.isBlank())
                .toArray(String[]::new);
        return json
                ? Json.object(object -> object.writeStringProperty("user", known)
                        .writeName("groups")
                        .writeArray(its, 0, its.length))
                : (known + " " + String.join(",", its)).strip();
    }

    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal.
    private String password() throws Failure {
        Console terminal = in().equals(System.in) ? System.console() : null;
        String password;
        try {
            if (terminal == null)
                password =
                        new BufferedReader(new InputStreamReader(in(), StandardCharsets.UTF_8.newDecoder())).readLine();
            else
                password = new String(
                        Objects.requireNonNullElse(terminal.readPassword("Password for %s: ", name), new char[0]));
        } catch (CharacterCodingException e) {
            throw new Failure("the password is not UTF-8");
        } catch (IOException e) {
            throw Failure.unreadable("standard input", e);
        }
        if (password != null && password.startsWith("\uFEFF")) password = password.substring(1);
        if (password == null || password.isEmpty() || password.length() > LONGEST_PASSWORD)
            throw new Failure(
                    "give a password of 1 to " + LONGEST_PASSWORD + " characters as the first line of standard input");
        return password;
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
