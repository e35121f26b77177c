package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Completion;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** MQSC typed on a terminal, with history and completion. The history lasts for one run, so no secret is written down. */
final class LineEditor extends Reader {
    private final Terminal terminal;
    private final LineReader lines;

    /** The earlier lines of a command that is being continued. */
    private String begun = "";

    private Reader line = Reader.nullReader();

    LineEditor() throws IOException {
        terminal = TerminalBuilder.builder().system(true).encoding(UTF_8).build();
        // A quote or a backslash must reach MQSC as it was typed, and a bracket starts a word to complete.
        DefaultParser words = new DefaultParser() {
            @Override
            public boolean isDelimiterChar(CharSequence buffer, int at) {
                return super.isDelimiterChar(buffer, at) || buffer.charAt(at) == '(' || buffer.charAt(at) == ',';
            }
        }.escapeChars(null).quoteChars(new char[0]);
        lines = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(words)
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
        String typed;
        try {
            typed = lines.readLine(begun.isEmpty() ? "mqsc> " : "    + ");
        } catch (EndOfFileException | UserInterruptException e) {
            return -1;
        }
        begun = typed.matches("(?s).*[+-]\\s*") ? begun + typed.stripTrailing().replaceFirst(".$", " ") : "";
        line = new StringReader(typed + "\n");
        return line.read(into, offset, length);
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
