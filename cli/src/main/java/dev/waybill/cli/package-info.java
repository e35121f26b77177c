/** The waybill command. */
@NullMarked
package dev.waybill.cli;

import org.jspecify.annotations.NullMarked;
