package dev.waybill.joram;

import org.junit.AfterClass;
import org.junit.BeforeClass;

/** The same suite, through Qpid JMS and the AMQP port. */
public class JoramAmqpTest extends JoramTest {
    /** The suite makes its own {@link WaybillAdmin}, which can be told in no other way. */
    static boolean running;

    @BeforeClass
    public static void useQpid() {
        running = true;
    }

    @AfterClass
    public static void stopUsingQpid() {
        running = false;
    }
}
