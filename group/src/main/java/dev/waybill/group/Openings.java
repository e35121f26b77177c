package dev.waybill.group;

import dev.waybill.engine.Definition;
import dev.waybill.store.DamageException;
import dev.waybill.store.DiskFullException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** Starts this member's copy of each structure that the directory names. */
final class Openings {
    private static final int ROOM_MILLIS = 1000;

    private final Surroundings member;
    private final Sites sites;
    private final Path folder;
    private final Refill refill;
    private final Set<String> opening = new HashSet<>();
    private final List<Runnable> waiting = new ArrayList<>();
    private final List<Structure> started = new ArrayList<>();
    private boolean closed;
    private volatile boolean metDamage;

    Openings(Surroundings member, Sites sites, Path folder, Refill refill) {
        this.refill = refill;
        this.member = member;
        this.sites = sites;
        this.folder = folder;
    }

    /** For a thread that may wait, as it does for room on a disk that is full. */
    void open(String name, List<String> founders) throws IOException {
        for (boolean said = false; ; said = true) {
            try {
                start(name, founders);
                return;
            } catch (DiskFullException e) {
                if (!said)
                    LoggerFactory.getLogger(Openings.class)
                            .warn("Waiting to open structure {}: {}", name, e.getMessage());
                if (!Threads.pause(ROOM_MILLIS)) return;
            } catch (DamageException e) {
                if (member.peers().count() < Refill.FEWEST_MEMBERS) throw e;
                metDamage = true;
                refill.found(name, e);
                return;
            }
        }
    }

    /** Whether a structure could not be opened, so that this member cannot serve until it has refilled. */
    boolean metDamage() {
        return metDamage;
    }

    private synchronized void start(String name, List<String> founders) throws IOException {
        if (closed) return;
        Structure structure = new Structure(name, founders, folder.resolve(name), member);
        started.add(structure);
        member.engineThread().execute(() -> {
            sites.add(structure);
            opening.remove(name);
            if (!opening.isEmpty()) return;
            List<Runnable> tasks = List.copyOf(waiting);
            waiting.clear();
            tasks.forEach(Runnable::run);
        });
    }

    /** On the engine's thread, as is {@link #thenRun}. */
    Directory openDefined() {
        Structure home = sites.structure(Structure.DEFAULT);
        Directory directory = home == null
                ? new Directory(List.of(), List.of())
                : Directory.of(home.engine().administration());
        for (Definition defined : directory.structures()) {
            if (sites.structure(defined.name()) != null || !opening.add(defined.name())) continue;
            member.workers().run(member.threads(), () -> open(defined.name(), Directory.foundersOf(defined)));
        }
        return directory;
    }

    /** Runs the task once every structure that is defined has started here. */
    void thenRun(Runnable task) {
        openDefined();
        if (opening.isEmpty()) task.run();
        else waiting.add(task);
    }

    /** Returns every structure that was started. No more will be. */
    synchronized List<Structure> close() {
        closed = true;
        return started;
    }
}
