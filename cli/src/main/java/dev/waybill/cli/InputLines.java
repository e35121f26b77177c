package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Limits;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import org.jspecify.annotations.Nullable;

/** The lines of a stream, as their bytes, so that the one which is not UTF-8 can be named. */
final class InputLines {
    @FunctionalInterface
    interface Pause {
        void begin() throws MqException;
    }

    private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

    /** More than the readers hold of the lines that follow. */
    private static final int READ_AHEAD_BYTES = 64 << 10;

    private final BufferedReader reader;
    private long number;
    private long bytesSinceLine;

    /** @param pause told whenever every whole line has been taken and reading more may block */
    InputLines(InputStream in, Pause pause) {
        // ISO 8859-1 turns each byte into one character and back.
        reader = new BufferedReader(new InputStreamReader(new Watched(in, pause), ISO_8859_1));
    }

    /** The number of the line that {@link #next} last returned. */
    long number() {
        return number;
    }

    byte @Nullable [] next() throws Failure, MqException {
        String line;
        try {
            line = reader.readLine();
        } catch (IOException e) {
            if (e.getCause() instanceof MqException inPause) throw inPause;
            throw Failure.unreadable("standard input", e);
        }
        if (line == null) return null;
        bytesSinceLine = 0;
        boolean marked = ++number == 1 && line.startsWith(BYTE_ORDER_MARK);
        return (marked ? line.substring(BYTE_ORDER_MARK.length()) : line).getBytes(ISO_8859_1);
    }

    private final class Watched extends FilterInputStream {
        private final Pause pause;

        Watched(InputStream in, Pause pause) {
            super(in);
            this.pause = pause;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (bytesSinceLine > Limits.MAX_BODY_BYTES + READ_AHEAD_BYTES) {
                throw new IOException(
                        "line " + (number + 1) + " is longer than any message, " + Limits.MAX_BODY_BYTES + " bytes");
            }
            try {
                if (in.available() == 0) pause.begin();
            } catch (MqException e) {
                throw new IOException(e);
            }
            int count = in.read(target, offset, length);
            bytesSinceLine += count;
            return count;
        }
    }
}
