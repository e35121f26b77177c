package dev.waybill.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The text fields of MQ's structures, which are padded with blanks. */
final class FixedText {
    private FixedText() {}

    static byte[] padded(String text, int length) {
        return Arrays.copyOf((text + " ".repeat(length)).getBytes(UTF_8), length);
    }

    static String read(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return new String(bytes, UTF_8).replace('\0', ' ').stripTrailing();
    }
}
