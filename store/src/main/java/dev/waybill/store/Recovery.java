package dev.waybill.store;

import dev.waybill.engine.Engine;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** The first part of a start: gives the engine the last checkpoint. */
final class Recovery {
    private Recovery() {}

    /** Writes {@code first} if the folder is new. That comes before any log, so a log without one means damage. */
    static Checkpoint lastCheckpoint(Folder folder, boolean hasLog, Supplier<Checkpoint> first) throws IOException {
        if (!Checkpoint.existsIn(folder)) {
            if (hasLog || !FileKind.BODIES.numbersIn(folder).isEmpty()) {
                throw new DamageException(folder.pathOf(FileKind.CHECKPOINT.stem), 0, "the file is missing");
            }
            first.get().write(folder);
        }
        Checkpoint last = Checkpoint.read(folder);
        // A killed process may have renamed files that are not yet durable under their new names.
        folder.sync();
        return last;
    }

    /** Returns the highest number that a body file has had. */
    static long restore(Checkpoint checkpoint, Shelf shelf, Engine engine) throws IOException {
        Folder folder = shelf.queues();
        checkpoint.records().forEach(engine::apply);
        Set<Long> unlisted = new HashSet<>(FileKind.BODIES.numbersIn(folder));
        long highest = unlisted.stream().max(Long::compare).orElse(0L);
        for (Checkpoint.Listed listed : checkpoint.files()) {
            String name = FileKind.BODIES.nameOf(listed.number());
            if (!unlisted.remove(listed.number()))
                throw new DamageException(folder.pathOf(name), 0, "the file is missing");
            Folder.File file = folder.open(name);
            BodyIndex index = BodyIndex.read(FileKind.BODIES, file, folder.pathOf(name));
            shelf.bodies()
                    .persistent
                    .insert(new BodyFile(folder, FileKind.BODIES, listed.number(), file, index, listed.removed()));
            index.restoreTo(engine, listed.removed());
        }
        for (long number : unlisted) folder.delete(FileKind.BODIES.nameOf(number));
        for (long number : FileKind.SPILL.numbersIn(folder)) folder.delete(FileKind.SPILL.nameOf(number));
        return highest;
    }
}
