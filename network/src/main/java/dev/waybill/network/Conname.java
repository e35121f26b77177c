package dev.waybill.network;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One address of a CONNAME. */
public record Conname(String host, int port) {
    private static final Pattern FORM = Pattern.compile("([^()\\s]+)\\s*(?:\\(\\s*(\\d{1,5})\\s*\\))?");
    private static final Pattern WITH_COLON = Pattern.compile("([^():\\s]+):(\\d{1,5})");
    private static final int DEFAULT_PORT = 1414;

    /** Takes {@code host(port)}, {@code host} or {@code host:port}, with commas between. Empty if any is none of these. */
    static List<Conname> parse(String conname) {
        List<Conname> all = new ArrayList<>();
        for (String part : conname.split(",", -1)) {
            Matcher found = WITH_COLON.matcher(part.strip());
            if (!found.matches()) found = FORM.matcher(part.strip());
            if (!found.matches()) return List.of();
            int port = found.group(2) == null ? DEFAULT_PORT : Integer.parseInt(found.group(2));
            if (port > 0xFFFF) return List.of();
            all.add(new Conname(found.group(1), port));
        }
        return List.copyOf(all);
    }

    @Override
    public String toString() {
        return host + "(" + port + ")";
    }
}
