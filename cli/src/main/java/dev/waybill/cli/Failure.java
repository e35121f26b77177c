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
        return new Failure("cannot read " + source + ": " + why(cause));
    }

    static Failure unwritable(Object target, IOException cause) {
        return new Failure("cannot write " + target + ": " + why(cause));
    }

    private static String why(IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file";
            case AccessDeniedException _ -> "permission denied";
            default -> String.valueOf(cause.getMessage());
        };
    }

    static String messages(long count) {
        return count == 1 ? "1 message was" : count + " messages were";
    }
}
