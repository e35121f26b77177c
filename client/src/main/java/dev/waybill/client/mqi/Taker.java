package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_COMPLETE_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The gets of one handle that remove their message. */
final class Taker {
    final Progress progress;
    Source.Watch watch = new Source.Watch(false, "");
    private final Source source;

    Taker(Source source) {
        this.source = source;
        this.progress = new Progress(source.hconn().unit);
    }

    /** Null for 2033. A message that does not fit, and must, is returned but not removed. */
    @Nullable
    Presented take(GetRequest request) throws MqException {
        Progress.Current current = checkedProgress(request);
        String condition = request.condition(current);
        watch = new Source.Watch(false, condition);
        if (!request.needsSurvey(current) && !request.mayNotFit()) {
            Delivery got =
                    source.handle().get(request.how(0).matching(condition).waiting(request.waitMillis()));
            return got == null ? null : taken(new Assembly(got, Place.after(got, true)), request);
        }
        try (Scout scout = source.scout();
                Scout probe = source.scout()) {
            while (true) {
                Delivery seen;
                if (request.needsSurvey(current)) {
                    Survey survey = new Survey(condition, request.needsWholeGroup(current));
                    seen = survey.first(request, scout, probe);
                    watch = new Source.Watch(false, survey.isExact() ? survey.awaited() : null);
                } else {
                    seen = scout.look(Scout.WHOLE.matching(condition).waiting(request.waitMillis()));
                }
                if (seen == null) return null;
                // A rival may be quicker, and leave a longer message with the same ids.
                GetOptions same = Place.identifying(seen.message(), request.how(0));
                Presented got = take(seen, same.intoBufferOf(seen.dataLength()), request, probe);
                if (got != null) return got;
            }
        }
    }

    Presented takeBrowsed(Delivery browsed, GetOptions how, GetRequest request) throws MqException {
        var _ = checkedProgress(request);
        try (Scout probe = source.scout()) {
            Presented got = take(browsed, how, request, probe);
            if (got == null) throw Source.nothingUnderCursor();
            return got;
        }
    }

    private @Nullable Presented take(Delivery seen, GetOptions how, GetRequest request, Scout probe)
            throws MqException {
        Message head = seen.message();
        boolean joins = request.has(MQGMO_COMPLETE_MSG) && !Place.isWhole(head);
        if (joins) Assembly.checkStart(head);
        // What an MQRFH2 or a conversion adds is known only here, so the queue manager cannot tell whether it fits.
        if (request.mayNotFit()) {
            Delivery first = head.bodyLength() == seen.dataLength()
                    ? seen.with(head, Reason.NONE)
                    : probe.look(Place.identifying(head, Scout.WHOLE));
            if (first == null) return null;
            Presented preview =
                    source.present(source.look(first, request, probe).whole(), request);
            if (!request.fits(preview.content())) return preview.left();
        }
        Unit unit = source.hconn().unit;
        Assembly got = joins && !request.isUnderSyncpoint(head.isPersistent()) && unit.isFreeFor(head)
                ? unit.alone(() -> Optional.ofNullable(remove(
                                how.withOptions((how.options() & MQGMO_MSG_UNDER_CURSOR) | MQGMO_SYNCPOINT), request)))
                        .orElse(null)
                : remove(how, request);
        return got == null ? null : taken(got, request);
    }

    private @Nullable Assembly remove(GetOptions how, GetRequest request) throws MqException {
        Delivery first = source.handle().get(how);
        if (first == null || first.warning() == Reason.TRUNCATED_MSG_FAILED) return null;
        GetOptions rest = GetOptions.of(how.options() & ~MQGMO_MSG_UNDER_CURSOR);
        return Assembly.of(first, request, condition -> {
            try {
                return source.handle().get(rest.matching(condition));
            } catch (MqException e) {
                // What has been removed for good is handed over. In a unit of work, it must go back.
                if (!rest.has(MQGMO_SYNCPOINT)
                        && !request.isUnderSyncpoint(first.message().isPersistent())) return null;
                source.hconn().unit.spoil(e.outcome());
                throw e;
            }
        });
    }

    private Presented taken(Assembly got, GetRequest request) throws MqException {
        Message message = got.whole().message();
        Progress.Current current = progress.current();
        boolean leaves = current != null && !current.next().equals(Place.of(message));
        Reason warning = leaves ? progress.ifLeft() : Reason.NONE;
        progress.advance(
                got.next(),
                message,
                request.has(MQGMO_LOGICAL_ORDER),
                request.isUnderSyncpoint(message.isPersistent()));
        return source.present(
                got.whole().warning() == Reason.NONE ? got.whole().with(message, warning) : got.whole(), request);
    }

    private Progress.@Nullable Current checkedProgress(GetRequest request) throws MqException {
        Progress.Current current = progress.current();
        if (current == null || !request.has(MQGMO_LOGICAL_ORDER)) return current;
        Outcome consistent =
                current.checkSyncpoint(request.isUnderSyncpoint(current.persistence() == Persistence.PERSISTENT));
        if (consistent.failed()) throw new MqException(consistent);
        return current;
    }
}
