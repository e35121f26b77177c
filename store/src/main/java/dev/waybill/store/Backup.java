package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies a store as it was at one moment, with no help from its queue manager, which may be running. The copy has all
 * that was committed before it began, and every checksum is tested on the way.
 */
public final class Backup {
    @FunctionalInterface
    public interface Progress {
        void copied(long bytes, long ofBytes);
    }

    private static final int ATTEMPTS = 20;
    private static final int CHUNK_BYTES = 1 << 20;

    private final Folder log;
    private final Folder queues;
    private final Folder toLog;
    private final Folder toQueues;

    /** The two folders to copy to must be empty. */
    public Backup(Folder log, Folder queues, Folder toLog, Folder toQueues) {
        this.log = log;
        this.queues = queues;
        this.toLog = toLog;
        this.toQueues = toQueues;
    }

    /** The copy gets another id, so that no client takes its word on a commit that it may have missed. Its checkpoint comes last, and it cannot be opened without that. */
    public void copy(StoreSettings settings, long storeId, Progress progress) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Checkpoint from = Checkpoint.read(queues);
            List<Folder.File> pinned = new ArrayList<>();
            try {
                LogPosition start;
                try {
                    // An open file outlasts its deletion. The log has no such protection, so it is copied first.
                    for (Checkpoint.Listed file : from.files())
                        pinned.add(queues.open(FileKind.BODIES.nameOf(file.number())));
                    start = copyLog(from, settings, storeId);
                } catch (DamageException | NoSuchFileException e) {
                    if (attempt == ATTEMPTS
                            || Checkpoint.read(queues).position().equals(from.position())) throw e;
                    for (String name : toLog.list()) toLog.delete(name);
                    continue;
                }
                copyBodies(from.files(), pinned, progress);
                new Checkpoint(storeId, start, from.records(), from.files()).write(toQueues);
                return;
            } catch (UncheckedIOException e) {
                throw e.getCause();
            } finally {
                for (Folder.File file : pinned) file.close();
            }
        }
    }

    private LogPosition copyLog(Checkpoint from, StoreSettings settings, long storeId) throws IOException {
        try (FreshLog copy = new FreshLog(toLog, settings, storeId)) {
            LogTail.read(log, from, new LogTail.Listener() {
                @Override
                public void checkpointed(LogRecord record) {}

                @Override
                public void logged(LogRecord record) {
                    copy.add(record);
                }

                @Override
                public void synced(long writes, long bytes) {}
            });
            copy.finish();
            return copy.start;
        }
    }

    private void copyBodies(List<Checkpoint.Listed> files, List<Folder.File> pinned, Progress progress)
            throws IOException {
        long total = 0;
        for (Folder.File file : pinned) total += file.size();
        ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK_BYTES);
        long done = 0;
        for (int i = 0; i < files.size(); i++) {
            Folder.File file = pinned.get(i);
            String name = FileKind.BODIES.nameOf(files.get(i).number());
            BodyIndex index = BodyIndex.read(FileKind.BODIES, file, queues.pathOf(name));
            var _ = new BodyFile(
                            queues,
                            FileKind.BODIES,
                            files.get(i).number(),
                            file,
                            index,
                            files.get(i).removed())
                    .extract()
                    .messages()
                    .run();
            try (Folder.File copy = toQueues.create(name)) {
                for (long at = 0, size = file.size(); at < size; at += chunk.limit()) {
                    file.read(chunk.clear().limit((int) Math.min(CHUNK_BYTES, size - at)), at);
                    copy.write(chunk.flip(), at);
                    progress.copied(done + at + chunk.limit(), total);
                }
                copy.sync();
            }
            done += file.size();
        }
    }
}
