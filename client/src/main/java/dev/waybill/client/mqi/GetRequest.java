package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_ACCEPT_TRUNCATED_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_ALL_MSGS_AVAILABLE;
import static dev.waybill.protocol.Mqi.MQGMO_ALL_SEGMENTS_AVAILABLE;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_COMPLETE_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_CONVERT;
import static dev.waybill.protocol.Mqi.MQGMO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQGMO_LOCK;
import static dev.waybill.protocol.Mqi.MQGMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_NO_PROPERTIES;
import static dev.waybill.protocol.Mqi.MQGMO_NO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_PROPERTIES_COMPATIBILITY;
import static dev.waybill.protocol.Mqi.MQGMO_PROPERTIES_FORCE_MQRFH2;
import static dev.waybill.protocol.Mqi.MQGMO_PROPERTIES_IN_HANDLE;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT;
import static dev.waybill.protocol.Mqi.MQGMO_UNLOCK;
import static dev.waybill.protocol.Mqi.MQGMO_WAIT;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;
import static dev.waybill.protocol.Mqi.MQMO_MATCH_CORREL_ID;
import static dev.waybill.protocol.Mqi.MQMO_MATCH_GROUP_ID;
import static dev.waybill.protocol.Mqi.MQMO_MATCH_MSG_ID;
import static dev.waybill.protocol.Mqi.MQMO_MATCH_MSG_SEQ_NUMBER;
import static dev.waybill.protocol.Mqi.MQMO_MATCH_OFFSET;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;

import dev.waybill.client.MqException;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one MQGET asks for, checked, and fixed before the call overwrites the descriptor. */
final class GetRequest {
    static final int BROWSING = MQGMO_BROWSE_FIRST | MQGMO_BROWSE_NEXT | MQGMO_BROWSE_MSG_UNDER_CURSOR;
    static final int UNDER_CURSOR = MQGMO_MSG_UNDER_CURSOR | MQGMO_BROWSE_MSG_UNDER_CURSOR;
    static final int COMPLETENESS = MQGMO_ALL_MSGS_AVAILABLE | MQGMO_ALL_SEGMENTS_AVAILABLE | MQGMO_COMPLETE_MSG;
    static final int NO_BUFFER = Integer.MAX_VALUE;

    private static final int SYNCPOINT = MQGMO_SYNCPOINT | MQGMO_NO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT;
    private static final int PROPERTIES = MQGMO_PROPERTIES_FORCE_MQRFH2
            | MQGMO_NO_PROPERTIES
            | MQGMO_PROPERTIES_IN_HANDLE
            | MQGMO_PROPERTIES_COMPATIBILITY;
    private static final int PASSED_ON = SYNCPOINT | MQGMO_LOCK | MQGMO_FAIL_IF_QUIESCING;
    private static final int KNOWN = PASSED_ON
            | BROWSING
            | UNDER_CURSOR
            | COMPLETENESS
            | PROPERTIES
            | MQGMO_UNLOCK
            | MQGMO_WAIT
            | MQGMO_CONVERT
            | MQGMO_LOGICAL_ORDER
            | MQGMO_ACCEPT_TRUNCATED_MSG;
    private static final int MATCHES = MQMO_MATCH_MSG_ID
            | MQMO_MATCH_CORREL_ID
            | MQMO_MATCH_GROUP_ID
            | MQMO_MATCH_MSG_SEQ_NUMBER
            | MQMO_MATCH_OFFSET;

    final Conversion conversion;
    final boolean needsExtension;
    private final int bufferLength;
    private final int options;
    private final long waitMillis;
    private final long startNanos = System.nanoTime();

    /** The selector fields that must match, with their values as literals. */
    private final Map<String, String> matches = new LinkedHashMap<>();

    GetRequest(MQMD md, MQGMO gmo, int bufferLength) throws MqException {
        this.options = gmo.options
                | ((gmo.options & PROPERTIES) != 0
                        ? 0
                        : gmo.msgHandle == null ? MQGMO_PROPERTIES_COMPATIBILITY : MQGMO_PROPERTIES_IN_HANDLE);
        this.bufferLength = bufferLength;
        this.needsExtension = md.version == MQMD_VERSION_1;
        this.conversion = new Conversion(md.encoding, md.codedCharSetId);
        this.waitMillis = has(MQGMO_WAIT) ? gmo.waitInterval : 0;
        check(md, gmo);
        if ((gmo.matchOptions & MQMO_MATCH_MSG_ID) != 0) matchId(Message.MSG_ID_FIELD, md.msgId);
        if ((gmo.matchOptions & MQMO_MATCH_CORREL_ID) != 0) matchId(Message.CORREL_ID_FIELD, md.correlId);
        if ((gmo.matchOptions & MQMO_MATCH_GROUP_ID) != 0) matchId(Place.GROUP, md.groupId);
        if ((gmo.matchOptions & MQMO_MATCH_MSG_SEQ_NUMBER) != 0)
            matches.put(Place.SEQUENCE, Integer.toString(md.msgSeqNumber));
        if ((gmo.matchOptions & MQMO_MATCH_OFFSET) != 0) matches.put(Place.OFFSET, Integer.toString(md.offset));
    }

