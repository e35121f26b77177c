package dev.waybill.store;

import dev.waybill.fuzz.Fuzzer;
import java.io.IOException;
import java.util.List;

class CheckpointFuzzTest extends Fuzzer {
    @Override
    protected List<byte[]> seeds() {
        return List.of(StoredBytes.checkpointContent());
    }

    @Override
    protected boolean parse(byte[] input) throws IOException {
        return StoredBytes.readCheckpoint(input);
    }
}
