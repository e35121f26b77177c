package dev.waybill.engine;

/** What the deciding engine says of a prepared branch. The first two are final. */
public enum Verdict {
    COMMIT,
    BACK_OUT,
    NOT_YET
}
