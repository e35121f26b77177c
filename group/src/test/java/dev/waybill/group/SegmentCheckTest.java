package dev.waybill.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.store.DamageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.StateMachineLogEntryProto;
import org.apache.ratis.server.RaftServerConfigKeys.Log.CorruptionPolicy;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.server.raftlog.segmented.SegmentedRaftLogOutputStream;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.util.SizeInBytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ratis itself writes each segment, and reads what the check leaves. */
class SegmentCheckTest {
    private static final String OPEN = "log_inprogress_0";
    private static final int FILLED_BYTES = 2048;

    @TempDir
    Path log;

    @Test
    void everyFlippedBitIsDamageAndNothingIsCutOff() throws IOException {
        for (String name : List.of(OPEN, "log_0-2")) {
            Path file = log.resolve(name);
            int end = write(file, 1, 130, 1);
            byte[] bytes = Arrays.copyOf(Files.readAllBytes(file), FILLED_BYTES);
            for (int bit = 0; bit < 8 * end; bit++) {
                byte[] flipped = bytes.clone();
                flipped[bit / 8] ^= (byte) (1 << (bit % 8));
                Files.write(file, flipped, StandardOpenOption.WRITE);
                assertThatThrownBy(() -> SegmentCheck.prepare(log), "bit %d of %s", bit, name)
                        .isInstanceOf(DamageException.class);
            }
            assertThat(file).hasSize(FILLED_BYTES);
            Files.delete(file);
        }
    }

    @Test
    void aWriteThatIsTornAtASectorIsCutOff() throws IOException {
        Path file = log.resolve(OPEN);
        // The edge falls in turn in each part of the second entry, from its checksum to its length.
        for (int first = 440; first < 490; first++) {
            int firstEnd = write(file, first);
            if (write(file, first, 20) <= 512 || firstEnd > 512) continue;
            byte[] torn = Arrays.copyOf(Files.readAllBytes(file), 512);
            for (int size : List.of(512, FILLED_BYTES)) {
                Files.write(file, Arrays.copyOf(torn, size));
                SegmentCheck.prepare(log);
                assertThat(indexesIn(file)).containsExactly(0L);
            }
        }
    }

    @Test
    void zerosWithEntriesAfterThemAreDamage() throws IOException {
        Path file = log.resolve(OPEN);
        for (int sector = 0; sector < 2; sector++) {
            write(file, 400, 400, 400);
            byte[] bytes = Files.readAllBytes(file);
            Arrays.fill(bytes, 512 * sector, 512 * sector + 512, (byte) 0);
            Files.write(file, bytes);
            assertThatThrownBy(() -> SegmentCheck.prepare(log)).isInstanceOf(DamageException.class);
        }
    }

    @Test
    void aSoundOrEmptySegmentIsKept() throws IOException {
        Path file = log.resolve(OPEN);
        write(file, 20, 600, 20);
        Files.write(log.resolve("log_inprogress_3"), new byte[FILLED_BYTES]);
        SegmentCheck.prepare(log);
        assertThat(indexesIn(file)).containsExactly(0L, 1L, 2L);
    }

    /** Returns where the last entry ends. */
    private static int write(Path file, int... sizes) throws IOException {
        Files.deleteIfExists(file);
        ByteBuffer buffer = ByteBuffer.allocate(FILLED_BYTES);
        try (var out = new SegmentedRaftLogOutputStream(file.toFile(), false, FILLED_BYTES, FILLED_BYTES, buffer)) {
            for (int index = 0; index < sizes.length; index++) {
                out.write(LogEntryProto.newBuilder()
                        .setTerm(1)
                        .setIndex(index)
                        .setStateMachineLogEntry(StateMachineLogEntryProto.newBuilder()
                                .setLogData(ByteString.copyFromUtf8("x".repeat(sizes[index]))))
                        .build());
            }
        }
        byte[] bytes = Files.readAllBytes(file);
        int end = bytes.length;
        while (bytes[end - 1] == 0) end--;
        return end;
    }

    private static List<Long> indexesIn(Path file) throws IOException {
        List<Long> indexes = new ArrayList<>();
        LogSegment.readSegmentFile(
                file.toFile(),
                LogSegmentPath.matchLogSegment(file).getStartEnd(),
                SizeInBytes.ONE_MB,
                CorruptionPolicy.EXCEPTION,
                null,
                entry -> indexes.add(entry.getIndex()));
        return indexes;
    }
}
