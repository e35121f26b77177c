package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.client.TracedCall;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads a trace file a call at a time, as far as it goes. */
final class TraceReader implements Closeable {
    private static final int LONGEST_LINE = 4096;

    private final Path path;
    private final Reader in;
    private final StringBuilder line = new StringBuilder();
    private long lineNumber;
    private long calls;
    private String last = "";
    private String problem = "";

    TraceReader(Path path) throws IOException {
        this.path = path;
        this.in = new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8));
    }

    /** Reads the first line, and returns the application's name and its process's id. */
    String header() throws IOException, Failure {
        String first = readLine();
        String start = TracedCall.KIND + "\t";
        String text = first == null ? line.toString() : first;
        if (first == null && line.length() < LONGEST_LINE && (start.startsWith(text) || text.startsWith(start)))
            return "";
        String[] fields = text.split("\t", -1);
        if (!text.startsWith(start) || fields.length < 5)
            throw new Failure(
                    path + " is not a trace as the client wrote it; set WAYBILL_TRACE to a folder to make one");
        if (!fields[1].equals(String.valueOf(TracedCall.VERSION)))
            throw new Failure(path + " is in trace format " + TracedCall.printable(fields[1])
                    + ", and this waybill reads format " + TracedCall.VERSION);
        return TracedCall.printable(fields[4] + " (process " + fields[3] + ")");
    }

    /** Null at the end, or where the file stops making sense. */
    @Nullable
    TracedCall next() throws IOException {
        for (String text; (text = readLine()) != null; ) {
            if (text.isBlank()) continue;
            last = text;
            if (text.equals(TracedCall.END) || text.equals(TracedCall.FULL)) continue;
            try {
                TracedCall call = TracedCall.parse(text);
                calls++;
                return call;
            } catch (IllegalArgumentException e) {
                problem = "is damaged at line " + lineNumber;
                return null;
            }
        }
        if (last.equals(TracedCall.FULL)) problem = "reached its limit, which the URL's traceMegabytes sets";
        else if (!last.equals(TracedCall.END) || line.length() > 0)
            problem = "is cut off, as when its process is killed or still running";
        return null;
    }

    /** Once {@link #next} has returned null: why the file is not the whole story, or nothing. */
    String warning() {
        return problem.isEmpty()
                ? ""
                : TracedCall.printable(String.valueOf(path.getFileName())) + " " + problem + "; the " + calls
                        + " calls before that were read.";
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** A line counts only with its end, since half a number is still a number. */
    private @Nullable String readLine() throws IOException {
        line.setLength(0);
        for (int letter; line.length() < LONGEST_LINE && (letter = in.read()) >= 0; ) {
            if (letter == '\n') {
                lineNumber++;
                return line.toString();
            }
            if (letter != '\r' && letter != '\uFEFF') line.append((char) letter);
        }
        return null;
    }
}
