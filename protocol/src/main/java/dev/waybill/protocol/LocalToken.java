package dev.waybill.protocol;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * The administrator's password for one run of a queue manager, in a file that only its owner can read. The file names
 * the bound address too, so that the token is not sent to someone else's listener on the same port of another address.
 */
public final class LocalToken {
    public static final String USER = "admin";

    private LocalToken() {}

    public static Path file(int port) {
        String state = System.getenv("XDG_STATE_HOME");
        Path folder = state == null || state.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".local", "state")
                : Path.of(state);
        return folder.resolve("waybill").resolve(port + ".token");
    }

    /** Writes and returns a fresh token. */
    public static String issue(InetSocketAddress bound) throws IOException {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        String token = HexFormat.of().formatHex(secret);
        Path file = file(bound.getPort());
        // A temporary file is readable by its owner alone from the moment that it exists.
        Path fresh = Files.createTempFile(Files.createDirectories(file.getParent()), "token", ".new");
        Files.write(fresh, List.of(token, bound.getAddress().getHostAddress()));
        Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        return token;
    }

    /** The token of this account's queue manager at a loopback address, if there is one. */
    public static Optional<String> read(InetSocketAddress peer) throws IOException {
        if (peer.isUnresolved() || !peer.getAddress().isLoopbackAddress()) return Optional.empty();
        List<String> lines;
        try {
            lines = Files.readString(file(peer.getPort())).lines().toList();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
        if (lines.size() < 2) return Optional.empty();
        InetAddress bound = InetAddress.getAllByName(lines.get(1))[0];
        boolean same = bound.isAnyLocalAddress() || bound.equals(peer.getAddress());
        return same ? Optional.of(lines.get(0)) : Optional.empty();
    }
}
