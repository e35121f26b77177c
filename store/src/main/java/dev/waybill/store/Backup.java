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
    /** The log of a {@link Replica}, which is kept elsewhere. */
    @FunctionalInterface
    public interface ReplicatedLog {
        /** Throws a DamageException if the entries that follow this one are not all there. */
        void copyAfter(long index) throws IOException;
    }

    @FunctionalInterface
    private interface LogCopy {
        /** Returns the checkpoint that the copy is to have. */
        Checkpoint after(Checkpoint from) throws IOException;
    }

    private static final int ATTEMPTS = 20;
    private static final int CHUNK_BYTES = 1 << 20;

    private final Folder queues;
    private final Folder toQueues;
    private final Tally.Part tally;

    /** The folders to copy to must be empty. */
    public Backup(Folder queues, Folder toQueues, Tally.Part tally) {
        this.queues = queues;
        this.toQueues = toQueues;
        this.tally = tally;
    }

    /** The copy gets another id, so that no client takes its word on a commit that it may have missed. */
    public void copyStore(Folder log, Folder toLog, StoreSettings settings, long storeId) throws IOException {
        copy(from -> {
            for (String name : toLog.list()) toLog.delete(name);
            return new Checkpoint(
                    storeId, copyLog(log, from, new FreshLog(toLog, settings, storeId)), from.records(), from.files());
        });
    }

    public void copyReplica(ReplicatedLog log) throws IOException {
        copy(from -> {
            log.copyAfter(from.position().sequence());
            return from;
        });
    }

    /** The checkpoint comes last, and the copy cannot be opened without that. */
    private void copy(LogCopy log) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Checkpoint from = Checkpoint.read(queues);
            List<Folder.File> pinned = new ArrayList<>();
            try {
                Checkpoint copied;
                try {
                    // An open file outlasts its deletion. The log has no such protection, so it is copied first.
                    for (Checkpoint.Listed file : from.files())
                        pinned.add(queues.open(FileKind.BODIES.nameOf(file.number())));
                    copied = log.after(from);
                } catch (DamageException | NoSuchFileException e) {
                    if (attempt == ATTEMPTS
                            || Checkpoint.read(queues).position().equals(from.position())) throw e;
                    continue;
                }
                copyBodies(from.files(), pinned);
                copied.write(toQueues);
                tally.copied(copied.encode().limit());
                return;
            } catch (UncheckedIOException e) {
                throw e.getCause();
            } finally {
                for (Folder.File file : pinned) file.close();
            }
        }
    }

    private LogPosition copyLog(Folder log, Checkpoint from, FreshLog copy) throws IOException {
        try (copy) {
            LogTail.read(log, from, new LogTail.Listener() {
                @Override
                public void checkpointed(LogRecord record) {}

                @Override
                public void logged(LogRecord record) {
                    copy.add(record);
                }

                @Override
                public void synced(long writes, long bytes) {
                    tally.copied(bytes);
                }
            });
            copy.finish();
            return copy.start;
        }
    }

    private void copyBodies(List<Checkpoint.Listed> files, List<Folder.File> pinned) throws IOException {
        long total = 0;
        for (Folder.File file : pinned) total += file.size();
        ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK_BYTES);
        tally.expect(total);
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
                    tally.copied(chunk.limit());
                }
                copy.sync();
            }
        }
    }
}
