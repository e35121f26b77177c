package dev.waybill.store;

import dev.waybill.engine.Engine;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/** The first part of a start: gives the engine the last checkpoint, or makes a new store. */
final class Recovery {
    private Recovery() {}

    static Checkpoint lastCheckpoint(Store.Parts parts, Engine engine, LongSupplier newStoreId) throws IOException {
        Folder folder = parts.queues();
        if (!Checkpoint.existsIn(folder)) {
            if (parts.logFiles().newest() > 0
                    || !FileKind.BODIES.numbersIn(folder).isEmpty()) {
                throw new DamageException(folder.pathOf(FileKind.CHECKPOINT.stem), 0, "the file is missing");
            }
            // Written before any log file, so that a log without a checkpoint always means damage.
            new Checkpoint(newStoreId.getAsLong(), LogPosition.NOWHERE, engine.describe(), List.of()).write(folder);
        }
        Checkpoint last = Checkpoint.read(folder);
        // A killed process may have renamed files that are not yet durable under their new names.
        folder.sync();
        parts.log().sync();
        if (!last.position().equals(LogPosition.NOWHERE)) return last;
        parts.logFiles().prepare(LogPosition.FIRST.file());
        Checkpoint first = new Checkpoint(last.storeId(), LogPosition.FIRST, last.records(), List.of());
        first.write(folder);
        return first;
    }

    /** Returns the highest number that a body file has had. */
    static long restore(Checkpoint checkpoint, Store.Parts parts, Engine engine) throws IOException {
        Folder folder = parts.queues();
        checkpoint.records().forEach(engine::apply);
        Set<Long> unlisted = new HashSet<>(FileKind.BODIES.numbersIn(folder));
        long highest = unlisted.stream().max(Long::compare).orElse(0L);
        for (Checkpoint.Listed listed : checkpoint.files()) {
            String name = FileKind.BODIES.nameOf(listed.number());
            if (!unlisted.remove(listed.number()))
                throw new DamageException(folder.pathOf(name), 0, "the file is missing");
            Folder.File file = folder.open(name);
            BodyIndex index = BodyIndex.read(FileKind.BODIES, file, folder.pathOf(name));
            parts.bodies()
                    .persistent
                    .insert(new BodyFile(folder, FileKind.BODIES, listed.number(), file, index, listed.removed()));
            for (int slot = listed.removed().nextClearBit(0);
                    slot < index.count();
                    slot = listed.removed().nextClearBit(slot + 1)) {
                int length = index.headerLength(slot) + index.bodyLength(slot);
                engine.restore(index.queue(slot), index.position(slot), length, index.expiresAtMillis(slot));
            }
        }
        for (long number : unlisted) folder.delete(FileKind.BODIES.nameOf(number));
        for (long number : FileKind.SPILL.numbersIn(folder)) folder.delete(FileKind.SPILL.nameOf(number));
        return highest;
    }
}
