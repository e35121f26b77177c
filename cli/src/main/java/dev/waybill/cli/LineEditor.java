package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Completion;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** MQSC typed on a terminal, with history and completion. The history lasts for one run, so no secret is written down. */
final class LineEditor extends Reader {
    /** A line with the word at its cursor, which starts after a blank, a comma or a bracket. JLine's own parser would add quotes. */
    private record Typed(String line, int cursor, String word) implements CompletingParsedLine {
        static Typed of(String line, int cursor) {
            int start = cursor;
            while (start > 0 && " \t,()".indexOf(line.charAt(start - 1)) < 0) start--;
            return new Typed(line, cursor, line.substring(start, cursor));
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }

        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }
    }

    private final Terminal terminal;
    private final LineReader lines;

    /** The earlier lines of a command that is being continued. */
    private String begun = "";

    private Reader line = Reader.nullReader();

    LineEditor() throws IOException {
        this(TerminalBuilder.builder().system(true).encoding(UTF_8).build());
    }

    LineEditor(Terminal terminal) {
        this.terminal = terminal;
        lines = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser((line, cursor, context) -> Typed.of(line, cursor))
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .completer((reader, typed, candidates) -> {
                    for (String word :
                            Completion.after(begun + typed.line().substring(0, typed.cursor() - typed.wordCursor())))
                        candidates.add(new Candidate(word, word, null, null, null, null, false));
                })
                .build();
    }

    @SuppressWarnings("SystemConsoleNull") // It only saves a script the cost of asking JLine.
    static boolean isOnTerminal() {
        try {
            return System.console() != null && TerminalProvider.load("jni").isSystemStream(SystemStream.Input);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        int count = line.read(into, offset, length);
        if (count > 0) return count;
        StringBuilder command = new StringBuilder();
        do {
            try {
                String typed = lines.readLine(begun.isEmpty() ? "mqsc> " : "    + ");
                command.append(typed).append('\n');
                if (!typed.isBlank() && !(begun.isEmpty() ? typed.stripLeading() : typed).startsWith("*"))
                    begun = typed.matches("(?s).*[+-]\\s*")
                            ? begun + typed.stripTrailing().replaceFirst(".$", " ")
                            : "";
            } catch (UserInterruptException e) {
                // Ctrl-C drops the whole command, so none of it is passed on until it is complete.
                command = new StringBuilder("\n");
                begun = "";
            } catch (EndOfFileException e) {
                return -1;
            }
        } while (!begun.isEmpty());
        line = new StringReader(command.toString());
        return line.read(into, offset, length);
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
