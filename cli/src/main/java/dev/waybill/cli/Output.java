package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output: UTF-8, buffered until {@link #flush}, and failing if what is written cannot be delivered. */
final class Output {
    private final OutputStream stream;

    Output(OutputStream stream) {
        this.stream = new BufferedOutputStream(stream, 64 << 10);
    }

    void write(byte[] bytes, int offset, int length) throws Failure {
        try {
            stream.write(bytes, offset, length);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    Output line(String text) throws Failure {
        byte[] bytes = (text + "\n").getBytes(UTF_8);
        write(bytes, 0, bytes.length);
        return this;
    }

    void flush() throws Failure {
        try {
            stream.flush();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private static Failure unwritable(IOException cause) {
        return new Failure("cannot write to standard output: " + cause.getMessage());
    }
}
