package dev.waybill.benchmarks;

import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.qpid.jms.JmsConnectionFactory;

/** The brokers that are compared: lone ones with each other, and groups of three with each other. */
enum Broker {
    WAYBILL,
    ARTEMIS,
    CLASSIC,
    /** A group of Waybill's, with the clients on its leader. */
    LEADER,
    FOLLOWER,
    RABBITMQ;

    static final int MEMBERS = 3;

    /** Those of the members for clients, then for each other, and then a spare. */
    static final int PORTS = 2 * MEMBERS + 1;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isWaybill() {
        return this == WAYBILL || this == LEADER || this == FOLLOWER;
    }

    boolean isGroup() {
        return this == LEADER || this == FOLLOWER || this == RABBITMQ;
    }

    List<ProcessBuilder> commands(Job job, List<Integer> ports) throws IOException {
        if (job.profile() == Profile.IN_PROCESS) return List.of();
        return switch (this) {
            case WAYBILL ->
                job.profile() == Profile.LINKED ? Waybill.linked(job, ports) : List.of(Waybill.command(job, ports));
            case ARTEMIS -> Artemis.commands(job, ports);
            case CLASSIC -> List.of(Classic.command(job, ports.get(0)));
            case LEADER, FOLLOWER -> Waybill.group(job, ports);
            case RABBITMQ -> RabbitMq.commands(job, ports);
        };
    }

    ConnectionFactory factory(Job job, List<Integer> ports) throws Exception {
        if (job.profile() == Profile.IN_PROCESS) return this == WAYBILL ? Waybill.embedded(job) : Artemis.embedded(job);
        if (job.profile().hasAmqp())
            return this == WAYBILL
                    ? new JmsConnectionFactory("admin", Waybill.token(ports.get(0)), "amqp://127.0.0.1:" + ports.get(1))
                    : new JmsConnectionFactory("amqp://127.0.0.1:" + ports.get(0));
        return switch (this) {
            case WAYBILL ->
                job.profile().hasTls() ? Waybill.tlsFactory(job, ports.get(0)) : Waybill.factory(ports.subList(0, 1));
            case ARTEMIS -> Artemis.factory(job, ports.get(0));
            case CLASSIC -> Classic.factory(ports.get(0));
            case LEADER -> Waybill.groupFactory(ports, Waybill.leader(ports));
            case FOLLOWER -> Waybill.groupFactory(ports, Waybill.leader(ports) + 1);
            case RABBITMQ -> RabbitMq.factory(ports.get(0));
        };
    }
}
