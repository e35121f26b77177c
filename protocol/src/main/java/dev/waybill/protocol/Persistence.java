package dev.waybill.protocol;

/** Whether a message survives a restart. */
public enum Persistence {
    NOT_PERSISTENT(0),
    PERSISTENT(1),
    /** Take the queue's DEFPSIST. */
    AS_Q_DEF(2);

    final byte code;

    Persistence(int code) {
        this.code = (byte) code;
    }

    static Persistence of(byte code) {
        return switch (code) {
            case 0 -> NOT_PERSISTENT;
            case 1 -> PERSISTENT;
            case 2 -> AS_Q_DEF;
            default -> throw new MalformedException("a message with persistence " + code);
        };
    }
}
