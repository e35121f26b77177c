package dev.waybill.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import jakarta.jms.BytesMessage;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

class MessageBodiesTest {
    @Test
    void bytesComeBackAsTheyWereWritten() throws Exception {
        var sent = new WaybillBytesMessage();
        for (Object value :
                List.of(true, (byte) -2, (short) -3, 'é', 5, 6L, 7.5f, 8.25, "grüß 𝄞", new byte[] {1, 2, 3}))
            sent.writeObject(value);

        var got = (BytesMessage) Transit.carry(sent);

        assertThat(List.of(
                        got.readBoolean(),
                        got.readUnsignedByte(),
                        got.readUnsignedShort(),
                        got.readChar(),
                        got.readInt(),
                        got.readLong(),
                        got.readFloat(),
                        got.readDouble(),
                        got.readUTF()))
                .containsExactly(true, 254, 65533, 'é', 5, 6L, 7.5f, 8.25, "grüß 𝄞");
        assertThatThrownBy(got::readInt).isInstanceOf(MessageEOFException.class);
        byte[] rest = new byte[5];
        assertThat(got.readBytes(rest)).isEqualTo(3);
        assertThat(rest).startsWith(1, 2, 3);
        assertThat(got.readBytes(rest)).isEqualTo(-1);
    }

    @Test
    void aBodyIsWriteOnlyUntilResetAndThenReadOnlyUntilCleared() throws Exception {
        var message = new WaybillBytesMessage();
        message.writeInt(1);
        assertThatThrownBy(message::readInt).isInstanceOf(MessageNotReadableException.class);
        message.reset();
        assertThatThrownBy(() -> message.writeInt(2)).isInstanceOf(MessageNotWriteableException.class);
        assertThat(message.getBodyLength()).isEqualTo(4);
        message.clearBody();
        message.writeByte((byte) 9);
        assertThat(message.getBody(byte[].class)).containsExactly(9);
    }

    @Test
    void aHalfReadMessageIsForwardedWhole() throws Exception {
        var sent = new WaybillBytesMessage();
        sent.writeBytes(new byte[] {1, 2, 3});
        var got = (WaybillBytesMessage) Transit.carry(sent);
        got.readByte();

        assertThat(Transit.encode(got).body()).containsExactly(1, 2, 3);
    }

    @Test
    void textIsMqstrInUtf8AndNullIsNotEmpty() throws Exception {
        var sent = new WaybillTextMessage();
        assertThat(((TextMessage) Transit.carry(sent)).getText()).isNull();
        sent.setText("");
        assertThat(((TextMessage) Transit.carry(sent)).getText()).isEmpty();
        sent.setText("é");
        assertThat(Transit.encode(sent).body()).containsExactly(0xc3, 0xa9);
        assertThat(Transit.encode(sent).get(Field.FORMAT)).isEqualTo("MQSTR");
        assertThatThrownBy(() -> sent.getBody(Integer.class)).isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aMessageWithNoBodyStaysOne() throws Exception {
        assertThat(Transit.carry(new WaybillMessage())).isExactlyInstanceOf(WaybillMessage.class);
    }

    @Test
    void mapEntriesKeepTheirTypesAndConvertByTheTable() throws Exception {
        var sent = new WaybillMapMessage();
        byte[] bytes = {1, 2};
        sent.setShort("short", (short) 7);
        sent.setString("text", "12");
        sent.setBytes("bytes", bytes);
        sent.setObject("nothing", null);
        bytes[0] = 99;

        var got = (MapMessage) Transit.carry(sent);

        assertThat(got.getObject("short")).isEqualTo((short) 7);
        assertThat(got.getLong("short")).isEqualTo(7);
        assertThat(got.getDouble("text")).isEqualTo(12);
        assertThat(got.getBytes("bytes")).containsExactly(1, 2);
        assertThat(got.itemExists("nothing")).isTrue();
        assertThatThrownBy(() -> got.getByte("short")).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> got.getString("bytes")).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> got.getChar("text")).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> got.getChar("nothing")).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> got.setInt("more", 1)).isInstanceOf(MessageNotWriteableException.class);
        assertThatThrownBy(() -> sent.setObject("list", List.of())).isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aStreamFieldThatFailsToConvertCanBeReadAgain() throws Exception {
        var sent = new WaybillStreamMessage();
        sent.writeString("abc");
        var got = (StreamMessage) Transit.carry(sent);

        assertThatThrownBy(got::readInt).isInstanceOf(NumberFormatException.class);
        assertThat(got.readString()).isEqualTo("abc");
        assertThatThrownBy(got::readObject).isInstanceOf(MessageEOFException.class);
        assertThat(got.isBodyAssignableTo(Object.class)).isFalse();
    }

    @Test
    void aStreamsByteFieldIsReadInPieces() throws Exception {
        var sent = new WaybillStreamMessage();
        sent.writeBytes(new byte[] {1, 2, 3, 4});
        sent.writeBytes(new byte[0]);
        sent.writeObject(null);
        sent.writeInt(5);
        var got = (StreamMessage) Transit.carry(sent);
        byte[] piece = new byte[2];

        assertThat(got.readBytes(piece)).isEqualTo(2);
        assertThatThrownBy(got::readObject).isInstanceOf(MessageFormatException.class);
        assertThat(List.of(got.readBytes(piece), got.readBytes(piece), got.readBytes(piece), got.readBytes(piece)))
                .containsExactly(2, -1, 0, -1);
        assertThat(piece).containsExactly(3, 4);
        assertThat(got.readInt()).isEqualTo(5);
    }

    @Test
    void aBodyThatIsNotWhatItClaimsIsAFormatError() {
        var wire = dev.waybill.protocol.Message.builder()
                .set(Field.JMS_BODY, JmsBody.MAP)
                .body(new byte[] {1})
                .build();

        assertThatThrownBy(((MapMessage) Transit.receive(wire, ""))::getMapNames)
                .isInstanceOf(MessageFormatException.class);
    }
}
