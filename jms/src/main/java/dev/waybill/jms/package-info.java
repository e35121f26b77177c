/** The Jakarta Messaging provider, a layer over the MQI-style client. */
@NullMarked
package dev.waybill.jms;

import org.jspecify.annotations.NullMarked;
