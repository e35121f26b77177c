package dev.waybill.store;

import dev.waybill.engine.Definition;
import dev.waybill.engine.LogRecord;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Backout;
import dev.waybill.engine.LogRecord.Clear;
import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Define;
import dev.waybill.engine.LogRecord.Delete;
import dev.waybill.engine.LogRecord.DeliveryMark;
import dev.waybill.engine.LogRecord.Holding;
import dev.waybill.engine.LogRecord.Prepare;
import dev.waybill.engine.LogRecord.Removal;
import dev.waybill.engine.LogRecord.Undefine;
import dev.waybill.engine.ObjectType;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes out of each record, in order, whatever it says of a message or a queue that a repair has lost. */
final class Survivors {
    private final LongSet messages;
    private final Consumer<Arrival> orphaned;
    private final Set<String> subscriptions = new HashSet<>();
    private final Map<String, Integer> ids = new HashMap<>();
    private final Set<Integer> queues = new HashSet<>();

    /** @param messages the positions of those in body files */
    Survivors(LongSet messages, Consumer<Arrival> orphaned) {
        this.messages = messages;
        this.orphaned = orphaned;
    }

    void pass(LogRecord record, Consumer<LogRecord> next) {
        LogRecord left = switch (record) {
            case Define define -> placed(define, next);
            case Undefine end when end.type() == ObjectType.SUB -> subscriptions.remove(end.name()) ? end : null;
            case Delete delete -> queues.remove(delete.queue()) ? delete : null;
            case Clear clear -> queues.contains(clear.queue()) ? clear : null;
            case DeliveryMark mark -> queues.contains(mark.queue()) ? mark : null;
            case Holding holding -> messages.contains(holding.position()) ? holding : null;
            case Backout backout ->
                new Backout(backout.returns().stream()
                        .filter(back -> isKnown(back.queue(), back.position()))
                        .toList());
            case Prepare prepare ->
                new Prepare(prepare.branch(), prepare.decider(), placed(prepare.arrivals()), known(prepare.removals()));
            case Commit commit -> {
                Commit kept = new Commit(
                        placed(commit.arrivals()), known(commit.removals()), commit.standing(), commit.role());
                kept.arrivals().forEach(put -> messages.add(put.position()));
                yield kept;
            }
            default -> record;
        };
        if (left != null) next.accept(left);
    }

    private @Nullable Define placed(Define define, Consumer<LogRecord> next) {
        Definition object = define.definition();
        String queue = queueOf(object);
        if (define.id() != 0) {
            Integer earlier = ids.put(queue, define.id());
            // The name was free again, so the record that deleted the earlier queue is among those lost.
            if (earlier != null && earlier != define.id() && queues.remove(earlier)) next.accept(new Delete(earlier));
            queues.add(define.id());
        }
        if (object.type() != ObjectType.SUB) return define;
        if (!queues.contains(ids.get(queue))) return null;
        subscriptions.add(object.name());
        return define;
    }

    /** The queue that a definition makes, if it makes one. */
    static String queueOf(Definition object) {
        return object.type() == ObjectType.SUB ? object.get("DEST") : object.name();
    }

    private boolean isKnown(int queue, long position) {
        return queues.contains(queue) && messages.contains(position);
    }

    private List<Removal> known(List<Removal> gets) {
        return gets.stream().filter(got -> isKnown(got.queue(), got.position())).toList();
    }

    private List<Arrival> placed(List<Arrival> puts) {
        List<Arrival> placed = new ArrayList<>();
        for (Arrival put : puts) {
            int[] holders = IntStream.of(put.holders()).filter(queues::contains).toArray();
            boolean hasPlace = put.queue() == Arrival.RETAINED || holders.length > 0 || queues.contains(put.queue());
            if (hasPlace) placed.add(new Arrival(put.queue(), put.position(), put.message(), holders));
            if (!hasPlace || holders.length < put.holders().length) orphaned.accept(put);
        }
        return placed;
    }
}
