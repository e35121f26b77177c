package dev.waybill.store;

import java.io.IOException;

/** Stored data is not as it was written. */
public final class DamageException extends IOException {
    private static final long serialVersionUID = 1L;

    final String path;

    private final String finding;

    DamageException(String path, long offset, String finding) {
        this(path, " at offset " + offset, finding);
    }

    public DamageException(String path, String finding) {
        this(path, "", finding);
    }

    private DamageException(String path, String place, String finding) {
        super(path + " is damaged" + place + ": " + finding
                + "; check the disk, then run waybill repair, or restore a backup");
        this.path = path;
        this.finding = path + place + ": " + finding;
    }

    /** Without the advice. */
    public String finding() {
        return finding;
    }
}
