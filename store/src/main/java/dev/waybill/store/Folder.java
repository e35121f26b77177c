package dev.waybill.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** A folder of files, as little of one as the store needs. Nothing done here survives a power cut until it is synced. */
public interface Folder {
    /** The size and alignment of a write that bypasses the page cache, and the most that a disk writes atomically. */
    int BLOCK_BYTES = 4096;

    interface File extends Closeable {
        /** Fills the buffer, or throws EOFException. */
        void read(ByteBuffer into, long offset) throws IOException;

        void write(ByteBuffer from, long offset) throws IOException;

        void sync() throws IOException;

        long size() throws IOException;
    }

    /** Makes an empty file, in place of any of that name. */
    File create(String name) throws IOException;

    File open(String name) throws IOException;

    /** Opens a file that is only written, in whole blocks, from aligned direct buffers. */
    File openForBlocks(String name) throws IOException;

    List<String> list() throws IOException;

    /** Replaces atomically any file of the new name. */
    void rename(String from, String to) throws IOException;

    void delete(String name) throws IOException;

    /** Makes the names of the files durable. */
    void sync() throws IOException;

    long freeBytes() throws IOException;

    /** How a message to a person names a file. */
    String pathOf(String name);
}
