package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQENC_NORMAL;
import static dev.waybill.protocol.Mqi.MQENC_REVERSED;
import static dev.waybill.protocol.Mqi.MQENC_S390;
import static dev.waybill.protocol.Mqi.MQFMT_RF_HEADER_2;
import static dev.waybill.protocol.Mqi.MQFMT_STRING;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_2;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CodecsTest {
    @Provide
    Arbitrary<Map<String, Object>> entries() {
        Arbitrary<String> text = Arbitraries.oneOf(
                        Arbitraries.strings().all().ofMaxLength(12),
                        Arbitraries.strings()
                                .withChars("<>&'\"_x0 \r\n.\0\uD800")
                                .ofMaxLength(12),
                        Arbitraries.just("_x0020_"))
                .map(string -> new String(string.getBytes(UTF_8), UTF_8));
        Arbitrary<Object> values = Arbitraries.<Object>oneOf(
                        text,
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        Arbitraries.shorts(),
                        Arbitraries.bytes(),
                        Arbitraries.doubles(),
                        Arbitraries.floats(),
                        Arbitraries.chars().all(),
                        Arbitraries.of(true, false, Double.NaN, Float.NEGATIVE_INFINITY),
                        Arbitraries.bytes().array(byte[].class).ofMaxSize(9))
                .injectNull(0.1);
        return Arbitraries.maps(text.filter(name -> !name.isEmpty()), values).ofMaxSize(6);
    }

    @Property(seed = "1", tries = 400)
    void propertiesSurviveAnRfh2(
            @ForAll("entries") Map<String, Object> entries, @ForAll byte[] body, @ForAll boolean host)
            throws Exception {
        Folders written = new Folders();
        entries.forEach((name, value) -> written.properties.put(Folders.USR + name, value));
        Content whole = new Rfh2(written.texts(), new Content("MINE", 546, 819, body))
                .write(host ? 785 : 546, host ? 500 : 1208, Reason.RFH_ERROR);
        Rfh2 header = Rfh2.read(whole, Reason.RFH_ERROR);
        Folders read = new Folders();
        for (String folder : header.folders()) read.add(folder);
        assertThat(read.properties).containsExactlyEntriesOf(written.properties);
        assertThat(header.next()).usingRecursiveComparison().isEqualTo(new Content("MINE", 546, 819, body));
        assertThat((whole.data().length - body.length) % 4).isZero();
    }

    @Property(seed = "2", tries = 400)
    void mapsAndStreamsSurviveXml(@ForAll("entries") Map<String, Object> entries, @ForAll boolean map)
            throws Exception {
        Encoder stored = new Encoder(16);
        entries.forEach((name, value) -> (map ? stored.putString(name) : stored).putValue(value));
        byte kind = map ? JmsBody.MAP : JmsBody.STREAM;
        assertThat(XmlBodies.fromXml(kind, XmlBodies.toXml(kind, stored.toArray()))
                        .data())
                .isEqualTo(stored.toArray());
    }

    @Property(seed = "3", tries = 2000)
    void aDamagedHeaderIsReadOrRefusedWith2334(
            @ForAll @IntRange(max = 139) int at, @ForAll byte value, @ForAll boolean cut) throws Exception {
        byte[] data = new Hmsg()
                .setmp("n", 1)
                .setmp("s", "a&b")
                .setmp("JMSType", "t")
                .setmp("b", new byte[9])
                .mhbuf(new MQMD(), new byte[0]);
        data[at] = value;
        MQMD md = new MQMD();
        md.format = MQFMT_RF_HEADER_2;
        try {
            assertThat(new Hmsg().bufmh(md, cut ? Arrays.copyOf(data, at) : data).length)
                    .isLessThanOrEqualTo(data.length);
            assertThat(cut).isFalse();
        } catch (MqException e) {
            assertThat(e.reason()).isEqualTo(Reason.RFH_ERROR);
        }
    }

    @Property(seed = "4", tries = 200)
    void aDescriptorSurvivesItsBytes(@ForAll long seed, @ForAll boolean host) throws Exception {
        Random random = new Random(seed);
        MQMD md = new MQMD();
        for (java.lang.reflect.Field field : MQMD.class.getFields()) {
            if (field.get(md) instanceof byte[] bytes) random.nextBytes(bytes);
            else field.set(md, field.getType() == int.class ? (Object) random.nextInt() : "A" + random.nextInt(1000));
        }
        md.version = MQMD_VERSION_2;
        int encoding = host ? MQENC_S390 : MQENC_REVERSED;
        int ccsid = host ? 1047 : 819;
        assertThat(MQMD.fromBytes(md.toBytes(encoding, ccsid), encoding, ccsid))
                .usingRecursiveComparison()
                .isEqualTo(md);
    }

    @Test
    void theDescriptorHasMqsLayout() throws Exception {
        MQMD md = new MQMD();
        md.format = MQFMT_STRING;
        md.replyToQ = "R";
        md.putDate = "20240229";
        byte[] bytes = md.toBytes(MQENC_NORMAL, 819);
        String text = new String(bytes, ISO_8859_1);
        assertThat(List.of(
                        text.indexOf("MD  "),
                        text.indexOf("MQSTR   "),
                        text.indexOf("R   ", 40),
                        text.indexOf("20240229"),
                        bytes.length))
                .containsExactly(0, 32, 100, 304, 364);
        assertThat(ByteBuffer.wrap(bytes).getInt(348)).isEqualTo(1);
        md.version = MQMD_VERSION_1;
        assertThat(md.toBytes(MQENC_NORMAL, 819)).hasSize(324);
        assertThatThrownBy(() -> MQMD.fromBytes(bytes, MQENC_REVERSED, 819)).hasMessageStartingWith("2026");
        assertThatThrownBy(() -> MQMD.fromBytes(Arrays.copyOf(bytes, 330), MQENC_NORMAL, 819))
                .hasMessageStartingWith("2026");
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> ElementReader.parse("<a>".repeat(100_000))).hasMessageStartingWith("2334");
    }
}
