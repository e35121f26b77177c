package dev.waybill.store;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** CRC32C, which processors compute in hardware. */
final class Checksums {
    private Checksums() {}

    static int of(ByteBuffer buffer, int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(buffer.slice(from, to - from));
        return (int) crc.getValue();
    }

    /** Mixed with the position, so that sound bytes of another message fail too. */
    static int ofMessagePart(long position, byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue() ^ Long.hashCode(position);
    }
}
