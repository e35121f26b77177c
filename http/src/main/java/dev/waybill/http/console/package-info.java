/** The web console. Its pages are resources of this package. */
@NullMarked
package dev.waybill.http.console;

import org.jspecify.annotations.NullMarked;
