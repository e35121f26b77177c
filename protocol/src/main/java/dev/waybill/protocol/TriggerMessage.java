package dev.waybill.protocol;

import static dev.waybill.protocol.FixedText.padded;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** MQTM, which asks a trigger monitor to start a program for a queue. */
public record TriggerMessage(
        String qName,
        String processName,
        String triggerData,
        int applType,
        String applId,
        String envData,
        String userData) {
    public static final String FORMAT = "MQTRIG";
    public static final int LENGTH = 684;

    /** Null unless the message is one. */
    public static @Nullable TriggerMessage read(Message message) {
        if (!FORMAT.equals(message.get(Field.FORMAT)) || message.bodyLength() < LENGTH) return null;
        ByteBuffer in = message.bodyView().order(Ccsid.orderOf(message.get(Field.ENCODING, Ccsid.BIG_ENDIAN)));
        if (!FixedText.read(in, 4).equals("TM") || in.getInt() != 1) return null;
        return new TriggerMessage(
                FixedText.read(in, 48),
                FixedText.read(in, 48),
                FixedText.read(in, 64),
                in.getInt(),
                FixedText.read(in, 256),
                FixedText.read(in, 128),
                FixedText.read(in, 128));
    }

    public MessageBuilder toMessage() {
        ByteBuffer out = names(ByteBuffer.allocate(LENGTH).put(padded("TM", 4)).putInt(1))
                .putInt(applType);
        return Message.builder().set(Field.FORMAT, FORMAT).body(program(out).array());
    }

    /** MQTMC2, the form in which a started program is given it. */
    public String toMqtmc2(String queueManager) {
        ByteBuffer out = names(ByteBuffer.allocate(LENGTH + 48).put(padded("TMC    2", 8)))
                .put(padded("", 4));
        return new String(program(out).put(padded(queueManager, 48)).array(), UTF_8);
    }

    private ByteBuffer names(ByteBuffer out) {
        return out.put(padded(qName, 48)).put(padded(processName, 48)).put(padded(triggerData, 64));
    }

    private ByteBuffer program(ByteBuffer out) {
        return out.put(padded(applId, 256)).put(padded(envData, 128)).put(padded(userData, 128));
    }
}
