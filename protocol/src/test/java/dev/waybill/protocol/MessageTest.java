package dev.waybill.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class MessageTest {
    @Property(tries = 300, seed = "9")
    void propertiesAndBodyComeBackAsTheyWereSet(
            @ForAll("properties") Map<String, Object> properties, @ForAll byte[] body) {
        MessageBuilder builder =
                Message.builder().set(Field.REPLY_TO_Q, "REPLIES").body(body);
        properties.forEach(builder::property);

        Message message = Message.parse(builder.build().encoded());

        assertThat(message.properties()).isEqualTo(properties);
        properties.forEach((name, value) -> assertThat(message.property(name)).isEqualTo(value));
        assertThat(message.get(Field.REPLY_TO_Q)).isEqualTo("REPLIES");
        assertThat(message.body()).isEqualTo(body);
    }

    @Property(tries = 3000, seed = "10")
    void aMessageThatPassesParsingCanBeReadWhateverWasDoneToIt(@ForAll int at, @ForAll byte value) {
        byte[] bytes = Message.builder()
                .correlId(new byte[] {1})
                .set(Field.JMS_TIMESTAMP, 5L)
                .set(Field.JMS_TYPE, "t")
                .property("a", 1)
                .text("body")
                .build()
                .encoded();
        bytes[Math.floorMod(at, bytes.length)] = value;
        Message message;
        try {
            message = Message.parse(bytes);
        } catch (MalformedException refused) {
            assertThat(refused).hasMessageStartingWith("a ");
            return;
        }

        List.of("JMSCorrelationID", "JMSTimestamp", "JMSType", "a").forEach(message::value);
        assertThat(message.properties().size()).isLessThan(bytes.length);
        assertThat(message.body()).isEqualTo(Arrays.copyOfRange(bytes, bytes.length - 4, bytes.length));
    }

    @Test
    void aHexCorrelationIdIsSelectedInLowerCase() {
        String upper = "ID:" + "AB".repeat(24);
        Message message = Message.builder().set(Field.JMS_CORRELATION_ID, upper).build();

        assertThat(message.correlationText()).isEqualTo(upper);
        assertThat(message.value("JMSCorrelationID")).isEqualTo("ID:" + "ab".repeat(24));
    }

    @Test
    void aLifetimeTooLongToAddUpNeverExpires() {
        Message message = Message.builder().lifetimeMillis(Long.MAX_VALUE - 1).build();
        message.accept(1_000_000, 0, true);

        assertThat(message.expiresAtMillis()).isEqualTo(Long.MAX_VALUE);
    }

    @Provide
    Arbitrary<Map<String, Object>> properties() {
        Arbitrary<String> text =
                Arbitraries.strings().alpha().withChars('é', '€', ' ').ofMaxLength(12);
        Arbitrary<Object> value = Arbitraries.oneOf(
                text,
                Arbitraries.bytes(),
                Arbitraries.shorts(),
                Arbitraries.integers(),
                Arbitraries.longs(),
                Arbitraries.floats(),
                Arbitraries.doubles(),
                Arbitraries.of(true, false));
        return Arbitraries.maps(text, value).ofMaxSize(8);
    }
}
