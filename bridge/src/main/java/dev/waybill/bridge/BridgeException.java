package dev.waybill.bridge;

/** What trying again cannot mend. */
public final class BridgeException extends Exception {
    private static final long serialVersionUID = 1L;

    BridgeException(String message) {
        super(message);
    }
}
