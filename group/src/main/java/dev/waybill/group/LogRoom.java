package dev.waybill.group;

import java.io.IOException;

/**
 * Asked before Ratis is given anything to write. It cannot try a write again, and one that fails stops the member. Any
 * thread may call this.
 */
@FunctionalInterface
interface LogRoom {
    /** Ratis fills 4 MiB of a file at a time, and is sent up to 4 MiB at once. */
    long BYTES = 8 << 20;

    /** Frees {@link #BYTES} from the reserve if need be, or throws a DiskFullException. */
    void require() throws IOException;
}
