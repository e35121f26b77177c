package dev.waybill.admin;

import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dead-letter handler's rules table, in runmqdlq's syntax.
 *
 * @param inputQueue like the queue manager, blank if the table names none
 * @param waitSeconds how long to wait for more work: 0 for not at all, and -1 for ever
 * @param mistakes each with its line; a table that has any must not be used, since a later rule would take the messages of the broken one
 */
public record DeadLetterRules(
        String inputQueue,
        String inputQueueManager,
        int retrySeconds,
        int waitSeconds,
        List<Rule> rules,
        List<String> mistakes) {
    public enum Action {
        DISCARD,
        IGNORE,
        RETRY,
        FWD
    }

    /** A message must match each of the patterns, which are by keyword. */
    public record Rule(
            int line,
            Map<String, String> patterns,
            Action action,
            String queue,
            String queueManager,
            boolean keepsHeader,
            int attempts) {
        public boolean matches(Message dead, DeadLetterHeader header) {
            return patterns.entrySet().stream()
                    .allMatch(pattern -> Generic.fits(pattern.getValue(), valueOf(pattern.getKey(), dead, header)));
        }

        /** The queue to put a message on. */
        public String queueFor(Message dead, DeadLetterHeader header) {
            return filled(queue, dead, header);
        }

        public String queueManagerFor(Message dead, DeadLetterHeader header) {
            return filled(queueManager, dead, header);
        }
    }

    private static final List<String> CONTROLS = List.of("INPUTQ", "INPUTQM", "RETRYINT", "WAIT");
    private static final List<String> TEXTS =
            List.of("APPLIDAT", "APPLNAME", "DESTQ", "DESTQM", "FORMAT", "REPLYQ", "REPLYQM", "USERID");
    private static final List<String> NUMBERS = List.of("APPLTYPE", "FEEDBACK", "MSGTYPE", "PERSIST", "REASON");

    public static DeadLetterRules parse(String text) {
        DeadLetterRules control = new DeadLetterRules("", "", 60, -1, List.of(), List.of());
        List<Rule> rules = new ArrayList<>();
        List<String> mistakes = new ArrayList<>();
        List<MqscScript.Command> entries = MqscScript.commandsOf(text);
        for (int i = 0; i < entries.size(); i++) {
            int line = entries.get(i).line();
            try {
                List<Word> words = Lexer.words(entries.get(i).text());
                Word controlling = words.stream()
                        .filter(word -> CONTROLS.contains(word.text()))
                        .findFirst()
                        .orElse(null);
                if (controlling != null && i > 0)
                    throw controlling.mistake(controlling.text() + " belongs in the table's first entry");
                if (controlling != null) control = control(new Parameters("the control entry", words));
                else rules.add(rule(line, new Parameters("a rule", words)));
            } catch (Mistake mistake) {
                mistakes.add("line " + line + (mistake.word.isEmpty() ? "" : ", " + mistake.word) + ": "
                        + mistake.getMessage());
            }
        }
        if (rules.isEmpty() && mistakes.isEmpty())
            mistakes.add("the table has no rule; give one such as ACTION(RETRY)");
        return new DeadLetterRules(
                control.inputQueue,
                control.inputQueueManager,
                control.retrySeconds,
                control.waitSeconds,
                List.copyOf(rules),
                List.copyOf(mistakes));
    }

    private static DeadLetterRules control(Parameters entry) throws Mistake {
        Word wait = entry.take("WAIT");
        int waitSeconds = wait == null
                ? -1
                : wait.value().number() != null
                        ? count(wait, 0, 0)
                        : wait.value()
                                        .oneOf(List.of("YES", "NO"), "a value of WAIT, or a number")
                                        .equals("YES")
                                ? -1
                                : 0;
        DeadLetterRules control = new DeadLetterRules(
                entry.takeText("INPUTQ"),
                entry.takeText("INPUTQM"),
                count(entry.take("RETRYINT"), 0, 60),
                waitSeconds,
                List.of(),
                List.of());
        entry.checkAllTaken();
        return control;
    }

    private static Rule rule(int line, Parameters entry) throws Mistake {
        Map<String, String> patterns = new HashMap<>();
        for (String keyword : Stream.concat(TEXTS.stream(), NUMBERS.stream()).toList()) {
            Word given = entry.take(keyword);
            if (given != null) patterns.put(keyword, pattern(keyword, given.value()));
        }
        Action action = Action.valueOf(entry.require("ACTION")
                .value()
                .oneOf(Stream.of(Action.values()).map(Action::name).toList(), "an action"));
        boolean forwards = action == Action.FWD;
        Word queue = forwards ? entry.require("FWDQ").value() : null;
        String queueName = queue == null
                ? "&DESTQ"
                : queue.text().startsWith("&")
                        ? queue.oneOf(List.of("&DESTQ", "&REPLYQ"), "a field for FWDQ")
                        : queue.name();
        Word manager = forwards ? entry.take("FWDQM") : null;
        String managerName = manager == null
                ? (forwards ? "" : "&DESTQM")
                : manager.value().text().startsWith("&")
                        ? manager.value().oneOf(List.of("&DESTQM", "&REPLYQM"), "a field for FWDQM")
                        : manager.value().text().strip();
        boolean keepsHeader =
                forwards && entry.takeChoice("HEADER", "YES", "NO").equals("YES");
        Word authority = entry.take("PUTAUT");
        if (authority != null && !authority.value().text().equals("DEF"))
            throw authority.mistake("only PUTAUT(DEF) is honoured: the handler puts with its own authority");
        Rule rule =
                new Rule(line, patterns, action, queueName, managerName, keepsHeader, count(entry.take("RETRY"), 1, 1));
        entry.checkAllTaken();
        return rule;
    }

    private static String pattern(String keyword, Word value) throws Mistake {
        String text = value.text().strip();
        if (text.equals("*")) return text;
        if (TEXTS.contains(keyword) && !(keyword.equals("FORMAT") && text.startsWith("MQFMT_"))) return text;
        if (value.number() != null) return value.number().toString();
        Map<String, String> symbols = symbols();
        String meant = symbols.get(text.toUpperCase(Locale.ROOT));
        if (meant == null)
            throw value.mistake(
                    "this is not a number or a name for " + keyword + Names.suggest(text, symbols.keySet()));
        return meant;
    }

    private static Map<String, String> symbols() {
        Map<String, String> symbols = new HashMap<>();
        for (Reason reason : Reason.values()) symbols.put("MQRC_" + reason.name(), Integer.toString(reason.code()));
        try {
            for (var constant : Mqi.class.getFields()) {
                if (constant.getName().matches("MQ(AT|FB|FMT|MT|PER)_.*"))
                    symbols.put(
                            constant.getName(), constant.get(null).toString().strip());
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("the constants are public", e);
        }
        return symbols;
    }

    private static int count(@Nullable Word given, int least, int otherwise) throws Mistake {
        if (given == null) return otherwise;
        Long number = given.value().number();
        if (number == null || number < least || number > 999_999_999)
            throw given.mistake(given.text() + " must be a number from " + least + " to 999999999");
        return number.intValue();
    }

    private static String filled(String name, Message dead, DeadLetterHeader header) {
        return name.startsWith("&") ? valueOf(name.substring(1), dead, header) : name;
    }

    private static String valueOf(String keyword, Message dead, DeadLetterHeader header) {
        Object value = switch (keyword) {
            case "APPLIDAT" -> dead.get(Field.APPL_IDENTITY_DATA, "");
            case "APPLNAME" -> dead.get(Field.PUT_APPL_NAME, "");
            case "APPLTYPE" -> dead.get(Field.PUT_APPL_TYPE, Mqi.MQAT_NO_CONTEXT);
            case "DESTQ" -> header.destQName();
            case "DESTQM" -> header.destQMgrName();
            case "FEEDBACK" -> dead.get(Field.FEEDBACK, Mqi.MQFB_NONE);
            case "FORMAT" -> header.format();
            case "MSGTYPE" -> dead.get(Field.MSG_TYPE, Mqi.MQMT_DATAGRAM);
            case "PERSIST" -> dead.isPersistent() ? Mqi.MQPER_PERSISTENT : Mqi.MQPER_NOT_PERSISTENT;
            case "REASON" -> header.reason();
            case "REPLYQ" -> dead.get(Field.REPLY_TO_Q, "");
            case "REPLYQM" -> dead.get(Field.REPLY_TO_Q_MGR, "");
            default -> dead.get(Field.USER_IDENTIFIER, "");
        };
        return value.toString().strip();
    }
}
