package dev.waybill.group;

import java.io.IOException;

/** A member cannot take its place in the group. The message is one line that says why, and what to do. */
public final class GroupException extends IOException {
    private static final long serialVersionUID = 1L;

    GroupException(String message) {
        super(message);
    }
}
