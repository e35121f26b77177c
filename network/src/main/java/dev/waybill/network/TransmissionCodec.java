package dev.waybill.network;

import dev.waybill.network.Transmission.Accept;
import dev.waybill.network.Transmission.Admitted;
import dev.waybill.network.Transmission.Batch;
import dev.waybill.network.Transmission.Goodbye;
import dev.waybill.network.Transmission.Greeting;
import dev.waybill.network.Transmission.Heartbeat;
import dev.waybill.network.Transmission.Item;
import dev.waybill.network.Transmission.News;
import dev.waybill.network.Transmission.Offer;
import dev.waybill.network.Transmission.Purpose;
import dev.waybill.network.Transmission.Stored;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The bytes of a {@link Transmission}. */
public final class TransmissionCodec {
    private static final int MOST_NEWS_ENTRIES = 100_000;

    private TransmissionCodec() {}

    public static Encoder encode(Transmission frame, Encoder out) {
        switch (frame) {
            case Batch(long removed, boolean assured, List<Item> items) -> {
                out.putByte('B').putLong(removed).putBoolean(assured);
                for (Item item : items)
                    out.putLong(item.remainingMillis()).putBytes(item.message().encoded());
            }
            case Stored(long count, int sequence) ->
                out.putByte('S').putLong(count).putInt(sequence);
            case Heartbeat(long removed) -> out.putByte('H').putLong(removed);
            case Greeting hello ->
                out.putByte('G')
                        .putInt(Transmission.VERSION)
                        .putString(hello.channel())
                        .putString(hello.queueManager())
                        .putString(hello.user())
                        .putString(hello.password())
                        .putString(hello.purpose().name());
            case Admitted(String queueManager) -> out.putByte('W').putString(queueManager);
            case Offer(String source, String identity, int nextSequence) ->
                out.putByte('O').putString(source).putString(identity).putInt(nextSequence);
            case Accept accept -> {
                out.putByte('A')
                        .putInt(accept.sequence())
                        .putInt(accept.batchSize())
                        .putInt(accept.maxBodyBytes())
                        .putInt(accept.maxMessageBytes());
                accept.stored().forEach(out::putLong);
            }
            case News(Map<String, String> advert) -> out.putByte('N').putStrings(advert);
            case Goodbye(Outcome why) ->
                out.putByte('E').putInt(why.reason().code()).putString(why.detail());
        }
        return out;
    }

    /** Throws a {@link MalformedException} unless the bytes are one whole frame. */
    public static Transmission decode(ByteBuffer bytes) {
        Decoder in = new Decoder(bytes);
        Transmission frame = switch (in.getByte()) {
            case 'B' ->
                new Batch(
                        in.getLong(),
                        in.getBoolean(),
                        rest(
                                in,
                                Transmission.WINDOW_MESSAGES,
                                () -> new Item(in.getLong(), Message.parse(in.getBytes()))));
            case 'S' -> new Stored(in.getLong(), in.getInt());
            case 'H' -> new Heartbeat(in.getLong());
            case 'G' -> greeting(in);
            case 'W' -> new Admitted(name(in));
            case 'O' -> new Offer(name(in), name(in), in.getInt());
            case 'A' ->
                new Accept(
                        in.getInt(),
                        in.getInt(),
                        in.getInt(),
                        in.getInt(),
                        rest(in, 2 * Transmission.MOST_IDS, in::getLong));
            case 'N' -> news(in);
            case 'E' -> new Goodbye(new Outcome(Reason.of(in.getInt()), printable(in.getString())));
            default -> throw new MalformedException("a frame of no known kind");
        };
        if (in.hasMore()) throw new MalformedException("a frame with bytes to spare");
        return frame;
    }

    /** A small part takes many times its length in memory, so their number is limited too. */
    private static <T> List<T> rest(Decoder in, int most, Supplier<T> next) {
        List<T> all = new ArrayList<>();
        while (in.hasMore()) {
            if (all.size() == most) throw new MalformedException("a frame of more than " + most + " parts");
            all.add(next.get());
        }
        return all;
    }

    private static News news(Decoder in) {
        int count = in.getInt();
        Map<String, String> values = new HashMap<>();
        for (var entry : rest(in, MOST_NEWS_ENTRIES, () -> Map.entry(in.getString(), in.getString())))
            values.put(entry.getKey(), entry.getValue());
        if (values.size() != count) throw new MalformedException("a cluster's record that is miscounted");
        return new News(values);
    }

    private static Greeting greeting(Decoder in) {
        int version = in.getInt();
        if (version != Transmission.VERSION)
            throw new MalformedException(
                    "version " + version + " of the protocol, where " + Transmission.VERSION + " is spoken");
        return new Greeting(name(in), name(in), in.getString(), in.getString(), purpose(in.getString()));
    }

    private static Purpose purpose(String name) {
        return Stream.of(Purpose.values())
                .filter(each -> each.name().equals(name))
                .findAny()
                .orElseThrow(() -> new MalformedException("a greeting with no known purpose"));
    }

    private static String name(Decoder in) {
        String name = in.getString();
        if (Names.check(name).failed()) throw new MalformedException("a name that breaks MQ's rules");
        return name;
    }

    /** It will be logged and displayed. */
    private static String printable(String text) {
        return text.substring(0, Math.min(text.length(), 1000)).replaceAll("\\p{Cc}", " ");
    }
}
