package dev.waybill.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Mqi;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeadersAndPropertiesTest {
    private final WaybillMessage sent = new WaybillMessage();

    @Test
    void aHexCorrelationIdIsTheCorrelIdItself() throws Exception {
        sent.setJMSCorrelationID("ID:" + "0a".repeat(24));

        assertThat(Transit.encode(sent).correlId()).containsOnly(10);
        assertThat(Transit.encode(sent).get(Field.JMS_CORRELATION_ID)).isNull();
    }

    @Test
    void otherTextGivesItsFirst24Bytes() throws Exception {
        sent.setJMSCorrelationID("a".repeat(24) + "bcd");

        assertThat(Transit.encode(sent).correlId()).containsOnly('a');
    }

    @Test
    void everyCorrelationIdComesBackAsItWasSet() throws Exception {
        for (String id : List.of(
                "",
                "order-1",
                "é".repeat(30),
                "ID:" + "AB".repeat(24),
                "ID:" + "00".repeat(24),
                "ID:" + "ab".repeat(24))) {
            sent.setJMSCorrelationID(id);
            assertThat(Transit.carry(sent).getJMSCorrelationID()).isEqualTo(id);
        }
    }

    @Test
    void aCorrelIdInBytesIsPaddedAndBounded() throws Exception {
        sent.setJMSCorrelationIDAsBytes(new byte[] {1, 2});

        assertThat(Transit.carry(sent).getJMSCorrelationIDAsBytes()).hasSize(24).startsWith(1, 2, 0);
        assertThatThrownBy(() -> sent.setJMSCorrelationIDAsBytes(new byte[25]))
                .isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aReplyQueueOnThisQueueManagerEqualsItsPlainName() throws Exception {
        sent.setJMSReplyTo(WaybillQueue.parse("queue://QM1/REPLY"));

        assertThat(Transit.carry(sent).getJMSReplyTo())
                .isEqualTo(WaybillQueue.parse("REPLY"))
                .isEqualTo(WaybillQueue.parse("queue:///REPLY"));
        assertThat(Transit.encode(sent).get(Field.MSG_TYPE)).isEqualTo(Mqi.MQMT_REQUEST);
    }

    @Test
    void aBadQueueNameGivesItsPosition() {
        assertThatThrownBy(() -> WaybillQueue.parse("MY-Q"))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("position 3");
    }

    @Test
    void propertiesConvertByTheTable() throws Exception {
        sent.setByteProperty("byte", (byte) 3);
        sent.setFloatProperty("float", 1.5f);
        sent.setStringProperty("text", "true");
        Message got = Transit.carry(sent);

        assertThat(got.getIntProperty("byte")).isEqualTo(3);
        assertThat(got.getDoubleProperty("float")).isEqualTo(1.5);
        assertThat(got.getStringProperty("float")).isEqualTo("1.5");
        assertThat(got.getBooleanProperty("text")).isTrue();
        assertThat(got.getBooleanProperty("absent")).isFalse();
        assertThatThrownBy(() -> got.getFloatProperty("byte")).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> got.getLongProperty("float")).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> got.getIntProperty("absent")).isInstanceOf(NumberFormatException.class);
        assertThatThrownBy(() -> got.getDoubleProperty("absent")).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> sent.setObjectProperty("char", 'c')).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> sent.setIntProperty("", 1)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void receivedPropertiesAreReadOnlyUntilCleared() throws Exception {
        sent.setIntProperty("n", 1);
        WaybillMessage got = Transit.carry(sent);

        assertThat(got.propertyNames()).startsWith("n", "JMSXDeliveryCount");
        assertThat(Transit.encode(got).properties()).containsOnlyKeys("n");
        assertThatThrownBy(() -> got.setIntProperty("n", 2)).isInstanceOf(MessageNotWriteableException.class);
        got.clearProperties();
        got.setIntProperty("m", 2);
        assertThat(got.propertyNames()).containsExactly("m");
    }
}
