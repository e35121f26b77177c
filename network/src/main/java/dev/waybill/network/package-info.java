/** Channels between queue managers, and clusters. Like the engine, it runs on one thread, with no I/O and no clock. */
@NullMarked
package dev.waybill.network;

import org.jspecify.annotations.NullMarked;
