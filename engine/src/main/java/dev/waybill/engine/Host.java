package dev.waybill.engine;

import dev.waybill.protocol.CommandResult;
import java.util.function.Consumer;

/** What an engine needs from the queue manager around it. */
public interface Host {
    /** Tells every client to wait for the answer the next time that it opens this queue. */
    void forget(String queue);

    void command(String mqsc, Consumer<CommandResult> answer);
}
