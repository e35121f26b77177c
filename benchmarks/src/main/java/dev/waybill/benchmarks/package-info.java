/** The same Jakarta Messaging scenarios on Waybill, Artemis and ActiveMQ Classic. */
@NullMarked
package dev.waybill.benchmarks;

import org.jspecify.annotations.NullMarked;
