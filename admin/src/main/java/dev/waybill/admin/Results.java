package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.CommandResult.Status;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** Writes each kind of answer, as text and as JSON. */
final class Results {
    private static final int LONGEST_WORD_SHOWN = 64;

    private Results() {}

    static CommandResult done(Notice notice) {
        return result(Status.PROCESSED, notice, notice.line(), json -> {});
    }

    static CommandResult displayed(Notice notice, List<List<Item>> objects) {
        List<String> lines = new ArrayList<>();
        for (List<Item> items : objects) {
            lines.add(notice.line());
            lines.addAll(Columns.layOut(items.stream().map(Item::text).toList()));
        }
        return result(Status.PROCESSED, notice, String.join("\n", lines), json -> {
            json.writeArrayPropertyStart("objects");
            for (List<Item> items : objects) {
                json.writeStartObject();
                for (Item item : items) Json.write(json, item.keyword(), item.value());
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    static CommandResult script(String script) {
        return result(Status.PROCESSED, Notice.COMPLETED, script, json -> json.writeStringProperty("script", script));
    }

    static CommandResult of(Outcome outcome, Notice success) {
        if (outcome.failed()) return failed(outcome);
        String note = outcome.detail();
        return note.isEmpty()
                ? done(success)
                : result(
                        Status.PROCESSED,
                        success,
                        success.line() + "\nBut " + note,
                        json -> json.writeStringProperty("note", note));
    }

    static CommandResult syntaxError(String command, Mistake found) {
        Mistake mistake = Secrets.mayCover(command, found.position)
                ? new Mistake(
                        found.position,
                        "",
                        "a secret is not well formed; put it in apostrophes, and double any apostrophe in it")
                : found;
        String word = mistake.word.length() > LONGEST_WORD_SHOWN
                ? mistake.word.substring(0, LONGEST_WORD_SHOWN) + "..."
                : mistake.word;
        String where = "At position " + mistake.position + (word.isEmpty() ? "" : ", " + word);
        return result(
                Status.SYNTAX_ERROR,
                Notice.SYNTAX_ERROR,
                Notice.SYNTAX_ERROR.line() + "\n" + where + ": " + mistake.getMessage(),
                json -> json.writeNumberProperty("position", mistake.position)
                        .writeStringProperty("word", word)
                        .writeStringProperty("cause", mistake.getMessage()));
    }

    static CommandResult failed(Outcome outcome) {
        Notice notice = switch (outcome.reason()) {
            case UNKNOWN_OBJECT_NAME -> Notice.NOT_FOUND;
            case OBJECT_IN_USE, SUBSCRIPTION_IN_USE -> Notice.IN_USE;
            case Q_NOT_EMPTY -> Notice.NOT_EMPTY;
            case NOT_AUTHORIZED -> Notice.NOT_AUTHORIZED;
            default -> Notice.REFUSED;
        };
        return failed(notice, outcome);
    }

    static CommandResult failed(Notice notice, Outcome outcome) {
        return result(
                Status.FAILED,
                notice,
                notice.line() + "\n" + outcome,
                json -> json.writeNumberProperty("reason", outcome.reason().code())
                        .writeStringProperty("cause", outcome.detail()));
    }

    static CommandResult notFound(Administration objects, ObjectType type, String name) {
        List<String> names = objects.list(type).stream().map(Definition::name).toList();
        boolean needsQuotes =
                names.stream().anyMatch(other -> other.toUpperCase(Locale.ROOT).equals(name));
        return failed(Reason.UNKNOWN_OBJECT_NAME.because("no " + Kind.of(type).noun() + " " + name + " on "
                + objects.queueManager().name() + Names.suggest(name, names)
                + (needsQuotes ? "; quotes keep a name's lower case" : "")));
    }

    static CommandResult alreadyExists(Definition present, ObjectType wanted) {
        String cause = present.name() + " is already defined"
                + (present.type() == wanted
                        ? "; add REPLACE, or use ALTER"
                        : " as a " + present.type() + "; delete that first");
        return result(
                Status.FAILED,
                Notice.ALREADY_EXISTS,
                Notice.ALREADY_EXISTS.line() + "\n" + cause,
                json -> json.writeStringProperty("cause", cause));
    }

    private static CommandResult result(Status status, Notice notice, String text, Consumer<JsonGenerator> details) {
        return new CommandResult(
                status,
                text,
                Json.object(json -> details.accept(json.writeStringProperty("status", status.name())
                        .writeStringProperty("id", notice.id())
                        .writeStringProperty("message", notice.text()))));
    }
}
