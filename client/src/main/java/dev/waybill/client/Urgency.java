package dev.waybill.client;

/** How soon frames must be written. A write costs far more than a frame, so those that can wait travel together. */
enum Urgency {
    /** Someone waits for the answer. */
    NOW,
    /** Now, unless calls come in a burst; then within a fraction of a millisecond. */
    SOON,
    /** With the next write, or within a few milliseconds. */
    LATER
}
