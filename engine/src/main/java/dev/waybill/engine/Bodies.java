package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the messages themselves, in memory or on disk. The engine keeps only their {@link Position}s. */
public interface Bodies {
    /**
     * What a read came to.
     *
     * @param messages those asked for, in order, up to the first that could not be read
     * @param outcome why that one could not
     */
    record Read(List<Message> messages, Outcome outcome) {}

    /** Persistent messages come in order of serial number, and so do the others. */
    void add(int queue, long position, Message message);

    void remove(long position);

    /** Null if the message must be read from disk. */
    @Nullable
    Message resident(long position);

    /** Answers in a later event, even for messages removed in between. */
    void read(long[] positions, boolean headersOnly, Consumer<Read> answer);
}
