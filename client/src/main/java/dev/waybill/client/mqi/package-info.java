/** The MQI under its own names: its verbs, structures and options, as a layer over the client. */
@NullMarked
package dev.waybill.client.mqi;

import org.jspecify.annotations.NullMarked;
