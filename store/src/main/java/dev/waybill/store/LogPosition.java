package dev.waybill.store;

/**
 * Where the next batch goes. A {@link Replica} keeps the term of its last entry as the file, and its index as the sequence.
 *
 * @param offset the file's length, if the batch starts the next file
 * @param sequence the number that the batch carries
 */
record LogPosition(long file, int offset, long sequence) {
    /** Before the first log file exists. */
    static final LogPosition NOWHERE = new LogPosition(0, 0, 1);

    static final LogPosition FIRST = new LogPosition(1, Folder.BLOCK_BYTES, 1);

    long bytesSince(LogPosition earlier, int fileBytes) {
        return (file - earlier.file) * fileBytes + offset - earlier.offset;
    }
}
