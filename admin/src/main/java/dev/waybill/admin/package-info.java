/** MQSC: scripts, commands and their output. */
@NullMarked
package dev.waybill.admin;

import org.jspecify.annotations.NullMarked;
