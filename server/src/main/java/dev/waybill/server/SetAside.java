package dev.waybill.server;

import dev.waybill.group.Identity;
import dev.waybill.store.DiskFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** A folder inside the data folder, for files that are put out of use but not deleted. */
final class SetAside {
    static final String STEM = "set-aside-";

    private SetAside() {}

    static Path create(Path data) throws IOException {
        Path aside = data.resolve(STEM + Instant.now().toString().replace(":", ""));
        DataFolder.privateFolder(aside);
        return aside;
    }

    /** The member will start as one whose disk was replaced, with no vote until the leader has filled it. */
    static void sharedCopy(Path data, Path aside) throws IOException {
        Path group = data.resolve(DataFolder.GROUP);
        Path emptied = aside.resolve(DataFolder.GROUP + ".new");
        Identity.reseat(DiskFolder.forReading(group), DataFolder.privateFolder(emptied));
        Files.move(group, aside.resolve(DataFolder.GROUP));
        Files.move(emptied, group);
        new DiskFolder(aside).sync();
        new DiskFolder(data).sync();
    }
}
