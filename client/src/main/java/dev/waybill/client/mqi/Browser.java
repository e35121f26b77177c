package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_LOCK;
import static dev.waybill.protocol.Mqi.MQGMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Reason;
import org.jspecify.annotations.Nullable;

/** The browses of one handle. In logical order the queue manager's cursor stays on a group's start while scouts read the rest. */
final class Browser {
    /** @param onCursor whether the queue manager's cursor is on it */
    private record Browsed(Delivery first, boolean onCursor) {}

    Source.Watch watch = new Source.Watch(true, "");
    private final Source source;
    private final Progress progress;
    private @Nullable Browsed browsed;
    private @Nullable Survey survey;

    /** What the cursor has reached and the application has not had, as after 2080. */
    private @Nullable Browsed unread;

    Browser(Source source) {
        this.source = source;
        this.progress = new Progress(source.hconn().unit);
    }

    /** Null for 2033. */
    @Nullable
    Presented browse(GetRequest request) throws MqException {
        if (request.has(MQGMO_BROWSE_FIRST)) {
            progress.reset();
            browsed = null;
            unread = null;
            survey = null;
        }
        try (Scout probe = source.scout()) {
            Browsed found =
                    request.has(MQGMO_BROWSE_MSG_UNDER_CURSOR) ? reread(browsed, request, probe) : next(request, probe);
            if (found == null && request.has(MQGMO_BROWSE_MSG_UNDER_CURSOR)) throw Source.nothingUnderCursor();
            if (found == null) return null;
            Assembly message = source.look(found.first(), request, probe);
            Presented shown = source.present(message.whole(), request);
            if (request.mayNotFit() && !request.fits(shown.content())) {
                if (request.has(MQGMO_BROWSE_MSG_UNDER_CURSOR)) return shown.left();
                unread = found;
                if (request.has(MQGMO_LOCK)) source.handle().unlock();
                return shown.left();
            }
            browsed = found;
            progress.advance(message.next(), message.whole().message(), request.has(MQGMO_LOGICAL_ORDER), false);
            return shown;
        }
    }

    Presented takeUnderCursor(GetRequest request, Taker taker) throws MqException {
        Browsed last = browsed;
        if (last == null) throw Source.nothingUnderCursor();
        GetOptions how = last.onCursor()
                ? request.how(MQGMO_MSG_UNDER_CURSOR)
                : Place.identifying(last.first().message(), request.how(0));
        return taker.takeBrowsed(last.first(), how, request);
    }

    /** A {@link #watch} on the cursor has moved it to this message. */
    void reached(Delivery delivery) {
        leaveCursor();
        unread = new Browsed(delivery, true);
    }

    private @Nullable Browsed next(GetRequest request, Scout probe) throws MqException {
        Progress.Current current = progress.current();
        String condition = request.condition(current);
        boolean wholeGroup = request.needsWholeGroup(current);
        if (request.has(MQGMO_LOGICAL_ORDER) && current != null)
            return nextInGroup(request, condition, request.needsSurvey(current), probe);
        Survey passed = !request.needsSurvey(current)
                ? null
                : survey != null && survey.isFor(condition, wholeGroup) ? survey : new Survey(condition, wholeGroup);
        if (passed != null) survey = passed;
        String selector = passed == null ? condition : passed.anyPiece();
        watch = new Source.Watch(true, selector);
        Browsed seen = reread(unread, request, probe);
        unread = null;
        for (int move = request.has(MQGMO_BROWSE_FIRST) ? MQGMO_BROWSE_FIRST : MQGMO_BROWSE_NEXT;
                ;
                move = MQGMO_BROWSE_NEXT) {
            if (seen != null && Source.matches(selector, seen.first())) {
                Delivery ready = passed == null ? seen.first() : passed.consider(seen.first(), probe);
                Browsed found = ready == null
                        ? null
                        : ready.equals(seen.first()) ? seen : reread(new Browsed(ready, false), request, probe);
                if (found != null) return found;
            }
            Delivery got =
                    source.handle().get(request.how(move).matching(selector).waiting(request.waitMillis()));
            if (got == null) return null;
            leaveCursor();
            seen = new Browsed(got, true);
        }
    }

    private @Nullable Browsed nextInGroup(GetRequest request, String condition, boolean needsSurvey, Scout probe)
            throws MqException {
        unread = null;
        watch = new Source.Watch(false, condition);
        if (!needsSurvey) {
            Delivery piece = probe.look(Scout.WHOLE.matching(condition).waiting(request.waitMillis()));
            return piece == null ? null : new Browsed(piece, false);
        }
        try (Scout scout = source.scout()) {
            Survey segments = new Survey(condition, false);
            Delivery header = segments.first(request, scout, probe);
            watch = new Source.Watch(false, segments.awaited());
            return header == null ? null : reread(new Browsed(header, false), request, probe);
        }
    }

    /** Null if it has gone. */
    private @Nullable Browsed reread(@Nullable Browsed earlier, GetRequest request, Scout probe) throws MqException {
        if (earlier == null) return null;
        try {
            Delivery again = earlier.onCursor()
                    ? source.handle().get(request.how(MQGMO_BROWSE_MSG_UNDER_CURSOR))
                    : probe.look(Place.identifying(earlier.first().message(), Scout.WHOLE));
            return again == null ? null : new Browsed(again, earlier.onCursor());
        } catch (MqException e) {
            if (e.reason() == Reason.NO_MSG_UNDER_CURSOR) return null;
            throw e;
        }
    }

    private void leaveCursor() {
        if (browsed != null) browsed = new Browsed(browsed.first(), false);
    }
}
