package dev.waybill.server;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.channel.Channel;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The room for long messages is everyone's, so a sender may not sit on it while others wait. */
final class StallWatch {
    private static final int MOST_SECONDS = 5;

    private final Channel socket;
    private final BooleanSupplier arriving;
    private final BooleanSupplier excused;
    private final Consumer<Outcome> dismiss;
    private boolean watching;
    private int stalledSeconds;

    /** @param excused whether nobody waits, or the sender is not being read */
    StallWatch(Channel socket, BooleanSupplier arriving, BooleanSupplier excused, Consumer<Outcome> dismiss) {
        this.socket = socket;
        this.arriving = arriving;
        this.excused = excused;
        this.dismiss = dismiss;
    }

    void watch() {
        if (watching) return;
        watching = true;
        var _ = socket.eventLoop().schedule(this::check, 1, TimeUnit.SECONDS);
    }

    void progressed() {
        stalledSeconds = 0;
    }

    private void check() {
        watching = false;
        if (!arriving.getAsBoolean()) return;
        if (excused.getAsBoolean()) stalledSeconds = 0;
        if (++stalledSeconds <= MOST_SECONDS) watch();
        else
            dismiss.accept(Reason.CONNECTION_BROKEN.because("a long message made no progress for " + MOST_SECONDS
                    + " s while others waited for its room; send it again"));
    }
}
