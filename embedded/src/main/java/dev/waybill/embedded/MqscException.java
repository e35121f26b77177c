package dev.waybill.embedded;

import org.jspecify.annotations.Nullable;

/** A command of a script failed. The message gives its line, its text and the queue manager's answer. */
public final class MqscException extends Exception {
    private static final long serialVersionUID = 1L;

    MqscException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
