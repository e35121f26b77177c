package dev.waybill.protocol;

/** A client's first frame. */
public record Hello(String user, String password, String application, int heartbeatMillis) {
    @Override
    public String toString() {
        return user + " (" + application + ")";
    }
}
