/** What clients and queue managers share: messages, verbs, reasons and their encoding. */
@NullMarked
package dev.waybill.protocol;

import org.jspecify.annotations.NullMarked;
