package dev.waybill.benchmarks;

import java.time.Duration;

/** How long a scenario runs before it is measured, and for how long it is. */
record Timing(Duration warmUp, Duration measured) {
    static Timing ofSeconds(double warmUp, double measured) {
        return new Timing(Duration.ofMillis((long) (warmUp * 1000)), Duration.ofMillis((long) (measured * 1000)));
    }
}
