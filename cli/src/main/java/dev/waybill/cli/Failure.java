package dev.waybill.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Why a command failed, in one line for its user. */
final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    Failure(String line) {
        super(line);
    }

    static Failure unreadable(Object source, IOException cause) {
        String why = cause.getMessage();
        if (cause instanceof NoSuchFileException) why = "no such file";
        if (cause instanceof AccessDeniedException) why = "permission denied";
        return new Failure("cannot read " + source + ": " + why);
    }

    static String messages(long count) {
        return count == 1 ? "1 message was" : count + " messages were";
    }
}
