package dev.waybill.admin;

import dev.waybill.protocol.Outcome;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A client that asks to connect, with what a front door has proved about it.
 *
 * @param address its IP address
 * @param identity null if it gave no password
 * @param tls null without TLS
 * @param local whether it is in this JVM, or gave the local token from this machine
 */
public record Applicant(
        String channel,
        String address,
        String application,
        @Nullable Identity identity,
        @Nullable Tls tls,
        boolean local) {
    /** A user whose password was right. */
    public record Identity(String user, Set<String> groups) {}

    /** A client's TLS session.
     *
     * @param subject like the issuer, as X500Principal's toString gives it, and blank if the client showed no certificate */
    public record Tls(String protocol, String cipher, String subject, String issuer) {}

    /** A socket, as the queue manager's channel commands need it. */
    public interface Link {
        int conversations();

        /** The queue manager at the other end, or blank for a client. */
        default String partner() {
            return "";
        }

        /** The types of channel that it may name. */
        default Set<String> channelTypes() {
            return Set.of("SVRCONN");
        }

        boolean isInUnitOfWork();

        /** Says why, and hangs up. */
        void dismiss(Outcome why);
    }

    String subject() {
        return tls == null ? "" : tls.subject;
    }
}
