package dev.waybill.server;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What checking a password came to. The reasons are for the administrator alone. */
sealed interface Proof {
    /** The groups are a directory's, or null for those of the USER object. */
    record Right(String user, @Nullable Set<String> groups) implements Proof {}

    record Wrong(String why) implements Proof {}

    record Unchecked(String why) implements Proof {}
}
