package dev.waybill.admin;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.network.Dialler;
import dev.waybill.protocol.Outcome;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What MQSC asks of the process around the engine. It is called, and answers, on the engine's thread. */
public interface Controls {
    /** Starts a listener or a service that is not running. */
    void start(Definition object, Consumer<Outcome> answer);

    /** Stops one that is running, or runs the STOPCMD of a SERVTYPE(COMMAND). */
    void stop(Definition object, Consumer<Outcome> answer);

    /** The listeners or the services that are running, by name, each with the values of its LSSTATUS or SVSTATUS. */
    Map<String, Map<String, Object>> running(ObjectType type);

    /** Reads keys and certificates again, and forgets the passwords and groups that it has verified. */
    void refreshSecurity(Consumer<Outcome> answer);

    /** By the keywords of DISPLAY LOGSTATUS. */
    Map<String, Object> logStatus();

    /** Where accounting's interval records are kept. */
    Intervals.Archive archive();

    /** Null if no channel may make a connection of its own. */
    @Nullable
    Dialler dialler();

    /** A longer message would not fit in the heap. */
    int maxMessageBytes();

    /** For the queue manager's log. */
    void note(String what);
}
