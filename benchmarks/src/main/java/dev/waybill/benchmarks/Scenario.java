package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The scenarios, in the report's order, each with the ratio that Waybill must reach. */
// Workloads are records of immutable values.
@SuppressWarnings("ImmutableEnumChecker")
enum Scenario {
    RR_PERSIST_1(Profile.ONE_CLIENT, 2, new RequestReply(1, false)),
    RR_PERSIST_32(Profile.CONCURRENT, 2.5, new RequestReply(32, false)),
    RR_CORREL_32(Profile.CONCURRENT, 4, new RequestReply(32, true)),
    TLS_RR_PERSIST_1(Profile.ONE_CLIENT_TLS, 2, new RequestReply(1, false)),
    TLS_RR_PERSIST_32(Profile.CONCURRENT_TLS, 2, new RequestReply(32, false)),
    PUT_PERSIST_1(Profile.ONE_CLIENT, 2, new Flow(1, 1, 1024, DeliveryMode.PERSISTENT)),
    PUT_PERSIST_32(Profile.CONCURRENT, 2.2, new Flow(32, 4, 1024, DeliveryMode.PERSISTENT)),
    REST_PUT_32(Profile.CONCURRENT, 0.5, new RestPuts(32, 4)),
    STREAM_PERSIST(Profile.STREAM, 3, new Batches(4, 100)),
    STREAM_NONPERSIST(Profile.STREAM, 3, new Flow(2, 2, 256, DeliveryMode.NON_PERSISTENT)),
    SELECT_1K(Profile.ONE_CLIENT, 5, new Selection(1_000, false)),
    SELECT_100K(Profile.ONE_CLIENT, 1_000, new Selection(100_000, false)),
    WAITERS_1000(Profile.CONCURRENT, 5, new Waiters(1_000, true)),
    OPEN_CLOSE(Profile.ONE_CLIENT, 10, new OpenClose(0)),
    CONNECT(Profile.ONE_CLIENT, 2, new Connect()),
    FANOUT_100(Profile.SERVICES, 2, new FanOut(100)),
    SUBSCRIPTIONS_10K(Profile.SERVICES, 2, new SelectiveSubscriptions(10_000)),
    XA_COMMIT(Profile.SERVICES, 2, new TwoPhase(8)),
    LARGE_1M(Profile.SERVICES, 2, new Flow(2, 2, 1 << 20, DeliveryMode.PERSISTENT)),
    AMQP_PUT_32(Profile.AMQP, 1, new BrokerCost(new Flow(32, 4, 1024, DeliveryMode.PERSISTENT))),
    AMQP_STREAM(Profile.AMQP, 1, new BrokerCost(new Flow(2, 2, 256, DeliveryMode.NON_PERSISTENT))),
    CHANNEL_PERSIST(Profile.LINKED, 2, new Forwarding(new Batches(1, 100))),
    // Last of its profile, since it leaves the broker cold.
    BACKLOG(Profile.STREAM, 2, new Backlog(1_000_000)),
    SELECT_1M(Profile.ONE_CLIENT, 0.5, new Selection(1_000_000, false)),
    SELECT_OLD_1K(Profile.ONE_CLIENT, 0, new Selection(1_000, true)),
    SELECT_OLD_1M(Profile.ONE_CLIENT, 0.5, new Selection(1_000_000, true)),
    SURVEY_100B_1(Profile.SURVEY, 1, Flow.persistent(1, 1, 100)),
    SURVEY_100B_10(Profile.SURVEY, 1, Flow.persistent(10, 10, 100)),
    SURVEY_100B_500(Profile.SURVEY, 1, Flow.persistent(500, 500, 100)),
    SURVEY_20K_1(Profile.SURVEY, 1, Flow.persistent(1, 1, 20_000)),
    SURVEY_20K_10(Profile.SURVEY, 1, Flow.persistent(10, 10, 20_000)),
    SURVEY_5M(Profile.SURVEY, 1, Flow.persistent(1, 1, 5_000_000)),
    SURVEY_NONPERSIST_100B(Profile.SURVEY, 1, new Flow(10, 10, 100, DeliveryMode.NON_PERSISTENT)),
    SURVEY_NONPERSIST_20K(Profile.SURVEY, 1, new Flow(1, 1, 20_000, DeliveryMode.NON_PERSISTENT)),
    SURVEY_NONPERSIST_AUTO(Profile.SURVEY, 1, new Flow(1, 1, 100, DeliveryMode.NON_PERSISTENT, Taking.AUTO)),
    SURVEY_LISTENERS(Profile.SURVEY, 1, new Flow(10, 10, 100, DeliveryMode.NON_PERSISTENT, Taking.LISTENER)),
    SURVEY_AUTO(Profile.SURVEY, 1, new Flow(10, 10, 100, DeliveryMode.PERSISTENT, Taking.AUTO)),
    SURVEY_CLIENT(Profile.SURVEY, 1, new Flow(10, 10, 100, DeliveryMode.PERSISTENT, Taking.CLIENT)),
    SURVEY_QUEUES_5000(Profile.SURVEY, 1, new Spread(5_000)),
    SURVEY_RANGE(Profile.SURVEY, 1, new Selection(10_000, false, Form.RANGE)),
    SURVEY_LIKE(Profile.SURVEY, 1, new Selection(10_000, false, Form.LIKE)),
    SURVEY_OR(Profile.SURVEY, 1, new Selection(10_000, false, Form.OR)),
    SURVEY_BROWSE(Profile.SURVEY, 1, new Browsing(10_000)),
    SURVEY_MQI(Profile.SURVEY, 0.5, new MqiFlow(10, 100)),
    SURVEY_TLS_100B(Profile.SURVEY_TLS, 1, Flow.persistent(10, 10, 100)),
    SURVEY_TLS_20K(Profile.SURVEY_TLS, 1, Flow.persistent(10, 10, 20_000)),
    SURVEY_TLS_5M(Profile.SURVEY_TLS, 1, Flow.persistent(1, 1, 5_000_000)),
    SURVEY_TLS_CONNECT(Profile.SURVEY_TLS, 1, new Connect()),
    SURVEY_AMQP_100B(Profile.SURVEY_AMQP, 1, Flow.persistent(1, 1, 100)),
    SURVEY_AMQP_20K(Profile.SURVEY_AMQP, 1, Flow.persistent(10, 10, 20_000)),
    SURVEY_AMQP_5M(Profile.SURVEY_AMQP, 1, Flow.persistent(1, 1, 5_000_000)),
    SURVEY_AMQP_RR(Profile.SURVEY_AMQP, 1, new RequestReply(10, false)),
    SURVEY_EMBEDDED_100B(Profile.IN_PROCESS, 1, new Flow(1, 1, 100, DeliveryMode.NON_PERSISTENT)),
    SURVEY_EMBEDDED_20K(Profile.IN_PROCESS, 1, Flow.persistent(10, 10, 20_000)),
    SURVEY_SLOW_RR_1(Profile.SLOW_DISK_ONE_CLIENT, 1, new RequestReply(1, false)),
    SURVEY_SLOW_PUT_1(Profile.SLOW_DISK_ONE_CLIENT, 1, Flow.persistent(1, 1, 1024)),
    SURVEY_SLOW_RR_10(Profile.SLOW_DISK, 1, new RequestReply(10, false)),
    SURVEY_SLOW_PUT_10(Profile.SLOW_DISK, 1, Flow.persistent(10, 10, 1024)),
    SURVEY_SLOW_AUTO(Profile.SLOW_DISK, 1, new Flow(10, 10, 1024, DeliveryMode.PERSISTENT, Taking.AUTO)),
    LATENCY(Profile.LATENCY, 2, new Latency(Flow.persistent(32, 4, 1024))),
    PAUSE(Profile.PAUSE, 0, new Pause()),
    TOOLS(Profile.TOOLS, 0, new Tools()),
    IDLE(Profile.IDLE, 0, new Footprint()),
    OPEN_PRIVATE(Profile.SHARING, 0, new OpenClose(Broker.MEMBERS)),
    OPEN_SHARED(Profile.SHARING, 0, new OpenClose(Broker.MEMBERS)),
    SHARED_SELECT_1(Profile.SHARING, 0, new Selection(1, false)),
    SHARED_SELECT_100K(Profile.SHARING, 0, new Selection(100_000, false)),
    SLOW_SHARE(Profile.SHARING, 0, new Skew()),
    STALL_KILL(Profile.FAILOVER, 0, new Failover(Failover.ROWS + "kill", false)),
    STALL_STOP(Profile.FAILOVER, 0, new Failover(Failover.ROWS + "stop", true)),
    ACCOUNTING_COST(Profile.ACCOUNTING, 0, new AccountingCost()),
    SCALE_UNCOMMITTED(Profile.SCALE, 0, new Uncommitted(400_000)),
    SCALE_DEEP(Profile.SCALE, 0, new DeepQueue(10_000_000)),
    SCALE_QUEUES(Profile.SCALE, 0, new ManyQueues(10_000)),
    ARTICLE_WAITERS_0(Profile.ARTICLES, 0, new IdleWaiters(0)),
    ARTICLE_WAITERS_100(Profile.ARTICLES, 0, new IdleWaiters(100)),
    ARTICLE_SELECT_1(Profile.ARTICLES, 0, new LastByProperty(1, false)),
    ARTICLE_SELECT_1001(Profile.ARTICLES, 0, new LastByProperty(1001, false)),
    ARTICLE_OFFLOADED_1(Profile.ARTICLES, 0, new LastByProperty(1, true)),
    ARTICLE_OFFLOADED_1001(Profile.ARTICLES, 0, new LastByProperty(1001, true)),
    ARTICLE_OPEN_1(Profile.ARTICLES, 0, new OpenClose(1)),
    ARTICLE_OPEN_2(Profile.ARTICLES, 0, new OpenClose(2)),
    ARTICLE_OPEN_3(Profile.ARTICLES, 0, new OpenClose(3)),
    ARTICLE_SKEW(Profile.ARTICLES, 0, new Skew()),
    ARTICLE_PUTS(Profile.ARTICLES, 0, new LonePuts()),
    ARTICLE_PUTS_AND_GETS(Profile.ARTICLES, 0, new Flow(1, 1, 1024, DeliveryMode.PERSISTENT)),
    ARTICLE_SHARECNV_1(Profile.ARTICLES, 0, new SharedSockets(1)),
    ARTICLE_SHARECNV_10(Profile.ARTICLES, 0, new SharedSockets(10));

