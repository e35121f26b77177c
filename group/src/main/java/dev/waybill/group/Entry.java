package dev.waybill.group;

import java.nio.ByteBuffer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;

/**
 * One entry of a structure's Raft log: a piece of the records that a leader had gathered.
 *
 * @param madeInTerm the term in which its engine made it. In any other term the engine was not the owner, and the entry
 *     counts for nothing
 * @param reign tells one engine of a leader from its next
 * @param continues whether the piece starts inside a record
 * @param last whether it ends what was gathered
 */
record Entry(long madeInTerm, long reign, boolean continues, boolean last, ByteBuffer piece) {
    static final int HEADER_BYTES = 19;

    private static final byte FORMAT = 1;
    private static final int LAST_AT = 18;

    static ByteBuffer begin(int pieceBytes, long term, long reign, boolean continues) {
        return ByteBuffer.allocate(HEADER_BYTES + pieceBytes)
                .put(FORMAT)
                .putLong(term)
                .putLong(reign)
                .put((byte) (continues ? 1 : 0))
                .put((byte) 0);
    }

    static ByteBuffer end(ByteBuffer entry, boolean last) {
        return entry.put(LAST_AT, (byte) (last ? 1 : 0)).flip();
    }

    boolean countsIn(long term) {
        return madeInTerm == term;
    }

    static Entry of(LogEntryProto logged) {
        return read(logged.getStateMachineLogEntry().getLogData().asReadOnlyByteBuffer());
    }

    private static Entry read(ByteBuffer bytes) {
        if (bytes.get() != FORMAT)
            throw new IllegalStateException("the structure's log is in a later release's format");
        return new Entry(bytes.getLong(), bytes.getLong(), bytes.get() != 0, bytes.get() != 0, bytes.slice());
    }
}
