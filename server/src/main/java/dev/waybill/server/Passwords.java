package dev.waybill.server;

import dev.waybill.engine.Agents;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Ids;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/** Checks passwords away from the engine's thread, from which it is called, and remembers the right ones for a minute. */
final class Passwords implements AutoCloseable {
    private static final long REMEMBERED_MILLIS = 60_000;
    private static final int MOST_WAITING = 32;
    private static final int DIRECTORY_THREADS = 8;

    /** With the address in it, nobody elsewhere can try guesses at the speed of a look-up. */
    private record Attempt(String address, String user, BigInteger digest, Definition authentication, String hash) {}

    private final Pool hashers =
            new Pool("waybill-password", Math.max(1, Runtime.getRuntime().availableProcessors() / 2), MOST_WAITING);
    private final Pool askers = new Pool("waybill-ldap", DIRECTORY_THREADS, DIRECTORY_THREADS * MOST_WAITING);
    private final String salt = Long.toHexString(Ids.uniqueNumber());
    private final Agents agents;
    private final Keys keys;
    private final Executor engineThread;

    /** Clients that return all at once share the one check. */
    private final Map<Attempt, List<Consumer<Proof>>> underWay = new HashMap<>();

    private Map<Attempt, Proof> remembered = new HashMap<>();

    Passwords(Agents agents, Keys keys, Executor engineThread) {
        this.agents = agents;
        this.keys = keys;
        this.engineThread = engineThread;
    }

    void check(Hello hello, String address, Definition authentication, Consumer<Proof> answer) {
        Attempt attempt =
                new Attempt(address, hello.user(), digestOf(hello.password()), authentication, hashOf(hello.user()));
        Proof known = hello.password().isEmpty() ? new Proof.Wrong("the password is empty") : remembered.get(attempt);
        if (known != null) {
            answer.accept(known);
            return;
        }
        List<Consumer<Proof>> waiting = underWay.computeIfAbsent(attempt, _ -> new ArrayList<>());
        waiting.add(answer);
        if (waiting.size() > 1) return;
        Map<Attempt, Proof> memory = remembered;
        var _ = verify(attempt, hello.password())
                .exceptionally(failure -> new Proof.Unchecked(String.valueOf(failure.getCause())))
                .thenAccept(proof -> engineThread.execute(() -> settle(attempt, proof, memory)));
    }

    void forget() {
        remembered = new HashMap<>();
    }

    @Override
    public void close() {
        hashers.abandon();
        askers.abandon();
    }

    private CompletableFuture<Proof> verify(Attempt attempt, String password) {
        try {
            if (attempt.authentication.variant().equals("IDPWLDAP")) {
                boolean mayBePlain = agents.objects.queueManager().is("PLAINPWD", "ANYWHERE");
                return CompletableFuture.supplyAsync(
                        () -> new Directory(attempt.authentication, keys, mayBePlain).check(attempt.user, password),
                        askers);
            }
            return CompletableFuture.supplyAsync(
                    () -> PasswordHash.matches(attempt.hash, password)
                            ? new Proof.Right(attempt.user, null)
                            : new Proof.Wrong(
                                    attempt.hash.isEmpty() ? "no such USER has a password" : "the password is wrong"),
                    hashers);
        } catch (RejectedExecutionException full) {
            return CompletableFuture.completedFuture(
                    new Proof.Unchecked("too many passwords are waiting to be checked"));
        }
    }

    /** The memory is the one in use when the check began, which a refresh may since have dropped. */
    private void settle(Attempt attempt, Proof found, Map<Attempt, Proof> memory) {
        Proof proof = attempt.hash.equals(hashOf(attempt.user))
                ? found
                : new Proof.Unchecked("the password has just been changed");
        if (proof instanceof Proof.Right) {
            memory.put(attempt, proof);
            agents.after(REMEMBERED_MILLIS, () -> memory.remove(attempt));
        }
        Objects.requireNonNull(underWay.remove(attempt)).forEach(answer -> answer.accept(proof));
    }

    private String hashOf(String user) {
        Definition known = agents.objects.find(ObjectType.USER, user);
        return known == null ? "" : known.get("PWHASH");
    }

    private BigInteger digestOf(String password) {
        try {
            return new BigInteger(
                    MessageDigest.getInstance("SHA-256").digest((salt + password).getBytes(StandardCharsets.UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK has no SHA-256", e);
        }
    }
}
