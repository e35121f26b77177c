package dev.waybill.store;

import dev.waybill.engine.Definition;
import dev.waybill.engine.LogRecord;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Define;
import dev.waybill.engine.LogRecord.Holding;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds all that is damaged in a stopped store, and makes it open again without that. Nothing is overwritten: the log is
 * written anew, and one new checkpoint then puts the whole repair into effect.
 */
public final class Repair {
    private final @Nullable Folder log;
    private final Folder queues;
    private final Checkpoint last;
    private final List<Casualty> casualties = new ArrayList<>();
    private final Set<String> damagedFiles = new TreeSet<>();
    private final List<Checkpoint.Listed> kept = new ArrayList<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<Long, int[]> holders = new HashMap<>();
    private final LongSet consumed = new LongOpenHashSet();
    private final LongSet present = new LongOpenHashSet();

    /** Examines it, and changes nothing. A group's structure has no log here. */
    public Repair(@Nullable Folder log, Folder queues) throws IOException {
        this.log = log;
        this.queues = queues;
        if (!Checkpoint.existsIn(queues))
            throw new DamageException(queues.pathOf(FileKind.CHECKPOINT.stem), 0, "the file is missing");
        this.last = Checkpoint.read(queues);
        last.records().forEach(this::learn);
        replay(this::learn, damage -> {
            Casualty write = new Casualty(
                    damage.finding() + ". Any unit of work there is undone: its puts are lost, and what it got is back",
                    "",
                    null,
                    false);
            if (!casualties.contains(write)) casualties.add(write);
            damagedFiles.add(damage.path);
        });
        for (Checkpoint.Listed file : last.files()) examine(file);
        if (!casualties.isEmpty()) survivors(_ -> {}, _ -> {}, casualties::add);
    }

    public List<Casualty> casualties() {
        return casualties;
    }

    /** The paths of the files in which damage was found. A start may delete them, so copy them first. */
    public Set<String> damagedFiles() {
        return damagedFiles;
    }

    public void apply(StoreSettings settings, long storeId) throws IOException {
        List<LogRecord> checkpointed = new ArrayList<>();
        try (FreshLog fresh = new FreshLog(Objects.requireNonNull(log), settings, storeId)) {
            survivors(checkpointed::add, fresh::add, _ -> {});
            fresh.finish();
            new Checkpoint(storeId, fresh.start, checkpointed, kept).write(queues);
            // One that is damaged must not be used again.
            for (long number : FileKind.LOG.numbersIn(log)) {
                if (number < fresh.start.file()) log.delete(FileKind.LOG.nameOf(number));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void replay(Consumer<LogRecord> each, Consumer<DamageException> lost) throws IOException {
        if (log != null)
            new LogReader(new LogFiles(log, StoreSettings.ofHeap(0)), last.storeId(), each, _ -> {})
                    .salvage(last.position(), lost);
    }

    private void learn(LogRecord record) {
        switch (record) {
            case Define(int id, Definition object) when id != 0 -> names.put(id, Survivors.queueOf(object));
            case Holding holding -> holders.put(holding.position(), holding.holders());
            case Commit commit -> commit.removals().forEach(got -> consumed.add(got.position()));
            default -> {}
        }
    }

    private void examine(Checkpoint.Listed listed) throws IOException {
        String name = FileKind.BODIES.nameOf(listed.number());
        String path = queues.pathOf(name);
        if (!queues.list().contains(name)) {
            casualties.add(new Casualty(path + " is missing, with the messages that were in it", "", null, false));
            return;
        }
        try (Folder.File file = queues.open(name)) {
            boolean indexed = isIndexed(file, path);
            BitSet removed = (BitSet) listed.removed().clone();
            for (BodyExaminer.Slot slot : new BodyExaminer(file).slots()) {
                if (removed.get(slot.number())) continue;
                if (indexed && slot.whole()) {
                    present.add(slot.position());
                    continue;
                }
                removed.set(slot.number());
                damagedFiles.add(path);
                String finding = path + " at offset " + slot.offset()
                        + (slot.whole() ? ": its queue is in doubt" : ": a message fails its checksum");
                // One that was got since the checkpoint is no loss, but the damage must still be put out of use.
                if (slot.queue() != Arrival.PUBLICATION && consumed.contains(slot.position()))
                    casualties.add(new Casualty(finding + ", and had been got already", "", null, false));
                else
                    for (int queue : holders.getOrDefault(slot.position(), new int[] {slot.queue()}))
                        casualties.add(new Casualty(finding, nameOf(queue), slot.message(), slot.whole()));
            }
            if (indexed) kept.add(new Checkpoint.Listed(listed.number(), removed));
        }
    }

    private boolean isIndexed(Folder.File file, String path) throws IOException {
        try {
            var _ = BodyIndex.read(FileKind.BODIES, file, path);
            return true;
        } catch (IOException e) {
            // The checkpoint is of this format, so a file that claims another is damaged too.
            casualties.add(new Casualty(
                    e instanceof DamageException damage ? damage.finding() : path + ": its first bytes cannot be read",
                    "",
                    null,
                    false));
            damagedFiles.add(path);
            return false;
        }
    }

    private void survivors(Consumer<LogRecord> checkpointed, Consumer<LogRecord> logged, Consumer<Casualty> orphaned)
            throws IOException {
        Survivors filter = new Survivors(
                new LongOpenHashSet(present),
                put -> orphaned.accept(new Casualty(
                        "the definition of its queue was lost with the log",
                        nameOf(put.queue()),
                        put.message(),
                        true)));
        for (LogRecord record : last.records()) filter.pass(record, checkpointed);
        replay(record -> filter.pass(record, logged), _ -> {});
    }

    private String nameOf(int queue) {
        return names.getOrDefault(queue, "");
    }
}
