package dev.waybill.protocol;

/** Bytes that do not follow the encoding. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedException(String cause) {
        super(cause);
    }
}
