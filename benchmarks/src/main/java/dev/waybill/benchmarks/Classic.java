package dev.waybill.benchmarks;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQXAConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** ActiveMQ Classic, tuned. The main method is its broker process. */
public final class Classic {
    /** Classic's selectors see only this many messages, and stall on a deeper queue. */
    private static final int SELECTION_PAGE_SIZE = 200_000;

    private Classic() {}

    static ProcessBuilder command(Job job, int port) {
        return Jvm.command(
                Classic.class,
                List.of("-Dorg.apache.activemq.kahaDB.files.skipMetadataUpdate=true"),
                List.of(job.data().toString(), String.valueOf(port)));
    }

    static ConnectionFactory factory(int port) {
        return tuned(new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port));
    }

    static XAConnectionFactory xaFactory(int port) {
        return tuned(new ActiveMQXAConnectionFactory("tcp://127.0.0.1:" + port));
    }

    private static <T extends ActiveMQConnectionFactory> T tuned(T factory) {
        factory.setAlwaysSessionAsync(false);
        factory.setWatchTopicAdvisories(false);
        return factory;
    }

    public static void main(String[] arguments) throws Exception {
        Path data = Path.of(arguments[0]);
        KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
        store.setDirectory(data.resolve("kahadb").toFile());
        store.setPreallocationStrategy("zeros");
        // Left on, this can acknowledge a send that was never written.
        store.setConcurrentStoreAndDispatchQueues(false);

        PolicyMap policies = new PolicyMap();
        policies.setDefaultEntry(policy());
        for (Scenario scenario : Scenario.values()) {
            if (!(scenario.workload instanceof Selection
                    || scenario.workload instanceof Waiters
                    || scenario.workload instanceof Browsing)) continue;
            PolicyEntry policy = policy();
            policy.setMaxPageSize(SELECTION_PAGE_SIZE);
            policy.setMaxBrowsePageSize(SELECTION_PAGE_SIZE);
            policies.put(new ActiveMQQueue(scenario.queueName(0)), policy);
        }

        BrokerService broker = new BrokerService();
        broker.setDataDirectoryFile(data.toFile());
        broker.setPersistenceAdapter(store);
        broker.setDestinationPolicy(policies);
        broker.setAdvisorySupport(false);
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.addConnector("tcp://127.0.0.1:" + arguments[1]);
        broker.start();
        System.out.println("Classic" + BrokerProcess.READY);
        broker.waitUntilStopped();
    }

    private static PolicyEntry policy() {
        PolicyEntry policy = new PolicyEntry();
        policy.setOptimizedDispatch(true);
        return policy;
    }
}
