package dev.waybill.store;

import java.io.IOException;

/** Stored data is not as it was written. */
public final class DamageException extends IOException {
    private static final long serialVersionUID = 1L;

    DamageException(String path, long offset, String finding) {
        super(path + " is damaged at offset " + offset + ": " + finding
                + "; check the disk, and restore the data folder from a copy");
    }
}
