package dev.waybill.server;

import dev.waybill.group.SegmentCheck;
import dev.waybill.protocol.Ids;
import dev.waybill.store.Casualty;
import dev.waybill.store.DamageException;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.Repair;
import dev.waybill.store.Replica;
import dev.waybill.store.StoreSettings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Holds a stopped queue manager's data folder, examines all of it, and can put what is damaged out of use. */
public final class FolderRepair implements Closeable {
    private final Path data;
    private final DataFolder folder;
    private final Repair own;
    private final List<String> sharedFindings = new ArrayList<>();

    private FolderRepair(Path data, DataFolder folder) throws IOException {
        this.data = data;
        this.folder = folder;
        this.own = new Repair(folder.log, folder.queues);
        if (!isMember()) return;
        try (Stream<Path> structures = Files.list(data.resolve(DataFolder.GROUP))) {
            for (Path structure : structures.sorted().toList()) examineShared(structure);
        }
    }

    /** It changes nothing. */
    public static FolderRepair examine(Path data) throws IOException, StartException {
        DataFolder.checkUsed(data);
        DataFolder folder = DataFolder.open(data, null);
        try {
            return new FolderRepair(data, folder);
        } catch (DamageException e) {
            folder.close();
            // Its own advice is to run a repair.
            throw new IOException(e.finding() + "; that cannot be repaired, so restore a backup", e);
        } catch (IOException e) {
            folder.close();
            throw e;
        }
    }

    /** Those of its own queues. */
    public List<Casualty> casualties() {
        return own.casualties();
    }

    /** The damage to its copy of the group's queues, of which the other members have theirs. */
    public List<String> sharedFindings() {
        return sharedFindings;
    }

    public boolean isMember() {
        return DataFolder.isMembers(data);
    }

    /** Makes a folder inside the data folder, with a copy of each damaged file. */
    public Path setAside() throws IOException {
        Path aside = SetAside.create(data);
        for (String damaged : own.damagedFiles()) {
            Path file = Path.of(damaged);
            if (Files.exists(file)) FolderCopy.copySynced(file, aside.resolve(file.getFileName()));
        }
        new DiskFolder(aside).sync();
        return aside;
    }

    public void mendOwn() throws IOException {
        own.apply(StoreSettings.ofHeap(0), Ids.uniqueNumber());
    }

    public void giveUpShared(Path aside) throws IOException {
        SetAside.sharedCopy(data, aside);
    }

    @Override
    public void close() throws IOException {
        folder.close();
    }

    private void examineShared(Path structure) throws IOException {
        Path queues = structure.resolve(DataFolder.QUEUES);
        if (!Files.exists(queues.resolve(Replica.CHECKPOINT))) return;
        try {
            new Repair(null, new DiskFolder(queues)).casualties().forEach(lost -> sharedFindings.add(lost.finding()));
            SegmentCheck.examine(structure);
        } catch (DamageException e) {
            sharedFindings.add(e.finding());
        }
    }
}
