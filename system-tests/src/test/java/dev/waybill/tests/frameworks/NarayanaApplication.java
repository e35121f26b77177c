package dev.waybill.tests.frameworks;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.common.recoveryPropertyManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import dev.waybill.jms.WaybillConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import jakarta.jms.XAJMSContext;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.util.Arrays;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.h2.jdbcx.JdbcDataSource;

/**
 * Moves orders from a queue to a table and a second queue, under Narayana. Its arguments are a URL, a folder, and either
 * {@code recover} or the step of the second transaction at which to stand still and be killed.
 */
final class NarayanaApplication {
    private NarayanaApplication() {}

    static JdbcDataSource database(Path folder) {
        var database = new JdbcDataSource();
        database.setURL("jdbc:h2:" + folder.resolve("orders") + ";WRITE_DELAY=0");
        return database;
    }

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[1]);
        configure(folder.resolve("transactions").toString());
        javax.sql.XAConnection database = database(folder).getXAConnection();
        var factory = new WaybillConnectionFactory(args[0]);
        if (args[2].equals("recover")) {
            try (XAJMSContext context = factory.createXAContext()) {
                recover(context.getXAResource(), database.getXAResource());
            }
        } else {
            java.sql.Connection sql = database.getConnection();
            move(factory, sql, database.getXAResource(), "none");
            move(factory, sql, database.getXAResource(), args[2]);
        }
        database.close();
        System.exit(0);
    }

    private static void configure(String log) throws Exception {
        for (String store : Arrays.asList(null, "communicationStore", "stateStore"))
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreDir(log);
        arjPropertyManager.getCoreEnvironmentBean().setNodeIdentifier("orders");
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        jtaPropertyManager.getJTAEnvironmentBean().setXaRecoveryNodes(List.of("orders"));
        jtaPropertyManager.getJTAEnvironmentBean().setOrphanSafetyInterval(0);
        recoveryPropertyManager.getRecoveryEnvironmentBean().setRecoveryBackoffPeriod(1);
        recoveryPropertyManager.getRecoveryEnvironmentBean().setRecoveryListener(false);
    }

    private static void move(
            XAConnectionFactory factory, java.sql.Connection sql, XAResource database, String fatalStep)
            throws Exception {
        TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
        manager.begin();
        // Closed before the commit, as frameworks do.
        try (XAJMSContext context = factory.createXAContext();
                PreparedStatement insert = sql.prepareStatement("INSERT INTO orders VALUES (?)")) {
            // Narayana prepares and commits in this order.
            if (fatalStep.equals("commit")) manager.getTransaction().enlistResource(new Stall(false));
            manager.getTransaction().enlistResource(context.getXAResource());
            manager.getTransaction().enlistResource(database);
            if (fatalStep.equals("prepare")) manager.getTransaction().enlistResource(new Stall(true));
            String order = context.createConsumer(context.createQueue("IN")).receiveBodyNoWait(String.class);
            context.createProducer().send(context.createQueue("OUT"), order);
            insert.setString(1, order);
            insert.executeUpdate();
        }
        manager.commit();
    }

    private static void recover(XAResource... resources) throws Exception {
        RecoveryManager manager = RecoveryManager.manager(RecoveryManager.DIRECT_MANAGEMENT);
        XARecoveryModule.getRegisteredXARecoveryModule().addXAResourceRecoveryHelper(new XAResourceRecoveryHelper() {
            @Override
            public boolean initialise(String parameter) {
                return true;
            }

            @Override
            public XAResource[] getXAResources() {
                return resources;
            }
        });
        for (int scans = 0; scans < 5 && resources[0].recover(XAResource.TMSTARTRSCAN).length > 0; scans++)
            manager.scan();
    }
}
