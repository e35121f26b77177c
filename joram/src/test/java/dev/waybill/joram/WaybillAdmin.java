package dev.waybill.joram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillInitialContextFactory;
import dev.waybill.protocol.CommandResult;
import java.util.Properties;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.apache.qpid.jms.jndi.JmsInitialContextFactory;
import org.objectweb.jtests.jms.admin.Admin;

/** Gives the suite its objects through MQSC and the client's own naming context. */
public final class WaybillAdmin implements Admin {
    private final Properties names = new Properties();

    @Override
    public String getName() {
        return "Waybill";
    }

    @Override
    public Context createContext() throws NamingException {
        names.setProperty(
                Context.INITIAL_CONTEXT_FACTORY,
                (JoramAmqpTest.running ? JmsInitialContextFactory.class : WaybillInitialContextFactory.class)
                        .getName());
        return new InitialContext(names);
    }

    @Override
    public void createConnectionFactory(String name) {
        names.setProperty("connectionFactory." + name, JoramAmqpTest.running ? JoramTest.amqpUrl() : JoramTest.url());
    }

    @Override
    public void createQueueConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createTopicConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createQueue(String name) {
        mqsc("DEFINE QLOCAL('" + name + "')");
        names.setProperty("queue." + name, name);
    }

    @Override
    public void createTopic(String name) {
        names.setProperty("topic." + name, name);
    }

    @Override
    public void deleteQueue(String name) {
        mqsc("DELETE QLOCAL('" + name + "') PURGE");
        names.remove("queue." + name);
    }

    @Override
    public void deleteTopic(String name) {
        names.remove("topic." + name);
    }

    @Override
    public void deleteConnectionFactory(String name) {
        names.remove("connectionFactory." + name);
    }

    @Override
    public void deleteQueueConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    @Override
    public void deleteTopicConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    // The suite calls these four around every test, and JoramTest keeps one queue manager for them all.

    @Override
    public void startServer() {}

    @Override
    public void stopServer() {}

    @Override
    public void start() {}

    @Override
    public void stop() {}

    private static void mqsc(String command) {
        try (QueueManager admin = QueueManager.connect(JoramTest.url())) {
            CommandResult result = admin.command(command);
            assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
        } catch (MqException e) {
            throw new AssertionError(e);
        }
    }
}
