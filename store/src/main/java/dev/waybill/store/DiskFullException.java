package dev.waybill.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A write found no room. Unlike a failed sync, that leaves nothing in doubt. */
public final class DiskFullException extends IOException {
    private static final long serialVersionUID = 1L;

    public DiskFullException(String path, @Nullable IOException cause) {
        super("the disk of " + path + " is full; free some space on it", cause);
    }
}
