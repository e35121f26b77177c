/** Every rule of queueing, on one thread, with no I/O and no clock. */
@NullMarked
package dev.waybill.engine;

import org.jspecify.annotations.NullMarked;
