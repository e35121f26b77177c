package dev.waybill.admin;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * A command, parsed as far as all commands are alike.
 *
 * @param object the word that names the subject, with the object's name in its brackets
 */
record Request(Verb verb, Subject subject, Word object, Parameters parameters) {
    static Request parse(String command) throws Mistake {
        List<Word> words = Lexer.words(command);
        if (words.isEmpty()) throw new Mistake(1, "", "the command is empty");
        Verb verb = choose(words.get(0), List.of(Verb.values()), each -> each.shortForm, "a command");
        words.get(0).checkBare();
        List<Subject> subjects = Arrays.stream(Subject.values())
                .filter(each -> each.allows(verb))
                .toList();
        if (words.size() == 1)
            throw new Mistake(command.length() + 1, "", verb + " needs a type of object, such as QLOCAL(name)");
        Word object = words.get(1);
        Subject subject = choose(object, subjects, each -> each.shortForm, "a type of object for " + verb);
        if (subject == Subject.QMGR || subject == Subject.GROUP) object.checkBare();
        return new Request(verb, subject, object, new Parameters(verb + " " + subject, words.subList(2, words.size())));
    }

    String name() throws Mistake {
        return object.value().name();
    }

    private static <T extends Enum<T>> T choose(Word word, List<T> choices, Function<T, String> shortForm, String role)
            throws Mistake {
        for (T choice : choices) {
            if (word.text().equals(choice.name()) || word.text().equals(shortForm.apply(choice))) return choice;
        }
        throw word.notAmong(choices.stream().map(Enum::name).toList(), role);
    }
}
