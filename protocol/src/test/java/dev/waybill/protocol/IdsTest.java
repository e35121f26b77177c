package dev.waybill.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IdsTest {
    @Test
    void aUniqueNumberIsNearNeitherAMsgIdNorTheOneBefore() {
        long counted = ByteBuffer.wrap(new Ids("QM1").next()).getLong(Ids.LENGTH - Long.BYTES);

        assertThat(LongStream.of(counted, Ids.uniqueNumber(), Ids.uniqueNumber())
                        .map(number -> number >>> 16))
                .doesNotHaveDuplicates();
    }
}
