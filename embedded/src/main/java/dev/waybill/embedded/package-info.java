/** A queue manager in the application's own JVM. */
@NullMarked
package dev.waybill.embedded;

import org.jspecify.annotations.NullMarked;
