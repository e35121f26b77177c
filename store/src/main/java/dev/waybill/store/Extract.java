package dev.waybill.store;

import dev.waybill.engine.LogRecord.Arrival;
import java.util.BitSet;
import java.util.List;

/**
 * The messages that were live in a segment at one moment.
 *
 * @param removed the segment's removals at that moment
 * @param messages gives them on any thread
 */
record Extract(Segment source, BitSet removed, long bytes, Workers.Job<List<Arrival>> messages) {}
