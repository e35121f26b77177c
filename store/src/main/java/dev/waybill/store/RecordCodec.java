package dev.waybill.store;

import dev.waybill.engine.Definition;
import dev.waybill.engine.LogRecord;
import dev.waybill.engine.LogRecord.Abandon;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Backout;
import dev.waybill.engine.LogRecord.Clear;
import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Decision;
import dev.waybill.engine.LogRecord.Define;
import dev.waybill.engine.LogRecord.Delete;
import dev.waybill.engine.LogRecord.DeliveryMark;
import dev.waybill.engine.LogRecord.Forgotten;
import dev.waybill.engine.LogRecord.Holding;
import dev.waybill.engine.LogRecord.Numbering;
import dev.waybill.engine.LogRecord.Prepare;
import dev.waybill.engine.LogRecord.Removal;
import dev.waybill.engine.LogRecord.Return;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.LogRecord.Undefine;
import dev.waybill.engine.LogRecord.Unretain;
import dev.waybill.engine.LogRecord.XaStanding;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The stored form of records. A commit's messages come last, so that they can be copied straight to the log. */
final class RecordCodec {
    private static final byte COMMIT = 1;
    private static final byte BACKOUT = 2;
    private static final byte DEFINE = 3;
    private static final byte CLEAR = 4;
    private static final byte DELETE = 5;
    private static final byte DELIVERY_MARK = 6;
    private static final byte NUMBERING = 7;
    private static final byte STANDING = 8;
    private static final byte FORGOTTEN = 9;
    private static final byte PREPARE = 10;
    private static final byte ABANDON = 11;
    private static final byte DECISION = 12;
    private static final byte UNDEFINE = 13;
    private static final byte HOLDING = 14;
    private static final byte UNRETAIN = 15;
    private static final byte XA_STANDING = 16;

    /** In the order of the numbers that are stored for them. */
    private static final List<Commit.Role> ROLES = List.of(Commit.Role.WHOLE, Commit.Role.DECIDES, Commit.Role.SETTLES);

    private RecordCodec() {}

    /** The messages that must follow {@link #encode}'s bytes, each after its length. */
    static List<Arrival> arrivals(LogRecord record) {
        if (record instanceof Commit commit) return commit.arrivals();
        return record instanceof Prepare prepare ? prepare.arrivals() : List.of();
    }

    static long messageBytes(LogRecord record) {
        long bytes = 0;
        for (Arrival arrival : arrivals(record))
            bytes += Integer.BYTES + arrival.message().length();
        return bytes;
    }

    static void encode(LogRecord record, Encoder out) {
        switch (record) {
            case Commit commit -> {
                out.putByte(COMMIT).putByte(ROLES.indexOf(commit.role())).putBoolean(commit.standing() != null);
                if (commit.standing() != null) put(commit.standing(), out);
                put(commit.removals(), commit.arrivals(), out);
            }
            case Prepare prepare -> {
                put(prepare.branch(), out.putByte(PREPARE));
                put(prepare.removals(), prepare.arrivals(), out.putString(prepare.decider()));
            }
            case Holding holding -> put(holding.holders(), out.putByte(HOLDING).putLong(holding.position()));
            case Unretain unretain -> out.putByte(UNRETAIN).putString(unretain.topic());
            case XaStanding xa -> {
                put(xa.branch(), out.putByte(XA_STANDING).putString(xa.xid()));
                out.putBoolean(xa.decides()).putString(xa.state().name());
            }
            case Abandon abandon -> put(abandon.branch(), out.putByte(ABANDON));
            case Decision decision -> {
                put(decision.branch(), out.putByte(DECISION));
                out.putBoolean(decision.stands());
            }
            case Undefine undefine ->
                out.putByte(UNDEFINE).putString(undefine.type().name()).putString(undefine.name());
            case Backout backout -> {
                out.putByte(BACKOUT).putInt(backout.returns().size());
                for (Return back : backout.returns())
                    out.putInt(back.queue()).putLong(back.position()).putInt(back.history());
            }
            case Define define -> {
                Definition definition = define.definition();
                out.putByte(DEFINE)
                        .putInt(define.id())
                        .putString(definition.type().name())
                        .putString(definition.name());
                out.putStrings(new TreeMap<>(definition.values()));
            }
            case Standing standing -> put(standing, out.putByte(STANDING));
            case Forgotten forgotten -> out.putByte(FORGOTTEN).putLong(forgotten.conversation());
            case Clear clear -> out.putByte(CLEAR).putInt(clear.queue());
            case Delete delete -> out.putByte(DELETE).putInt(delete.queue());
            case DeliveryMark mark ->
                out.putByte(DELIVERY_MARK)
                        .putInt(mark.queue())
                        .putBoolean(mark.delivering())
                        .putLong(mark.suspectBelow());
            case Numbering numbering -> out.putByte(NUMBERING).putLong(numbering.nextSerial());
        }
    }

