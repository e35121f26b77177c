package dev.waybill.group;

import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * Which queue sharing group to join.
 *
 * @param members where each member listens for the others, this one included
 * @param keyFile holds the secret that the members share
 */
public record GroupOptions(String name, Map<String, InetSocketAddress> members, Path keyFile) {
    /** Reads {@code QM1=host:port,QM2=host:port}, or throws an IllegalArgumentException that names the mistake. */
    public static Map<String, InetSocketAddress> parseMembers(String list) {
        Map<String, InetSocketAddress> members = new TreeMap<>();
        for (String item : list.split(",", -1)) {
            String[] pair = item.strip().split("=", 2);
            if (pair.length < 2) throw new IllegalArgumentException("'" + item + "' is not NAME=host:port");
            Outcome valid = Names.check(pair[0]);
            if (valid.failed()) throw new IllegalArgumentException(valid.detail());
            InetSocketAddress address = parseAddress(pair[1]);
            if (members.containsValue(address)) throw new IllegalArgumentException(pair[1] + " is given twice");
            if (members.put(pair[0], address) != null) throw new IllegalArgumentException(pair[0] + " is given twice");
        }
        return members;
    }

    /** Takes {@code host:port}, or MQ's {@code host(port)}. */
    static InetSocketAddress parseAddress(String text) {
        try {
            URI uri = URI.create("member://" + text.strip().replaceFirst("\\((\\d+)\\)$", ":$1"));
            if (uri.getHost() != null && uri.getPort() > 0)
                return InetSocketAddress.createUnresolved(uri.getHost(), uri.getPort());
        } catch (IllegalArgumentException e) {
            // Reported below, in the user's terms.
        }
        throw new IllegalArgumentException("'" + text + "' is not host:port");
    }

    static String show(InetSocketAddress address) {
        return address.getHostString() + ":" + address.getPort();
    }
}
