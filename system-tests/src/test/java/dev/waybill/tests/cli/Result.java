package dev.waybill.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

/** How a command ended. */
record Result(int exit, String out, String err) {
    /** Checks that the command failed with one line, and returns that. */
    String failure() {
        assertThat(exit).as(toString()).isNotZero();
        assertThat(err).hasLineCount(1);
        return err.strip();
    }
}
