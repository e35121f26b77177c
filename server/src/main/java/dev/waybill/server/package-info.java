/** The running queue manager: its thread, its data folder and the native front door. */
@NullMarked
package dev.waybill.server;

import org.jspecify.annotations.NullMarked;
