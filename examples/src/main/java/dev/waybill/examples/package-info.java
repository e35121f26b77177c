/** Short programs, each of which starts its own queue manager. */
@NullMarked
package dev.waybill.examples;

import org.jspecify.annotations.NullMarked;
