package dev.waybill.group;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Host;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.Verdict;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.store.DamageException;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A queue manager's place in a queue sharing group. The engine's thread drives it, along with the member's own engine. */
public final class Member implements Closeable {
    private static final int CHORES_MILLIS = 100;
    private static final long ASK_MILLIS = 1000;

    private final GroupOptions options;
    private final Path folder;
    private final DiskFolder files;
    private final Workers workers;
    private final Host host;

    /** As {@link Agents} counts them, for the threads that answer other members. */
    private volatile long puts;

    private volatile long gets;
    private final Runnable readClock;
    private final Threads threads = new Threads();
    private final Context context = new Context();
    private final Peers peers;
    private final MemberPort port;
    private final Roster roster;
    private final Owners owners = new Owners(context);
    private final Sites sites;
    private final Steward steward;
    private final Openings openings;
    private final Refill refill;
    private volatile Identity identity;
    private volatile boolean ready;
    private volatile boolean leaving;
    private boolean removed;
    private boolean refilling;
    private long nowNanos;

    /**
     * Checks the options and binds the port.
     *
     * @param folder the group's part of the data folder
     * @param readClock tells every engine the time
     */
    public Member(GroupOptions options, Path folder, Engine own, Workers workers, Host host, Runnable readClock)
            throws IOException {
        String name = own.administration().queueManager().name();
        var address = options.members().get(name);
        if (address == null) throw new GroupException("--members does not list this queue manager, " + name);
        SSLContext key = GroupKey.load(options.keyFile(), options.name());
        this.options = options;
        this.folder = folder.toAbsolutePath();
        this.workers = workers;
        this.host = host;
        this.readClock = readClock;
        files = new DiskFolder(folder);
        identity = Identity.of(files, options.name(), name);
        peers = new Peers(key, options.members());
        roster = new Roster(name, this::status, peers, threads);
        sites = new Sites(own, owners, this::afterOpeningStructures);
        steward = new Steward(context, options, sites, owners, roster);
        refill = new Refill(context, roster, () -> refilling = true);
        openings = new Openings(context, sites, this.folder, refill);
        port = new MemberPort(name, address, key);
    }

    /** Starts looking for the others. */
    public void start() {
        port.open(threads, new Service());
        workers.run(threads, this::live);
    }

    /** Whether every structure has an owner, and this member has its definitions. */
    public boolean isReady() {
        return ready;
    }

    /** Whether DELETE MEMBER has taken its place away, so that it can only stop. */
    public boolean isRemoved() {
        return removed;
    }

    /** Whether its copy is damaged and the group can do without it. It is then to stop, and start again emptied. */
    public boolean mustRefill() {
        return refilling;
    }

    /** Tells this group from any other, once it is ready. */
    public long groupIdentity() {
        return identity.idOf("").getMostSignificantBits();
    }

    /** Call this once, when it is ready. */
    public Agents agents(Administration objects) {
        return new Agents(
                sites.own.engine(),
                objects,
                (id, epoch, answers) -> new Router(sites, id, epoch, answers),
                () -> sites.home().engine());
    }

    public Administration administration() {
        return new GroupAdministration(options, sites, owners, roster, openings::thenRun);
    }

    /** For the member's own engine. */
    public void inDoubt(Standing branch, String decider) {
        settleWhenKnown(sites.own, branch, decider);
    }

    public void setTime(long wallMillis, long elapsedNanos, long nowNanos) {
        this.nowNanos = nowNanos;
        for (Structure structure : sites.structures()) structure.engine().setTime(wallMillis, elapsedNanos);
    }

    /** Applies what the group has committed. */
    public void applyCommitted() {
        sites.structures().forEach(Structure::applyCommitted);
    }

    /** Sends what has gathered for the group. */
    public void runDue() {
        Agents serving = host.agents();
        if (serving != null) {
            puts = serving.puts;
            gets = serving.gets;
        }
        sites.structures().forEach(Structure::runDue);
        for (Structure structure : sites.structures()) structure.ownership.flush();
    }

    public long nanosUntilDue() {
        long nanos = Long.MAX_VALUE;
        for (Structure structure : sites.structures()) nanos = Math.min(nanos, structure.nanosUntilDue());
        return nanos;
    }