    final Profile profile;
    /** Zero for a scenario that is only a baseline. */
    private final double target;

    final Workload workload;

    Scenario(Profile profile, double target, Workload workload) {
        this.profile = profile;
        this.target = target;
        this.workload = workload;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    List<String> rows() {
        return switch (workload) {
            case BrokerCost _ -> List.of(label(), label() + BrokerCost.ROW);
            case Backlog _ -> List.of(Backlog.FILL, Backlog.RESTART, Backlog.DRAIN);
            case Latency _ -> Latency.ROWS;
            case Pause _ -> Pause.ROWS;
            case Tools _ -> Tools.ROWS;
            case Footprint _ -> Footprint.ROWS;
            case DeepQueue _ -> DeepQueue.ROWS;
            case Uncommitted _, ManyQueues _ -> List.of(label() + Figure.RESTART);
            default -> List.of(label());
        };
    }

    /** For a scenario that only Waybill runs, the one with which it is compared in place of the peers. */
    Optional<Scenario> baseline() {
        return switch (this) {
            case OPEN_SHARED -> Optional.of(OPEN_PRIVATE);
            case SHARED_SELECT_100K -> Optional.of(SHARED_SELECT_1);
            case REST_PUT_32 -> Optional.of(PUT_PERSIST_32);
            case SURVEY_MQI -> Optional.of(SURVEY_CLIENT);
            case SELECT_1M -> Optional.of(SELECT_1K);
            case SELECT_OLD_1M -> Optional.of(SELECT_OLD_1K);
            default -> Optional.empty();
        };
    }

    boolean runsOn(Broker broker) {
        if (profile == Profile.ARTICLES && (workload instanceof OpenClose || workload instanceof Skew))
            return broker == Broker.LEADER;
        if (profile == Profile.ARTICLES && (workload instanceof LastByProperty || workload instanceof IdleWaiters))
            return broker == Broker.LEADER || broker == Broker.WAYBILL;
        if (profile.hasTls() || profile.hasAmqp() || profile == Profile.LINKED || profile == Profile.IN_PROCESS)
            return broker == Broker.WAYBILL || broker == Broker.ARTEMIS;
        if (profile == Profile.FAILOVER || profile == Profile.SHARING) return broker.isGroup() && broker.isWaybill();
        return broker == Broker.WAYBILL || (targetOf(broker) > 0 && baseline().isEmpty());
    }

    /** Of one of its rows. */
    double targetOf(Broker broker, String row) {
        if (workload instanceof Latency) return row.equals(Latency.RIVAL) ? target : 0;
        return row.endsWith(BrokerCost.ROW) ? BrokerCost.TARGET : targetOf(broker);
    }

    /** Zero where there is none. */
    private double targetOf(Broker broker) {
        if (!broker.isGroup()) return target;
        return switch (this) {
            case OPEN_SHARED -> 1 / 1.2;
            case SHARED_SELECT_100K -> 0.5;
            case RR_PERSIST_1 -> 1.5;
            case SURVEY_100B_1, SURVEY_100B_10, SURVEY_20K_10, SURVEY_5M -> 1;
            case PUT_PERSIST_32 -> 3;
            case RR_PERSIST_32, STREAM_PERSIST -> 4;
            default -> 0;
        };
    }

    String queueName(int index) {
        return name().replace('_', '.') + ".Q" + index;
    }

    List<String> queueNames() {
        return IntStream.range(0, workload.queues()).mapToObj(this::queueName).toList();
    }
}
