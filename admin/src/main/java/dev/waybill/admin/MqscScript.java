package dev.waybill.admin;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Splits a script into commands as runmqsc does. It reads no further than it must, so it suits a terminal too. */
public final class MqscScript {
    /**
     * One command of the script.
     *
     * @param text with its continuations joined
     * @param line where it starts, counting from 1
     * @param source its lines as they were written
     */
    public record Command(String text, int line, List<String> source) {}

    private static final Set<String> ENDINGS = Set.of("END", "EXIT", "QUIT");
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final BufferedReader reader;
    private int lineNumber;
    private boolean ended;

    /** What followed a semicolon on the current line. */
    private @Nullable String rest;

    public MqscScript(Reader reader) {
        this.reader = new BufferedReader(reader);
    }

    /** Returns null at the end of the script, or at END, EXIT or QUIT. */
    public @Nullable Command next() throws IOException {
        while (!ended) {
            Command command = read();
            if (ENDINGS.contains(command.text().toUpperCase(Locale.ROOT))) ended = true;
            else if (!command.text().isEmpty()) return command;
        }
        return null;
    }

    private Command read() throws IOException {
        StringBuilder text = new StringBuilder();
        List<String> source = new ArrayList<>();
        int firstLine = 0;
        boolean quoted = false;
        String continuation = "";
        for (String line; (line = nextLine()) != null; ) {
            // Within a command, an indented asterisk may be the end of a generic name.
            if (line.isBlank() || (source.isEmpty() ? line.stripLeading() : line).startsWith("*")) continue;
            if (source.isEmpty()) firstLine = lineNumber;
            int end = 0;
            for (; end < line.length() && (quoted || line.charAt(end) != ';'); end++)
                quoted ^= line.charAt(end) == '\'';
            boolean semicolon = end < line.length();
            if (semicolon) rest = line.substring(end + 1);
            source.add(semicolon ? line.substring(0, end + 1) : line);
            String part = line.substring(0, end).stripTrailing();
            if (!continuation.equals("-")) part = part.stripLeading();
            continuation =
                    !semicolon && (part.endsWith("+") || part.endsWith("-")) ? part.substring(part.length() - 1) : "";
            text.append(part, 0, part.length() - continuation.length());
            if (continuation.isEmpty()) break;
        }
        // A script that was cut short keeps its last sign, so that half a command is refused and not run.
        if (!continuation.isEmpty()) text.append(' ').append(continuation);
        return new Command(text.toString().strip(), firstLine, List.copyOf(source));
    }

    private @Nullable String nextLine() throws IOException {
        String line = rest;
        rest = null;
        if (line != null) return line;
        line = reader.readLine();
        ended = line == null;
        lineNumber++;
        // Any line may have one, where saved files were joined.
        return line != null && line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
    }
}
