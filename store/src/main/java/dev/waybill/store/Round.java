package dev.waybill.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** One round of housekeeping on a chain: planned on the engine's thread, written on another, then installed. */
final class Round {
    private final Chain chain;
    private final List<Rewrite> rewrites = new ArrayList<>();
    private final List<Checkpoint.Listed> untouched = new ArrayList<>();
    private final List<BodyFile> unlisted;

    Round(Chain chain, List<List<Segment>> runs, LongSupplier fileNumbers) {
        this.chain = chain;
        Set<Segment> rewritten = new HashSet<>();
        for (List<Segment> run : runs) {
            rewrites.add(new Rewrite(fileNumbers.getAsLong(), run));
            rewritten.addAll(run);
        }
        for (BodyFile file : chain.files()) {
            file.wasSparse = file.isSparse();
            if (!rewritten.contains(file))
                untouched.add(new Checkpoint.Listed(file.number, (BitSet) file.removed.clone()));
        }
        unlisted = new ArrayList<>(chain.takeRetired());
    }

    /** Returns every file that holds the chain as it was when the round was planned. */
    List<Checkpoint.Listed> write(BodyFileWriter writer, Consumer<DamageException> damaged) throws IOException {
        List<Checkpoint.Listed> files = new ArrayList<>(untouched);
        for (Rewrite rewrite : rewrites) files.addAll(rewrite.write(writer, damaged));
        return files;
    }

    /** Returns the files that can go. One that emptied during the round stays, since the checkpoint lists it. */
    List<BodyFile> install(List<Checkpoint.Listed> listed) {
        for (Rewrite rewrite : rewrites) rewrite.install(chain);
        Set<Long> needed = new HashSet<>();
        for (Checkpoint.Listed file : listed) needed.add(file.number());
        for (BodyFile file : chain.takeRetired()) {
            if (needed.contains(file.number)) chain.insert(file);
            else unlisted.add(file);
        }
        return unlisted;
    }

    /** On the housekeeper's thread, deletes what a round that failed has written. */
    void discard(Folder folder) throws IOException {
        for (Rewrite rewrite : rewrites) rewrite.discard(folder, chain.kind);
        folder.delete(FileKind.CHECKPOINT.unfinishedName());
    }

    /** Then, on the engine's, leaves the files that were to go for a later round. */
    void abandon() {
        unlisted.forEach(chain::retire);
    }
}
