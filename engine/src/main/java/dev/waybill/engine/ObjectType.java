package dev.waybill.engine;

/** The kinds of object that can be defined. The names are stored, so they never change. */
public enum ObjectType {
    QMGR,
    QLOCAL,
    CFSTRUCT,
    QALIAS,
    QMODEL,
    TOPIC,
    SUB,
    CHANNEL,
    /** A queue manager of a queue sharing group. */
    MEMBER;

    /** These share one set of names. */
    public boolean isQueue() {
        return this == QLOCAL || this == QALIAS || this == QMODEL;
    }
}
