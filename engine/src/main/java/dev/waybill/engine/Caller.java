package dev.waybill.engine;

import dev.waybill.protocol.LocalToken;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Who is at the other end of a connection. Each connection has its own, which all its conversations share.
 *
 * @param user whose authority it has
 * @param channel blank for a part of the queue manager
 */
public record Caller(String user, Set<String> groups, String application, String channel, String address) {
    /** Its members, and a user of this name, are administrators, as is {@link LocalToken#USER}. */
    public static final String ADMINISTRATORS = "mqm";

    public static Caller system(String part) {
        return new Caller(LocalToken.USER, Set.of(), "waybill " + part, "", "");
    }

    public boolean isAdministrator() {
        return user.equals(LocalToken.USER) || user.equals(ADMINISTRATORS) || groups.contains(ADMINISTRATORS);
    }

    /** For an audit record or an event. */
    public Map<String, String> details() {
        return new LinkedHashMap<>(
                new TreeMap<>(Map.of("USERID", user, "APPLTAG", application, "CHANNEL", channel, "CONNAME", address)));
    }
}