    public boolean isCongested() {
        for (Structure structure : sites.structures()) {
            if (structure.isCongested()) return true;
        }
        return false;
    }

    /** Hands over each structure that it leads and another could, and says whether that is done. */
    public boolean handOver() {
        leaving = true;
        boolean done = true;
        for (Structure structure : sites.structures()) {
            handOver(structure);
            // Its vote may be the one that the successor needs.
            done &= structure.ownership.isServed()
                    || structure.raft.voters().stream().noneMatch(identity.seat()::equals);
        }
        return done;
    }

    private void handOver(Structure structure) {
        if (structure.ownership.isServingHere())
            steward.successorFor(structure).ifPresent(successor -> structure.ownership.handOverTo(successor.seat()));
    }

    /** Leaves the group. Call {@link #closeFiles} once the store's workers have stopped too. */
    @Override
    public void close() throws IOException {
        peers.close();
        port.close();
        threads.close();
        for (Structure structure : openings.close()) {
            structure.ownership.close();
            structure.stopReplicating();
        }
    }

    public void closeFiles() throws IOException {
        for (Structure structure : sites.structures()) structure.closeFiles();
    }

    /** The member's own thread for all that must wait: it joins, and then does the chores for as long as it runs. */
    private void live() throws IOException {
        try {
            roster.update();
            identity = Formation.join(identity, files, peers.names(), roster);
            openings.open(Structure.DEFAULT, identity.founders());
            while (Threads.pause(CHORES_MILLIS)) {
                Directory directory = context.directory();
                if (directory.isComplete()) peers.setAddresses(directory.addresses(options.members()));
                roster.update();
                if (!ready && !openings.metDamage()) checkReady(directory);
                for (Structure structure : sites.structures()) {
                    if (structure.raft.isAlive()) continue;
                    if (context.directory().seats().contains(identity.seat()))
                        throw new IOException("Ratis has closed structure " + structure.name);
                    LoggerFactory.getLogger(Member.class)
                            .warn("This queue manager has been removed from {}, and is stopping", options.name());
                    workers.engine().execute(() -> removed = true);
                    return;
                }
                steward.doChores(directory, refill.health() != Refill.Health.SOUND);
            }
        } catch (IOException | RuntimeException e) {
            if (!Thread.currentThread().isInterrupted()) throw e;
        }
    }

    private void checkReady(Directory directory) throws IOException {
        Formation.checkWelcome(identity, peers.names(), roster);
        String awaited = awaited(directory);
        if (awaited != null) {
            steward.explainWait(awaited);
            return;
        }
        ready = true;
        threads.execute(new Sweeper(context, sites, owners)::run);
    }

    /** The first thing that keeps this member from serving, if any does. */
    private @Nullable String awaited(Directory directory) {
        for (Structure structure : sites.structures()) {
            String seat = structure.raft.leader();
            if (seat == null) return "a leader of structure " + structure.name;
            String leader = Identity.nameOf(seat) + ", which leads structure " + structure.name + ",";
            Long index = owners.ownersIndex(structure);
            if (index == null) return leader + " to answer";
            long applied = structure.appliedIndex();
            if (index - applied > (directory.isComplete() ? Steward.NEAR_ENTRIES : 0))
                return leader + " to send its log: " + (applied + 1) + " of " + (index + 1)
                        + " entries are applied here";
            if (!context.onEngineThread(structure.ownership::isServed)) return leader + " to take this member's calls";
        }
        if (!directory.isComplete()) return "the leader to define the group's members";
        return sites.structures().size() < directory.structures().size() ? "its copy of each structure to open" : null;
    }

    private void afterOpeningStructures(Runnable task) {
        openings.thenRun(task);
    }

    private Roster.Status status() {
        List<Roster.Share> shares = sites.structures().stream()
                .map(structure -> new Roster.Share(
                        structure.name,
                        structure.raft.isLeader(),
                        structure.raft.voters().contains(identity.seat()),
                        structure.hasRoomHere(),
                        structure.raft.settledVoters(),
                        structure.appliedIndex(),
                        structure.gets.get()))
                .toList();

        return new Roster.Status(
                identity.seat(),
                identity.founders(),
                ready && !leaving,
                steward.hasSlowDisk(),
                refill.health(),
                puts,
                gets,
                shares);
    }

