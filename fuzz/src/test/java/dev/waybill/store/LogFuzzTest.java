package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.LogRecord;
import dev.waybill.fuzz.Fuzzer;
import dev.waybill.protocol.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LogFuzzTest extends Fuzzer {
    @Override
    protected List<byte[]> seeds() throws IOException {
        return List.of(StoredBytes.packed(StoredBytes.EVERY_KIND));
    }

    @Override
    protected boolean parse(byte[] input) throws IOException {
        return StoredBytes.readRecords(input);
    }

    @Test
    void aRecordLongerThanIsFirstBelievedComesBackWhole() throws IOException {
        byte[] body = new byte[3 * Batch.MAX_BYTES];
        new Random(1).nextBytes(body);
        var put = new LogRecord.Arrival(1, 2, Message.builder().body(body).build());
        ByteBuffer log = ByteBuffer.wrap(StoredBytes.packed(
                List.of(new LogRecord.Commit(List.of(put), List.of(), null, LogRecord.Commit.Role.WHOLE))));
        RecordUnpacker unpacker = new RecordUnpacker();
        List<LogRecord> read = new ArrayList<>();

        for (int at = 0; at < log.limit(); at += Batch.MAX_BYTES)
            unpacker.unpack(log.slice(at, Math.min(Batch.MAX_BYTES, log.limit() - at)), at > 0, read::add);

        assertThat(read).hasSize(1);
        assertThat(RecordCodec.arrivals(read.getFirst()).getFirst().message().bodyView())
                .isEqualTo(ByteBuffer.wrap(body));
    }
}
