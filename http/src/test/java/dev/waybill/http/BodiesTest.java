package dev.waybill.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BodiesTest {
    @Test
    void longBodiesShareALimitThatStopsNeitherAShortOneNorALoneOne() {
        Bodies bodies = new Bodies(16 << 20);
        assertThat(bodies.grow(0, 2 << 20)).isTrue();
        assertThat(bodies.grow(0, 1000)).isTrue();
        assertThat(bodies.grow(1000, 100_000)).isFalse();
        bodies.release(2 << 20);
        assertThat(bodies.grow(1000, 100_000)).isTrue();
    }
}
