package dev.waybill.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Chooses which runs of a chain's segments become new files. */
final class RewritePlan {
    /** So many small files in a row are worth merging. */
    private static final int SMALL_FILES = 4;

    private static final int COMPACTIONS_AT_ONCE = 4;

    private RewritePlan() {}

    /** Everything in memory. */
    static List<List<Segment>> spills(Chain chain, int fileBytes) {
        return runs(chain, fileBytes, MemorySegment.class::isInstance);
    }

    /**
     * Files under half live, and rows of small ones. Unless the store is quiet, a file must also have been sparse last
     * time: one that is being drained in order empties without help.
     */
    static List<List<Segment>> compactions(Chain chain, int fileBytes, boolean quiet) {
        Predicate<Segment> sparse =
                segment -> segment instanceof BodyFile file && file.isSparse() && (quiet || file.wasSparse);
        Predicate<Segment> wanted = segment ->
                segment instanceof BodyFile file && !file.damaged && (file.size() < fileBytes / 8 || sparse.test(file));
        return runs(chain, fileBytes, wanted).stream()
                .filter(run -> run.size() >= SMALL_FILES || run.stream().anyMatch(sparse))
                .limit(COMPACTIONS_AT_ONCE)
                .toList();
    }

    private static List<List<Segment>> runs(Chain chain, int fileBytes, Predicate<Segment> wanted) {
        List<List<Segment>> runs = new ArrayList<>();
        long room = 0;
        for (Segment segment : chain.segments()) {
            if (!wanted.test(segment)) {
                room = 0;
                continue;
            }
            if (room <= 0 || (segment instanceof BodyFile && segment.liveBytes() > room)) {
                runs.add(new ArrayList<>());
                room = fileBytes;
            }
            runs.getLast().add(segment);
            room -= segment.liveBytes();
        }
        return runs;
    }
}
