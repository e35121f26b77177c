package dev.waybill.engine;

/** The kinds of object that can be defined. The names are stored, so they never change. */
public enum ObjectType {
    QMGR,
    QLOCAL,
    CFSTRUCT,
    QALIAS,
    QMODEL,
    QREMOTE,
    TOPIC,
    SUB,
    CHANNEL,
    /** These channels have names of their own, since each is named after a SVRCONN. */
    CLNTCONN,
    LISTENER,
    SERVICE,
    PROCESS,
    NAMELIST,
    AUTHINFO,
    COMMINFO,
    USER,
    CHLAUTH,
    AUTHREC,
    /** A queue manager of a queue sharing group. */
    MEMBER,
    /** What a sending channel must remember through a restart. No command names this type or the next. */
    CHSTATE,
    /** What a cluster's repository knows of one queue manager. */
    CLUSQMGR;

    /** These share one set of names. */
    public boolean isQueue() {
        return this == QLOCAL || this == QALIAS || this == QMODEL || this == QREMOTE;
    }

    /** The attribute that says which others an object has, or blank if they all have the same. */
    public String variantKeyword() {
        return switch (this) {
            case CHANNEL, CLNTCONN -> "CHLTYPE";
            case AUTHINFO -> "AUTHTYPE";
            case CHLAUTH -> "TYPE";
            default -> "";
        };
    }
}
