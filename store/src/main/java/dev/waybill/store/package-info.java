/** The log, body files, checkpoints and recovery. */
@NullMarked
package dev.waybill.store;

import org.jspecify.annotations.NullMarked;
