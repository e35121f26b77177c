/** AMQP 1.0, translated to the engine's verbs on the engine's thread. */
@NullMarked
package dev.waybill.amqp;

import org.jspecify.annotations.NullMarked;
