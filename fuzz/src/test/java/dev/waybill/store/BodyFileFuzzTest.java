package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.fuzz.Fuzzer;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BodyFileFuzzTest extends Fuzzer {
    @Override
    protected List<byte[]> seeds() {
        return List.of(StoredBytes.bodyFile());
    }

    @Override
    protected boolean parse(byte[] input) throws IOException {
        return StoredBytes.examineBodies(input);
    }

    @Test
    void zerosAreNotTakenForAnEmptyMessage() throws IOException {
        byte[] file = StoredBytes.bodyFile();
        Arrays.fill(file, (int) BodyIndex.bytesFor(0), file.length, (byte) 0);

        assertThat(parse(file)).isFalse();
    }
}
