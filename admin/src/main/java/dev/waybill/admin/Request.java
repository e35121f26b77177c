package dev.waybill.admin;

import dev.waybill.engine.ObjectType;
import java.util.List;
import java.util.function.Function;

/**
 * A command, parsed as far as all commands are alike.
 *
 * @param object the word that names the subject, with the object's name in its brackets
 */
record Request(Verb verb, Subject subject, Word object, Parameters parameters) {
    private static final int MAX_CHANNEL_NAME = 20;

    static Request parse(String command) throws Mistake {
        if (command.matches("(?s)\\s*(#|//|--).*"))
            throw new Mistake(1, command.strip().substring(0, 1), "a comment starts with *");
        List<Word> words = Lexer.words(command);
        if (words.isEmpty()) throw new Mistake(1, "", "the command is empty");

        Verb verb = choose(words.get(0), List.of(Verb.values()), each -> each.shortForm, "a command");
        words.get(0).checkBare();
        List<Subject> subjects = Subject.of(verb);
        if (words.size() == 1)
            throw new Mistake(command.length() + 1, "", verb + " needs a type of object, such as QLOCAL(name)");
        Word object = words.get(1);
        Subject subject = choose(object, subjects, each -> each.shortForm, "a type of object for " + verb);
        if (subject.takesNoName()) object.checkBare();
        return new Request(verb, subject, object, new Parameters(verb + " " + subject, words.subList(2, words.size())));
    }

    /** A subscription's name, like a topic string, may be any text. */
    String name() throws Mistake {
        Word name = object.value();
        if (subject == Subject.SUB || subject == Subject.TOPICSTR) return name.text();
        if (subject == Subject.USER) return name.userName();
        if (subject == Subject.CHANNEL && name.name().length() > MAX_CHANNEL_NAME)
            throw name.mistake("a channel's name has at most " + MAX_CHANNEL_NAME + " characters");
        return name.name();
    }

    /** For a command that may name several objects. */
    Generic genericName() throws Mistake {
        if (subject.takesNoName() || (object.values() == null && subject == Subject.CFSTATUS)) return Generic.ANY;
        Word word = object.value();
        if (subject == Subject.ACCOUNT || subject == Subject.ADVICE) return Generic.of(word);
        if (subject == Subject.CHLAUTH || subject == Subject.TPSTATUS) return new Generic(word.text(), false);
        Generic name = Generic.of(word);
        if (subject.type != ObjectType.SUB
                && subject != Subject.USER
                && !(name.open() && name.stem().isEmpty())) word.checkName(name.stem());
        return name;
    }

    static <T extends Enum<T>> T choose(Word word, List<T> choices, Function<T, String> shortForm, String role)
            throws Mistake {
        for (T choice : choices) {
            if (word.text().equals(choice.name()) || word.text().equals(shortForm.apply(choice))) return choice;
        }
        throw word.notAmong(choices.stream().map(Enum::name).toList(), role);
    }
}