    static LogRecord decode(Decoder in) {
        byte type = in.getByte();
        return switch (type) {
            case COMMIT -> commit(in);
            case BACKOUT -> new Backout(list(in, () -> new Return(in.getInt(), in.getLong(), in.getInt())));
            case DEFINE ->
                new Define(in.getInt(), new Definition(in.getName(ObjectType.class), in.getString(), in.getStrings()));
            case STANDING -> standing(in);
            case FORGOTTEN -> new Forgotten(in.getLong());
            case PREPARE -> prepare(in);
            case HOLDING -> new Holding(in.getLong(), holders(in));
            case UNRETAIN -> new Unretain(in.getString());
            case XA_STANDING ->
                new XaStanding(in.getString(), standing(in), in.getBoolean(), in.getName(XaStanding.State.class));
            case ABANDON -> new Abandon(standing(in));
            case DECISION -> new Decision(standing(in), in.getBoolean());
            case UNDEFINE -> new Undefine(in.getName(ObjectType.class), in.getString());
            case CLEAR -> new Clear(in.getInt());
            case DELETE -> new Delete(in.getInt());
            case DELIVERY_MARK -> new DeliveryMark(in.getInt(), in.getBoolean(), in.getLong());
            case NUMBERING -> new Numbering(in.getLong());
            default -> throw new MalformedException("a record of unknown type " + type);
        };
    }

    static <T> List<T> list(Decoder in, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int count = in.getInt(); count > 0; count--) items.add(item.get());
        return items;
    }

    private static void put(Standing standing, Encoder out) {
        out.putLong(standing.conversation()).putInt(standing.epoch()).putInt(standing.call());
    }

    private static Standing standing(Decoder in) {
        return new Standing(in.getLong(), in.getInt(), in.getInt());
    }

    private static void put(List<Removal> removals, List<Arrival> arrivals, Encoder out) {
        out.putInt(removals.size());
        for (Removal got : removals) out.putInt(got.queue()).putLong(got.position());
        out.putInt(arrivals.size());
        for (Arrival put : arrivals) {
            out.putInt(put.queue()).putLong(put.position());
            if (put.queue() == Arrival.PUBLICATION) put(put.holders(), out);
        }
    }

    private static void put(int[] holders, Encoder out) {
        out.putInt(holders.length);
        for (int queue : holders) out.putInt(queue);
    }

    private static int[] holders(Decoder in) {
        int[] holders = new int[in.getCount(Integer.BYTES)];
        for (int i = 0; i < holders.length; i++) holders[i] = in.getInt();
        return holders;
    }

    private static Commit commit(Decoder in) {
        byte role = in.getByte();
        if (role < 0 || role >= ROLES.size()) throw new MalformedException("a commit of unknown role " + role);
        Standing standing = in.getBoolean() ? standing(in) : null;
        List<Removal> removals = places(in);
        return new Commit(arrivals(in), removals, standing, ROLES.get(role));
    }

    private static Prepare prepare(Decoder in) {
        Standing branch = standing(in);
        String decider = in.getString();
        List<Removal> removals = places(in);
        return new Prepare(branch, decider, arrivals(in), removals);
    }

    private static List<Removal> places(Decoder in) {
        return list(in, () -> new Removal(in.getInt(), in.getLong()));
    }

    private static List<Arrival> arrivals(Decoder in) {
        List<Arrival> arrivals = list(in, () -> {
            int queue = in.getInt();
            long position = in.getLong();
            return queue == Arrival.PUBLICATION
                    ? new Arrival(queue, position, Message.SENT_AHEAD, holders(in))
                    : new Arrival(queue, position, Message.SENT_AHEAD);
        });
        arrivals.replaceAll(at -> new Arrival(at.queue(), at.position(), message(in.getBytes()), at.holders()));
        return arrivals;
    }

    /** Its entries were checked when it was put, and a restart has no time to do that again. */
    private static Message message(byte[] bytes) {
        Message message = Message.wrap(bytes);
        if (!message.hasHeader() || message.length() != bytes.length)
            throw new MalformedException("a message whose lengths do not add up");
        return message;
    }
}
