package dev.waybill.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.UUID;
import org.HdrHistogram.Histogram;

/** Writes to a folder as the log would: whole blocks, in order, through a file that was filled before, each write synced. */
public final class DiskProbe implements Closeable {
    public static final int LONGEST_WRITE_BYTES = Batch.MAX_BYTES;

    private static final int FILE_BYTES = 16 << 20;

    private final ByteBuffer blocks = LogWriter.alignedBuffer(LONGEST_WRITE_BYTES);
    private final Folder.File file;

    public DiskProbe(Folder folder) throws IOException {
        String name = "waybill-bench-" + UUID.randomUUID();
        folder.create(name).close();
        try {
            file = folder.openForBlocks(name);
        } finally {
            // With no name, the file goes with the process, however that ends.
            folder.delete(name);
        }
        try {
            for (int at = 0; at < FILE_BYTES; at += LONGEST_WRITE_BYTES) file.write(blocks.clear(), at);
            file.sync();
        } catch (IOException e) {
            file.close();
            throw e;
        }
        // A disk that compresses would make light of zeros.
        SplittableRandom random = new SplittableRandom(0);
        for (blocks.clear(); blocks.hasRemaining(); ) blocks.putLong(random.nextLong());
    }

    /** The size of a write that holds this many bytes of records, up to the longest. */
    public static int writeBytesFor(long recordBytes) {
        return Batch.padded((int) Math.min(LONGEST_WRITE_BYTES, Batch.HEADER_BYTES + recordBytes));
    }

    /** The nanoseconds that each write and its sync took. */
    public Histogram measure(int writeBytes, long forNanos) throws IOException {
        Histogram times = new Histogram(3);
        long start = System.nanoTime();
        int at = 0;
        do {
            if (at + writeBytes > FILE_BYTES) at = 0;
            long before = System.nanoTime();
            file.write(blocks.clear().limit(writeBytes), at);
            file.sync();
            times.recordValue(System.nanoTime() - before);
            at += writeBytes;
        } while (System.nanoTime() - start < forNanos);
        return times;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
