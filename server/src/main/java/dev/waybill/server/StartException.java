package dev.waybill.server;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** The queue manager did not start. The message is one line that says why, and what to do. */
public final class StartException extends Exception {
    private static final long serialVersionUID = 1L;

    public StartException(String message) {
        super(message);
    }

    public StartException(String what, Throwable cause, String advice) {
        super(what + " (" + describe(cause) + ")" + (advice.isEmpty() ? "" : "; " + advice), cause);
    }

    // These three give only a path as their message.
    private static String describe(Throwable cause) {
        if (cause instanceof AccessDeniedException) return "no permission to use " + cause.getMessage();
        if (cause instanceof NoSuchFileException) return cause.getMessage() + " does not exist";
        if (cause instanceof FileAlreadyExistsException) return cause.getMessage() + " is not a folder";
        return cause.getMessage() == null ? cause.toString() : cause.getMessage();
    }
}
