package dev.waybill.group;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.store.DamageException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * Tells a torn write in a Ratis log from damage, which Ratis does not. It drops all that follows a length that points
 * past the end of the file, and refuses a write that was cut short in the zeros with which it fills a file ahead.
 */
public final class SegmentCheck {
    /** A closed segment is named for its first and last entries. */
    static final Pattern NAME = Pattern.compile("log_(?:inprogress_\\d+|(?<first>\\d+)-(?<last>\\d+))");

    private static final byte[] HEADER = "RaftLog1".getBytes(US_ASCII);
    private static final int SECTOR_BYTES = 512;
    private static final int TERM_TAG = 0x08;
    private static final int INDEX_TAG = 0x10;
    private static final int WIRE_TYPE = 7;
    private static final int LENGTH_DELIMITED = 2;

    private final Path file;
    private final byte[] bytes;

    /** Only zeros follow. */
    private final int written;

    private SegmentCheck(Path file) throws IOException {
        this.file = file;
        bytes = Files.readAllBytes(file);
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] == 0) end--;
        written = end;
    }

    /** Throws a DamageException if the log of the structure in this folder is damaged. It changes nothing. */
    public static void examine(Path structure) throws IOException {
        for (Path file : segmentsUnder(structure.resolve(Structure.LOG))) {
            var _ = new SegmentCheck(file).soundBytes();
        }
    }

    /** Cuts off a write that was torn, and so never acknowledged. Throws a DamageException for anything else. */
    static void prepare(Path log) throws IOException {
        for (Path file : segmentsUnder(log)) {
            SegmentCheck check = new SegmentCheck(file);
            int sound = check.soundBytes();
            if (sound >= check.written) continue;
            try (FileChannel open = FileChannel.open(file, StandardOpenOption.WRITE)) {
                open.truncate(sound).force(true);
            }
        }
    }

    private static List<Path> segmentsUnder(Path log) throws IOException {
        if (Files.notExists(log)) return List.of();
        try (Stream<Path> files = Files.walk(log)) {
            return files.filter(
                            file -> NAME.matcher(file.getFileName().toString()).matches())
                    .toList();
        }
    }

    private int soundBytes() throws DamageException {
        Matcher name = NAME.matcher(file.getFileName().toString());
        boolean closed = name.matches() && name.group("last") != null;
        int start = Math.min(written, HEADER.length);
        if (!Arrays.equals(bytes, 0, start, HEADER, 0, start) || (closed && start < HEADER.length)) throw damage(0);
        // A truncation renames the file, and a power cut can keep the new name with the old length.
        long left =
                closed ? Long.parseLong(name.group("last")) - Long.parseLong(name.group("first")) + 1 : Long.MAX_VALUE;
        for (int at = HEADER.length; at < written && left > 0; left--) {
            int end = endOfWholeEntry(at);
            if (end < 0) {
                if (closed || !isTorn(at)) throw damage(at);
                return at;
            }
            at = end;
        }
        return bytes.length;
    }

    /** An entry is its length as a varint, a LogEntryProto, and a checksum of both. Returns -1 if there is none. */
    private int endOfWholeEntry(int at) {
        ByteBuffer entry = ByteBuffer.wrap(bytes).position(at);
        try {
            long length = varint(entry);
            if (length <= 0 || length > entry.remaining() - Integer.BYTES) return -1;
            int checksumAt = entry.position() + (int) length;
            return entry.getInt(checksumAt) == checksum(at, checksumAt) ? checksumAt + Integer.BYTES : -1;
        } catch (BufferUnderflowException _) {
            return -1;
        }
    }

    /**
     * Whether the entry is sound as far as a sector's edge or the file's end, with nothing after that. Its fields add up
     * to its length, so a length that is damaged cannot pass for one whose entry was cut short.
     */
    private boolean isTorn(int at) {
        int cut = Math.min(bytes.length, Math.ceilDiv(written, SECTOR_BYTES) * SECTOR_BYTES);
        ByteBuffer entry = ByteBuffer.wrap(bytes, at, cut - at);
        try {
            long checksumAt = varint(entry) + entry.position();
            if (entry.get() != TERM_TAG || varint(entry) <= 0) return false;
            int tag = entry.get();
            // An index of 0 is left out.
            if (tag == INDEX_TAG && varint(entry) > 0) tag = entry.get();
            if ((tag & WIRE_TYPE) != LENGTH_DELIMITED || varint(entry) + entry.position() != checksumAt) return false;
            if (cut <= checksumAt) return true;
            int kept = cut - (int) checksumAt;
            byte[] expected = ByteBuffer.allocate(Integer.BYTES)
                    .putInt(checksum(at, (int) checksumAt))
                    .array();
            return kept < Integer.BYTES && Arrays.equals(bytes, cut - kept, cut, expected, 0, kept);
        } catch (BufferUnderflowException _) {
            return true;
        }
    }

    private int checksum(int from, int to) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, from, to - from);
        return (int) checksum.getValue();
    }

    /** Returns -1 for one that is too long for any length, term or index. */
    private static long varint(ByteBuffer from) {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = from.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) return value;
        }
        return -1;
    }

    private DamageException damage(int at) {
        return new DamageException(file.toString(), "the log cannot be read past offset " + at);
    }
}
