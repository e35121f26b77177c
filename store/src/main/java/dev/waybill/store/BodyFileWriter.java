package dev.waybill.store;

import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.protocol.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/** Writes body files, in the layout that {@link BodyIndex} describes. One thread uses it. */
final class BodyFileWriter {
    private static final int BUFFER_BYTES = 256 << 10;

    private final Folder folder;
    private final FileKind kind;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private long offset;

    BodyFileWriter(Folder folder, FileKind kind) {
        this.folder = folder;
        this.kind = kind;
    }

    /** The caller syncs the folder. */
    BodyFile write(long number, List<Arrival> messages) throws IOException {
        BodyIndex index = BodyIndex.of(kind, messages);
        Folder.File file = folder.create(kind.nameOf(number));
        try {
            fill(file, index, messages);
        } catch (IOException e) {
            file.close();
            throw e;
        }
        return new BodyFile(folder, kind, number, file, index, new BitSet());
    }

    private void fill(Folder.File file, BodyIndex index, List<Arrival> messages) throws IOException {
        offset = 0;
        buffer.clear();
        put(file, index.bytes().array(), 0, index.bytes().limit());
        for (Arrival arrival : messages)
            putPart(file, arrival, 0, arrival.message().headerLength());
        for (Arrival arrival : messages) {
            Message message = arrival.message();
            putPart(file, arrival, message.headerLength(), message.bodyLength());
        }
        flush(file);
        if (kind == FileKind.BODIES) file.sync();
    }

    private void putPart(Folder.File file, Arrival arrival, int from, int length) throws IOException {
        byte[] bytes = arrival.message().encoded();
        put(file, bytes, from, length);
        if (buffer.remaining() < BodyIndex.CHECKSUM_BYTES) flush(file);
        buffer.putInt(Checksums.ofMessagePart(arrival.position(), bytes, from, length));
    }

    private void put(Folder.File file, byte[] bytes, int from, int length) throws IOException {
        for (int done = 0; done < length; ) {
            if (!buffer.hasRemaining()) flush(file);
            int count = Math.min(length - done, buffer.remaining());
            buffer.put(bytes, from + done, count);
            done += count;
        }
    }

    private void flush(Folder.File file) throws IOException {
        int count = buffer.position();
        file.write(buffer.flip(), offset);
        offset += count;
        buffer.clear();
    }
}
