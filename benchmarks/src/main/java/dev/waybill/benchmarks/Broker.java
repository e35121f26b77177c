package dev.waybill.benchmarks;

import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.util.Locale;

/** The brokers that are compared. */
enum Broker {
    WAYBILL,
    ARTEMIS,
    CLASSIC;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    ProcessBuilder command(Job job, int port) throws IOException {
        return switch (this) {
            case WAYBILL -> Waybill.command(job, port);
            case ARTEMIS -> Artemis.command(job, port);
            case CLASSIC -> Classic.command(job, port);
        };
    }

    ConnectionFactory factory(Profile profile, int port) throws ReflectiveOperationException {
        return switch (this) {
            case WAYBILL -> Waybill.factory(port);
            case ARTEMIS -> Artemis.factory(profile, port);
            case CLASSIC -> Classic.factory(port);
        };
    }
}
