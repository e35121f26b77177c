package dev.waybill.store;

import dev.waybill.protocol.Message;
import org.jspecify.annotations.Nullable;

/**
 * Something that a repair cannot keep.
 *
 * @param queue where it was, or blank if that is not known
 * @param message whole if {@code intact}; otherwise its header, or null if not even that can be trusted
 * @param intact whether the message itself is sound, and only its place is in doubt
 */
public record Casualty(
        String finding, String queue, @Nullable Message message, boolean intact) {}
