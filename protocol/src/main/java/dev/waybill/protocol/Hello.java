package dev.waybill.protocol;

/** A client's first frame. */
public record Hello(String user, String password, String application, String channel, int heartbeatMillis) {
    public static final String DEFAULT_CHANNEL = "SYSTEM.DEF.SVRCONN";

    private static final int MAX_APPLICATION_LENGTH = 28;

    /** A long name keeps its end, where a class's own name is. */
    public Hello {
        application = application.substring(Math.max(0, application.length() - MAX_APPLICATION_LENGTH));
    }

    @Override
    public String toString() {
        return user + " (" + application + ")";
    }
}
