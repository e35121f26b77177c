package dev.waybill.protocol;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** How a verb ended, under MQ's number and name. */
public enum Reason {
    NONE(0),
    ALIAS_BASE_Q_TYPE_ERROR(2001),
    BACKED_OUT(2003),
    CONNECTION_BROKEN(2009),
    DATA_LENGTH_ERROR(2010),
    DYNAMIC_Q_NAME_ERROR(2011),
    EXPIRY_ERROR(2013),
    GET_INHIBITED(2016),
    HANDLE_NOT_AVAILABLE(2017),
    HCONN_ERROR(2018),
    HOBJ_ERROR(2019),
    INHIBIT_VALUE_ERROR(2020),
    SYNCPOINT_LIMIT_REACHED(2024),
    MAX_CONNS_LIMIT_REACHED(2025),
    MISSING_REPLY_TO_Q(2027),
    MSG_TOO_BIG_FOR_Q(2030),
    MSG_TOO_BIG_FOR_Q_MGR(2031),
    NO_MSG_AVAILABLE(2033),
    NO_MSG_UNDER_CURSOR(2034),
    NOT_AUTHORIZED(2035),
    NOT_OPEN_FOR_BROWSE(2036),
    NOT_OPEN_FOR_INPUT(2037),
    NOT_OPEN_FOR_INQUIRE(2038),
    NOT_OPEN_FOR_OUTPUT(2039),
    NOT_OPEN_FOR_SET(2040),
    OBJECT_CHANGED(2041),
    OBJECT_IN_USE(2042),
    OPTION_NOT_VALID_FOR_TYPE(2045),
    OPTIONS_ERROR(2046),
    PERSISTENT_NOT_ALLOWED(2048),
    PRIORITY_EXCEEDS_MAXIMUM(2049),
    PRIORITY_ERROR(2050),
    PUT_INHIBITED(2051),
    Q_DELETED(2052),
    Q_FULL(2053),
    Q_NOT_EMPTY(2055),
    Q_SPACE_NOT_AVAILABLE(2056),
    Q_MGR_NOT_AVAILABLE(2059),
    SELECTOR_ERROR(2067),
    STORAGE_NOT_AVAILABLE(2071),
    TRUNCATED_MSG_ACCEPTED(2079),
    TRUNCATED_MSG_FAILED(2080),
    UNKNOWN_ALIAS_BASE_Q(2082),
    UNKNOWN_OBJECT_NAME(2085),
    UNKNOWN_REMOTE_Q_MGR(2087),
    NOT_OPEN_FOR_PASS_ALL(2093),
    NOT_OPEN_FOR_PASS_IDENT(2094),
    NOT_OPEN_FOR_SET_ALL(2095),
    NOT_OPEN_FOR_SET_IDENT(2096),
    OBJECT_ALREADY_EXISTS(2100),
    OBJECT_DAMAGED(2101),
    UOW_IN_PROGRESS(2128),
    OBJECT_NAME_ERROR(2152),
    Q_MGR_QUIESCING(2161),
    UNEXPECTED_ERROR(2195),
    NO_MSG_LOCKED(2209),
    CALL_IN_PROGRESS(2219),
    CF_NOT_AVAILABLE(2345),
    CF_STRUC_ERROR(2349),
    BACKOUT_THRESHOLD_REACHED(2362),
    TOPIC_STRING_ERROR(2425),
    NO_SUBSCRIPTION(2428),
    SUBSCRIPTION_IN_USE(2429),
    SUB_ALREADY_EXISTS(2432),
    DURABILITY_NOT_ALLOWED(2436),
    SUB_NAME_ERROR(2440),
    SELECTOR_SYNTAX_ERROR(2459),
    PROPERTIES_TOO_BIG(2478),
    PUT_NOT_RETAINED(2479),
    SUB_INHIBITED(2503),
    HOST_NOT_AVAILABLE(2538),
    UNKNOWN_CHANNEL_NAME(2540),
    RECONNECT_FAILED(2548),
    CALL_INTERRUPTED(2549),
    RECONNECT_TIMED_OUT(2556),

    // The answers of XA, under its own numbers.
    XA_RDONLY(3),
    XA_HEURRB(6),
    XA_HEURCOM(7),
    XA_RBTIMEOUT(106),
    XAER_NOTA(-4),
    XAER_PROTO(-6),
    XAER_DUPID(-8);

    private static final Map<Integer, Reason> BY_CODE =
            Arrays.stream(values()).collect(Collectors.toMap(Reason::code, reason -> reason));

    private final int code;

    Reason(int code) {
        this.code = code;
    }

    /** A code from a newer queue manager reads as {@link #UNEXPECTED_ERROR}; its detail still says what happened. */
    public static Reason of(int code) {
        return code == 0 ? NONE : BY_CODE.getOrDefault(code, UNEXPECTED_ERROR);
    }

    public int code() {
        return code;
    }

    /** False for success and for warnings, after which the verb has still been carried out. */
    public boolean isFailure() {
        return switch (this) {
            case NONE, PRIORITY_EXCEEDS_MAXIMUM, TRUNCATED_MSG_ACCEPTED, NO_MSG_LOCKED -> false;
            default -> true;
        };
    }

    public Outcome because(String detail) {
        return new Outcome(this, detail);
    }
}
