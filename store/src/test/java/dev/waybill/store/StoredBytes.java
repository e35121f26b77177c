package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Definition;
import dev.waybill.engine.LogRecord;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Removal;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.LogRecord.XaStanding;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** What the fuzzers give the store's parsers. They go behind the checksums, which would otherwise stop nearly all. */
final class StoredBytes {
    private static final int CHECKPOINT_CONTENT_AT = FileKind.PREAMBLE_BYTES + Integer.BYTES;
    private static final Standing STANDING = new Standing(1, 2, 3);
    private static final List<Removal> GETS = List.of(new Removal(1, 2));
    private static final List<Arrival> PUTS = List.of(
            new Arrival(1, 4, Message.ofText("tea")),
            new Arrival(Arrival.PUBLICATION, 6, Message.ofText("news"), new int[] {1, 2}));

    static final List<LogRecord> EVERY_KIND = List.of(
            new Commit(PUTS, GETS, STANDING, Commit.Role.DECIDES),
            new LogRecord.Backout(List.of(new LogRecord.Return(1, 2, 3))),
            new LogRecord.Define(1, new Definition(ObjectType.QLOCAL, "A", Map.of("MAXDEPTH", "5"))),
            new LogRecord.Clear(1),
            new LogRecord.Delete(1),
            new LogRecord.DeliveryMark(1, true, 2),
            new LogRecord.Numbering(8),
            STANDING,
            new LogRecord.Forgotten(1),
            new LogRecord.Prepare(STANDING, "DEFAULT", PUTS, GETS),
            new LogRecord.Abandon(STANDING),
            new LogRecord.Decision(STANDING, true),
            new LogRecord.Undefine(ObjectType.TOPIC, "T"),
            new LogRecord.Holding(6, new int[] {1, 2}),
            new LogRecord.Unretain("a/b"),
            new XaStanding("1:01:02", STANDING, false, XaStanding.State.PREPARED));

    private StoredBytes() {}

    static byte[] packed(List<LogRecord> records) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new RecordPacker() {
            @Override
            protected ByteBuffer begin(boolean continues) {
                return ByteBuffer.allocate(64);
            }

            @Override
            protected void end(ByteBuffer full, boolean last) {
                out.write(full.array(), full.arrayOffset(), full.position());
            }
        }.pack(records);
        return out.toByteArray();
    }

    /** What is read from a batch must be written and read again unchanged. */
    static boolean readRecords(byte[] batch) throws IOException {
        byte[] written;
        try {
            written = packed(unpacked(batch));
        } catch (MalformedException _) {
            return false;
        }
        assertThat(packed(unpacked(written))).isEqualTo(written);
        return true;
    }

    static byte[] checkpointContent() {
        BitSet removed = BitSet.valueOf(new byte[] {5});
        byte[] file = new Checkpoint(1, LogPosition.FIRST, EVERY_KIND, List.of(new Checkpoint.Listed(1, removed)))
                .encode()
                .array();
        return Arrays.copyOfRange(file, CHECKPOINT_CONTENT_AT, file.length);
    }

    static boolean readCheckpoint(byte[] content) throws IOException {
        ByteBuffer file = FileKind.CHECKPOINT
                .putPreamble(ByteBuffer.allocate(CHECKPOINT_CONTENT_AT + content.length))
                .putInt(Checksums.of(ByteBuffer.wrap(content), 0, content.length))
                .put(content);
        Checkpoint read;
        try {
            read = Checkpoint.read(checkpointOf(file.flip()));
        } catch (DamageException _) {
            return false;
        }
        assertThat(Checkpoint.read(checkpointOf(read.encode())).encode()).isEqualTo(read.encode());
        return true;
    }

    static byte[] bodyFile() {
        BodyIndex index = BodyIndex.of(FileKind.BODIES, PUTS);
        ByteBuffer file = ByteBuffer.allocate(1024).put(index.bytes());
        for (Arrival put : PUTS) putPart(file, put, 0, put.message().headerLength());
        for (Arrival put : PUTS)
            putPart(file, put, put.message().headerLength(), put.message().bodyLength());
        return Arrays.copyOf(file.array(), file.position());
    }

    /** As a repair does, and here the checksums are left to do their work. */
    static boolean examineBodies(byte[] bytes) throws IOException {
        List<BodyExaminer.Slot> slots;
        try (Folder.File file = new SimulatedDisk(new Random(1)).queues.create("bodies")) {
            file.write(ByteBuffer.wrap(bytes), 0);
            slots = new BodyExaminer(file).slots();
        }
        for (BodyExaminer.Slot slot : slots) {
            if (slot.whole())
                assertThat(Message.parse(slot.message().encoded()).length()).isLessThan(bytes.length);
            if (slot.message() != null) assertThat(slot.message().msgId()).hasSize(Ids.LENGTH);
        }
        return !slots.isEmpty() && slots.stream().allMatch(BodyExaminer.Slot::whole);
    }

    private static void putPart(ByteBuffer file, Arrival put, int offset, int length) {
        byte[] bytes = put.message().encoded();
        file.put(bytes, offset, length).putInt(Checksums.ofMessagePart(put.position(), bytes, offset, length));
    }

    private static List<LogRecord> unpacked(byte[] batch) {
        List<LogRecord> records = new ArrayList<>();
        new RecordUnpacker().unpack(ByteBuffer.wrap(batch), false, records::add);
        return records;
    }

    private static Folder checkpointOf(ByteBuffer bytes) throws IOException {
        Folder folder = new SimulatedDisk(new Random(1)).queues;
        try (Folder.File file = folder.create(FileKind.CHECKPOINT.stem)) {
            file.write(bytes, 0);
        }
        return folder;
    }
}
