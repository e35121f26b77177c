package dev.waybill.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;

/** The store's files: how each kind is named, and the format version with which each starts. */
enum FileKind {
    CHECKPOINT("checkpoint", 0x57424350),
    LOG("log", 0x57424C47),
    BODIES("bodies", 0x57424244),
    /** Non-persistent messages, which a start deletes. */
    SPILL("spill", 0x57425350);

    static final int VERSION = 1;
    static final int PREAMBLE_BYTES = 8;

    private static final int DIGITS = 12;

    final String stem;
    private final int magic;

    FileKind(String stem, int magic) {
        this.stem = stem;
        this.magic = magic;
    }

    String nameOf(long number) {
        return String.format(Locale.ROOT, "%s-%0" + DIGITS + "d", stem, number);
    }

    /** The name under which a file is written before it takes its place. */
    String unfinishedName() {
        return stem + ".new";
    }

    /** The numbers of this kind's files, in order. */
    List<Long> numbersIn(Folder folder) throws IOException {
        return folder.list().stream()
                .filter(name -> name.matches(stem + "-\\d{" + DIGITS + "}"))
                .map(name -> Long.valueOf(name.substring(stem.length() + 1)))
                .sorted()
                .toList();
    }

    ByteBuffer putPreamble(ByteBuffer out) {
        return out.putInt(magic).putInt(VERSION);
    }

    void checkPreamble(ByteBuffer in, String path) throws IOException {
        if (in.remaining() < PREAMBLE_BYTES || in.getInt() != magic) {
            throw new DamageException(path, 0, "it does not start as a " + stem + " file does");
        }
        int version = in.getInt();
        if (version != VERSION) {
            throw new IOException(path + " has format version " + version + ", and this release reads version "
                    + VERSION + "; start the release that wrote it");
        }
    }
}
