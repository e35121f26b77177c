package dev.waybill.store;

import java.io.IOException;

/** A write found no room. Unlike a failed sync, that leaves nothing in doubt. */
final class DiskFullException extends IOException {
    private static final long serialVersionUID = 1L;

    DiskFullException(String path, IOException cause) {
        super("the disk of " + path + " is full; free some space on it", cause);
    }
}
