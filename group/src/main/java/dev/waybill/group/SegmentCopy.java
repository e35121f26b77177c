package dev.waybill.group;

import dev.waybill.store.Backup;
import dev.waybill.store.DamageException;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.RaftServerConfigKeys.Log.CorruptionPolicy;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.util.FileUtils;
import org.apache.ratis.util.SizeInBytes;

/** A passing copy of the end of a structure's Ratis log, taken while its member may be writing it. */
final class SegmentCopy implements Backup.ReplicatedLog {
    @FunctionalInterface
    interface Reader {
        void entry(LogEntryProto entry) throws IOException;
    }

    private static final SizeInBytes LONGEST_ENTRY = SizeInBytes.valueOf(32 << 20);
    private static final int ATTEMPTS = 20;

    private final Path from;
    private final Path to;
    private final Tally.Part tally;
    private long after;

    SegmentCopy(Path from, Path to, Tally.Part tally) {
        this.from = from;
        this.to = to;
        this.tally = tally;
    }

    @Override
    public void copyAfter(long index) throws IOException {
        after = index;
        for (int attempt = 1; ; attempt++) {
            delete();
            Files.createDirectories(to);
            List<String> names = DiskFolder.forReading(from).list();
            try {
                for (String name : names) {
                    Matcher segment = SegmentCheck.NAME.matcher(name);
                    if (segment.matches()
                            && (segment.group("last") == null || Long.parseLong(segment.group("last")) > index))
                        tally.copied(Files.size(Files.copy(from.resolve(name), to.resolve(name))));
                }
                SegmentCheck.prepare(to);
                read(_ -> {});
                return;
            } catch (DamageException | NoSuchFileException e) {
                // A write that was in progress looks like damage, and a segment is renamed when it is full.
                if (attempt == ATTEMPTS) throw e;
            }
        }
    }

    /** Reads the copy, never the original: Ratis deletes a segment that it finds empty. */
    void read(Reader reader) throws IOException {
        List<LogSegmentPath> segments = DiskFolder.forReading(to).list().stream()
                .map(name -> LogSegmentPath.matchLogSegment(to.resolve(name)))
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(LogSegmentPath::getStartEnd))
                .toList();
        long last = after;
        for (LogSegmentPath segment : segments) {
            for (LogEntryProto entry : entriesOf(segment)) {
                if (entry.getIndex() <= after) continue;
                if (entry.getIndex() != ++last)
                    throw new DamageException(from.toString(), "entry " + last + " is missing");
                reader.entry(entry);
            }
        }
    }

    void delete() throws IOException {
        FileUtils.deleteFully(to);
    }

    private List<LogEntryProto> entriesOf(LogSegmentPath segment) throws DamageException {
        List<LogEntryProto> entries = new ArrayList<>();
        try {
            LogSegment.readSegmentFile(
                    segment.getPath().toFile(),
                    segment.getStartEnd(),
                    LONGEST_ENTRY,
                    CorruptionPolicy.EXCEPTION,
                    null,
                    entries::add);
            return entries;
        } catch (IOException | IllegalStateException e) {
            throw new DamageException(
                    from.resolve(segment.getPath().getFileName()).toString(), e.toString());
        }
    }
}
