package dev.waybill.admin;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    public record Command(String text, int line, List<String> source) {
        /** Its lines, for an echo. */
        public List<String> shown() {
            String masked = Secrets.masked(text);
            return masked.equals(text) ? source : List.of(masked);
        }
    }

    private static final Set<String> ENDINGS = Set.of("END", "EXIT", "QUIT");
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** What a mainframe's editor adds in columns 73 to 80. No line of MQSC itself can end in digits. */
    private static final Pattern NUMBERED = Pattern.compile("(.{72})[A-Z0-9]{4}[0-9]{4}\\s*");

    private final BufferedReader reader;
    private int lineNumber;
    private boolean ended;

    /** What followed a semicolon on the current line. */
    private @Nullable String rest;

    public MqscScript(Reader reader) {
        this.reader = new BufferedReader(reader);
    }

    public static List<Command> commandsOf(String text) {
        MqscScript script = new MqscScript(new StringReader(text));
        List<Command> commands = new ArrayList<>();
        try {
            for (Command command; (command = script.next()) != null; ) commands.add(command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return commands;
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
        if (line == null) return null;
        // Any line may have one, where saved files were joined.
        if (line.startsWith(BYTE_ORDER_MARK)) line = line.substring(1);
        Matcher numbered = NUMBERED.matcher(line);
        return numbered.matches() ? numbered.group(1) : line;
    }
}
