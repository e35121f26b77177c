/** The HTTP port. Its handlers run on the engine's thread, and hand anything long to another. */
@NullMarked
package dev.waybill.http;

import org.jspecify.annotations.NullMarked;
