package dev.waybill.selector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.fuzz.Fuzzer;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

class SelectorFuzzTest extends Fuzzer {
    private final List<Map<String, Object>> messages =
            Stream.generate(new Samples(1)::message).limit(20).toList();

    @Override
    protected List<byte[]> seeds() {
        return LongStream.range(0, 20)
                .mapToObj(seed -> new Samples(seed).condition(2).text().getBytes(UTF_8))
                .toList();
    }

    @Override
    protected boolean parse(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            Selector selector = Selector.parse(text);
            assertThat(messages)
                    .noneMatch(each -> selector.matches(each::get) && !Plans.proposes(selector.plan(), each::get));
            return true;
        } catch (InvalidSelector e) {
            assertThat(e.position()).isBetween(1, text.length() + 1);
            return false;
        }
    }
}