    boolean has(int anyOf) {
        return (options & anyOf) != 0;
    }

    /** The options that the queue manager acts on, with some more. */
    GetOptions how(int more) {
        return GetOptions.of((options & PASSED_ON) | more);
    }

    /** What is left of the wait. */
    long waitMillis() {
        return waitMillis <= 0
                ? waitMillis
                : Math.max(0, waitMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
    }

    boolean isUnderSyncpoint(boolean persistent) {
        return has(MQGMO_SYNCPOINT) || (persistent && has(MQGMO_SYNCPOINT_IF_PERSISTENT));
    }

    /** Whether a message that is too long must stay on the queue. */
    boolean mayNotFit() {
        return bufferLength != NO_BUFFER && !has(MQGMO_ACCEPT_TRUNCATED_MSG);
    }

    boolean fits(Content content) {
        return content.data().length <= bufferLength;
    }

    boolean wantsRfh2(Folders folders) {
        return has(MQGMO_PROPERTIES_FORCE_MQRFH2)
                || (has(MQGMO_PROPERTIES_COMPATIBILITY)
                        && folders.properties.keySet().stream().anyMatch(name -> !name.startsWith("mqps.")));
    }

    /** Whether the get needs all of a group, and not just of a message. Once a group is under way it does not. */
    boolean needsWholeGroup(Progress.@Nullable Current current) {
        return has(MQGMO_ALL_MSGS_AVAILABLE) && current == null;
    }

    boolean needsSurvey(Progress.@Nullable Current current) {
        return needsWholeGroup(current)
                || has(MQGMO_COMPLETE_MSG)
                || (has(COMPLETENESS) && (current == null || current.next().offset() == 0));
    }

    /**
     * The selector for the next message, or blank. A getter starts only at a first piece, and taking that is what keeps
     * its rivals from the rest.
     */
    String condition(Progress.@Nullable Current current) throws MqException {
        Map<String, String> all = new LinkedHashMap<>(matches);
        boolean logical = has(MQGMO_LOGICAL_ORDER);
        if (logical
                && current != null
                && has(MQGMO_COMPLETE_MSG)
                && current.next().offset() > 0) throw new MqException(current.incomplete());
        Place next = current == null ? Place.NONE : current.next();
        if (logical && current != null) require(all, Place.GROUP, "'" + next.group() + "'");
        if (logical) require(all, Place.SEQUENCE, Integer.toString(next.sequence()));
        if (logical) require(all, Place.OFFSET, Integer.toString(next.offset()));
        if (has(MQGMO_COMPLETE_MSG)) require(all, Place.OFFSET, "0");
        if (needsWholeGroup(current)) all.putIfAbsent(Place.SEQUENCE, "1");
        if (needsSurvey(current)) all.putIfAbsent(Place.OFFSET, "0");
        return all.entrySet().stream()
                .map(match -> match.getKey() + "=" + match.getValue())
                .collect(Collectors.joining(" AND "));
    }

    private static void require(Map<String, String> all, String field, String literal) throws MqException {
        String asked = all.put(field, literal);
        if (asked != null && !asked.equals(literal))
            throw new MqException(Reason.MATCH_OPTIONS_ERROR.because(
                    "the get matches " + field + "=" + asked + ", but its options call for " + literal));
    }

    private void matchId(String field, byte[] id) {
        if (!Ids.isNone(Ids.padded(id))) matches.put(field, "'" + Ids.toText(Ids.padded(id)) + "'");
    }

    private void check(MQMD md, MQGMO gmo) throws MqException {
        int known =
                has(MQGMO_UNLOCK) ? MQGMO_UNLOCK | MQGMO_NO_SYNCPOINT | MQGMO_FAIL_IF_QUIESCING | PROPERTIES : KNOWN;
        Options.check("get", options, known, SYNCPOINT, PROPERTIES, BROWSING | UNDER_CURSOR);
        if (has(has(BROWSING) ? MQGMO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT : MQGMO_LOCK))
            throw new MqException(
                    Reason.OPTIONS_ERROR.because("a browse cannot be under syncpoint, and only a browse can lock"));
        DescriptorLayout.check(md);
        if ((gmo.matchOptions & ~MATCHES) != 0)
            throw new MqException(Reason.MATCH_OPTIONS_ERROR.because(
                    "MatchOptions " + (gmo.matchOptions & ~MATCHES) + " are unknown, or not supported here"));
        if (waitMillis < MQWI_UNLIMITED)
            throw new MqException(Reason.WAIT_INTERVAL_ERROR.because(
                    "WaitInterval " + waitMillis + "; give milliseconds, or MQWI_UNLIMITED"));
        if (has(MQGMO_PROPERTIES_IN_HANDLE) && gmo.msgHandle == null)
            throw new MqException(Reason.HMSG_ERROR.because("MQGMO_PROPERTIES_IN_HANDLE needs the MQGMO's msgHandle"));
    }
}
