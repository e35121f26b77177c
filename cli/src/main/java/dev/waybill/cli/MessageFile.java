package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.store.DiskFolder;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of whole messages: a line that names the format, then for each a length, its bytes and a checksum, and last a
 * length of 0 with its checksum. Each checksum covers the file so far, so no message can go missing or change places.
 */
final class MessageFile {
    private static final String KIND = "Waybill messages, format ";
    private static final byte[] FORMAT = (KIND + "1\n").getBytes(US_ASCII);
    private static final int BUFFER_BYTES = 1 << 16;

    private MessageFile() {}

    static final class Writer implements Closeable {
        private final CRC32C checksum = new CRC32C();
        private final FileChannel file;
        private final DataOutputStream out;

        /** The file must be new. Only its owner can read it. */
        Writer(Path path) throws IOException {
            // From its making, since whoever had opened it could go on reading.
            FileAttribute<?>[] mode =
                    path.getFileSystem().supportedFileAttributeViews().contains("posix")
                            ? new FileAttribute<?>[] {
                                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                            }
                            : new FileAttribute<?>[0];
            file = FileChannel.open(path, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), mode);
            new DiskFolder(path.toAbsolutePath().resolveSibling("")).sync();
            out = new DataOutputStream(new CheckedOutputStream(
                    new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES), checksum));
            out.write(FORMAT);
        }

        void add(Message message) throws IOException {
            write(message.encoded());
        }

        void sync() throws IOException {
            out.flush();
            file.force(false);
        }

        void finish() throws IOException {
            write(new byte[0]);
            sync();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }

        private void write(byte[] bytes) throws IOException {
            out.writeInt(bytes.length);
            out.write(bytes);
            out.writeInt((int) checksum.getValue());
        }
    }

    /** The file is not whole after the messages that have been read. */
    static final class Broken extends IOException {
        private static final long serialVersionUID = 1L;

        Broken(String why) {
            super(why);
        }
    }

    static final class Reader implements Closeable {
        private final CRC32C checksum = new CRC32C();
        private final DataInputStream in;
        private long count;

        Reader(Path path) throws IOException {
            this(Files.newInputStream(path));
        }

        Reader(InputStream bytes) {
            in = new DataInputStream(new CheckedInputStream(new BufferedInputStream(bytes, BUFFER_BYTES), checksum));
        }

        /** Null at the end. */
        @Nullable
        Message next() throws IOException {
            if (count == 0) checkFormat();
            try {
                int length = in.readInt();
                if (length < 0 || length > Limits.MAX_MESSAGE_BYTES) throw broken("is damaged");
                byte[] bytes = in.readNBytes(length);
                if ((int) checksum.getValue() != in.readInt()) throw broken("is damaged");
                if (length == 0 && in.read() >= 0) throw broken("goes on past its end");
                if (length == 0) return null;
                Message message = Message.parse(bytes);
                count++;
                return message;
            } catch (EOFException _) {
                throw broken("is cut short");
            } catch (MalformedException _) {
                throw broken("is damaged");
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private void checkFormat() throws IOException {
            byte[] found = in.readNBytes(FORMAT.length);
            if (Arrays.equals(found, FORMAT)) return;
            throw new IOException(
                    new String(found, US_ASCII).startsWith(KIND)
                            ? "it is from a later release, or was changed as if it were text"
                            : "it was not written by waybill unload");
        }

        private Broken broken(String how) {
            return new Broken("it " + how + " after " + count + (count == 1 ? " message" : " messages"));
        }
    }
}
