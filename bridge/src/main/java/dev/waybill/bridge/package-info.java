/** Moves messages between Waybill and another Jakarta Messaging provider. */
@NullMarked
package dev.waybill.bridge;

import org.jspecify.annotations.NullMarked;
