package dev.waybill.engine;

/** Makes records durable. Each comes back, in order and in a later event, through {@link Engine#apply}. */
public interface Log {
    /** The record may wait a few milliseconds for company, unless {@link #hurry} follows. */
    void append(LogRecord record);

    /** Someone is waiting for what has been appended. */
    void hurry();

    /** False when the disk's remaining space must be kept for gets. */
    boolean hasRoom();
}
