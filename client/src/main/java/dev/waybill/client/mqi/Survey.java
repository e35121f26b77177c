package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_ACCEPT_TRUNCATED_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENTATION_ALLOWED;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a group or a segmented message that is all on the queue, and knows the piece that each of the others lacks. */
final class Survey {
    /** Each adds about 300 characters to a selector, which may have 10,240. */
    private static final int MOST_AWAITED = 30;

    private static final long LOOK_AGAIN_MILLIS = 1000;

    private final String condition;
    private final boolean wholeGroup;

    /** The messages that meet the condition but are incomplete, by the first piece that they lack. */
    private final Map<Place, Delivery> stalled = new LinkedHashMap<>();

    Survey(String condition, boolean wholeGroup) {
        this.condition = condition;
        this.wholeGroup = wholeGroup;
    }

    boolean isFor(String otherCondition, boolean otherWholeGroup) {
        return condition.equals(otherCondition) && wholeGroup == otherWholeGroup;
    }

    /** The header of the first that is complete. The wait is the queue manager's, for just the pieces that would help. */
    @Nullable
    Delivery first(GetRequest request, Scout scout, Scout probe) throws MqException {
        while (isExact()) {
            Delivery seen = scout.look(Scout.HEADER.matching(awaited()).waiting(request.waitMillis()));
            if (seen == null) return null;
            Delivery ready = consider(seen, probe);
            if (ready != null) return ready;
        }
        return scan(request, scout, probe);
    }

    /** Takes in a message that {@link #awaited} or {@link #anyPiece} found, and returns what is now complete, if anything. */
    @Nullable
    Delivery consider(Delivery seen, Scout probe) throws MqException {
        Place place = Place.of(seen.message());
        Delivery candidate = stalled.remove(place);
        if (candidate == null && !Source.matches(condition, seen)) return null;
        if (candidate == null
                && (Place.flagsOf(seen.message()) & (wholeGroup ? Place.IN_GROUP | Place.SEGMENTED : Place.SEGMENTED))
                        == 0) return seen;
        Place missing = candidate == null ? null : missingFrom(place, probe);
        if (candidate == null) candidate = seen;
        // From the start, since what was there earlier may have gone.
        if (missing == null) missing = missingFrom(startOf(candidate), probe);
        if (missing == null) return candidate;
        stalled.put(missing, candidate);
        return null;
    }

    /** Whether {@link #awaited} can be used. */
    boolean isExact() {
        return stalled.size() <= MOST_AWAITED;
    }

    /** Matches a candidate that is not known to be incomplete, or a piece that one lacks. */
    String awaited() {
        StringBuilder selector = new StringBuilder("(" + condition);
        stalled.values()
                .forEach(known -> selector.append(" AND NOT (")
                        .append(Place.of(known.message()).condition())
                        .append(')'));
        selector.append(')');
        stalled.keySet()
                .forEach(missing ->
                        selector.append(" OR (").append(missing.condition()).append(')'));
        return selector.toString();
    }

    String anyPiece() {
        return "(" + condition + ") OR Root.MQMD.MsgFlags > " + MQMF_SEGMENTATION_ALLOWED;
    }

    /** Waits at the end of the queue, and starts again after a quiet second in case a piece has arrived behind the cursor. */
    private @Nullable Delivery scan(GetRequest request, Scout scout, Scout probe) throws MqException {
        GetOptions first = Scout.HEADER.matching(anyPiece());
        GetOptions next = first.withOptions(MQGMO_BROWSE_NEXT | MQGMO_ACCEPT_TRUNCATED_MSG);
        for (GetOptions how = first; ; ) {
            long left = request.waitMillis();
            Delivery seen = scout.look(how.waiting(left < 0 ? LOOK_AGAIN_MILLIS : Math.min(left, LOOK_AGAIN_MILLIS)));
            if (seen == null
                    && (request.waitMillis() == 0 || Thread.currentThread().isInterrupted())) return null;
            Delivery ready = seen == null ? null : consider(seen, probe);
            if (ready != null) return ready;
            how = seen == null ? first : next;
        }
    }

    private Place startOf(Delivery candidate) {
        Place place = Place.of(candidate.message());
        return new Place(place.group(), wholeGroup ? 1 : place.sequence(), 0);
    }

    private @Nullable Place missingFrom(Place from, Scout probe) throws MqException {
        for (Place place = from; place != null; ) {
            Delivery piece = probe.look(Scout.HEADER.matching(place.condition()));
            if (piece == null) return place;
            place = Place.after(piece, wholeGroup);
        }
        return null;
    }
}