    /** Keeps asking for as long as the engine that holds the branch is the site's owner. */
    private void settleWhenKnown(Site site, Standing branch, String decider) {
        Engine holder = site.engine();
        Consumer<Verdict> settle = verdict -> {
            if (site.engine() != holder) return;
            if (verdict != Verdict.NOT_YET) holder.settle(branch, verdict == Verdict.COMMIT);
            else if (holder.awaits(branch)) settleWhenKnown(site, branch, decider);
        };
        threads.execute(() -> {
            Structure structure = sites.structure(decider);
            Decoder reply = structure == null ? null : owners.askAndWait(structure, Desk.inquire(branch), ASK_MILLIS);
            Verdict verdict = reply == null ? Verdict.NOT_YET : Verdict.valueOf(reply.getString());
            if (verdict != Verdict.NOT_YET || Threads.pause(reply == null ? CHORES_MILLIS : ASK_MILLIS))
                workers.engine().execute(() -> settle.accept(verdict));
        });
    }

    private final class Service implements MemberPort.Service {
        @Override
        public CompletableFuture<byte[]> answer(Request kind, String name, Decoder request) throws IOException {
            if (kind == Request.RAFT) return RaftTransport.answer(structure(name).raft, request);
            Encoder answer = switch (kind) {
                case STATUS -> status().writeTo(new Encoder(256));
                case BRANCHES -> context.onEngineThread(() -> Desk.putBranches(sites.own.engine(), new Encoder(64)));
                case EXAMINE -> examine(structure(name));
                default -> owners.answer(structure(name), request.getBytes());
            };
            return CompletableFuture.completedFuture(answer.toArray());
        }

        @Override
        public void forward(String name, Line line) throws IOException {
            Structure structure = structure(name);
            var pipe = context.onEngineThread(() -> Optional.ofNullable(structure.ownership.receive(line)));
            if (pipe.isPresent()) pipe.get().greetAndRun(threads);
        }

        private Encoder examine(Structure structure) throws IOException {
            try {
                structure.snapshots.examine();
                return new Encoder(0);
            } catch (DamageException e) {
                refill.found(structure.name, e);
                throw new IOException(e.finding(), e);
            }
        }

        private Structure structure(String name) throws IOException {
            Structure structure = sites.structure(name);
            if (structure == null) throw new IOException("structure " + name + " has not started here");
            return structure;
        }
    }

    private final class Context implements Surroundings {
        @Override
        public Identity identity() {
            return identity;
        }

        @Override
        public Peers peers() {
            return peers;
        }

        @Override
        public Executor threads() {
            return threads;
        }

        @Override
        public Workers workers() {
            return workers;
        }

        @Override
        public long nowNanos() {
            return nowNanos;
        }

        @Override
        public void readClock() {
            readClock.run();
        }

        /** Also the member's regular tick on the engine's thread. */
        @Override
        public Directory directory() {
            return onEngineThread(() -> {
                for (Structure structure : sites.structures()) structure.ownership.changed();
                return openings.openDefined();
            });
        }

        /** The hand-over interrupts the get that met the damage, and its client asks the next leader. */
        @Override
        public void damaged(Structure structure, DamageException damage) {
            refill.found(structure.name, damage);
            handOver(structure);
        }

        @Override
        public boolean isShortOfMemory() {
            return host.isShortOfMemory();
        }

        @Override
        public Host hostFor(Site site) {
            return new Host() {
                @Override
                public void forget(String queue) {
                    host.forget(queue);
                }

                @Override
                public void inDoubt(Standing branch, String decider) {
                    settleWhenKnown(site, branch, decider);
                }

                @Override
                public @Nullable Agents agents() {
                    return host.agents();
                }
            };
        }

        @Override
        public <T> T onEngineThread(Supplier<T> task) {
            try {
                return CompletableFuture.supplyAsync(task, workers.engine()).get();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } catch (ExecutionException e) {
                throw new IllegalStateException(e.getCause());
            }
        }
    }
}
