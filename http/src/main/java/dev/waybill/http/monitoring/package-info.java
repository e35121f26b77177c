/** Metrics for Prometheus. */
@NullMarked
package dev.waybill.http.monitoring;

import org.jspecify.annotations.NullMarked;
