package dev.waybill.engine;

/** The kinds of object that can be defined. The names are stored, so they never change. */
public enum ObjectType {
    QMGR,
    QLOCAL,
    CFSTRUCT,
    /** A queue manager of a queue sharing group. */
    MEMBER
}
