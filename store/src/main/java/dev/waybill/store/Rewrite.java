package dev.waybill.store;

import dev.waybill.engine.LogRecord.Arrival;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies the live messages of neighbouring segments into one new file. Spilling and compacting are both this. */
final class Rewrite {
    private final long number;
    private final List<Extract> sources;
    private @Nullable BodyFile written;
    private @Nullable BodyFile unreadable;

    Rewrite(long number, List<Segment> segments) {
        this.number = number;
        this.sources = segments.stream().map(Segment::extract).toList();
    }

    /** Runs on the housekeeper's thread, and returns the files that a checkpoint must list in the sources' place. */
    List<Checkpoint.Listed> write(BodyFileWriter writer, Consumer<DamageException> damaged) throws IOException {
        List<Arrival> messages = new ArrayList<>();
        for (Extract extract : sources) {
            try {
                messages.addAll(extract.messages().run());
            } catch (DamageException e) {
                // The files stay as they are, so that their other messages are served and the damage is still reported.
                damaged.accept(e);
                unreadable = (BodyFile) extract.source();
                return sources.stream()
                        .map(kept -> new Checkpoint.Listed(((BodyFile) kept.source()).number, kept.removed()))
                        .toList();
            }
        }
        if (messages.isEmpty()) return List.of();
        written = writer.write(number, messages);
        return List.of(new Checkpoint.Listed(number, new BitSet()));
    }

    /** Runs on the engine's thread: the new file takes the sources' place, less what was removed meanwhile. */
    void install(Chain chain) {
        if (unreadable != null) {
            unreadable.damaged = true;
            return;
        }
        int target = 0;
        for (Extract extract : sources) {
            Segment source = extract.source();
            for (int slot = 0; written != null && slot < source.count; slot++) {
                if (extract.removed().get(slot)) continue;
                if (source.removed.get(slot)) written.remove(target);
                target++;
            }
            chain.drop(source);
        }
        if (written != null) chain.insert(written);
    }

    void discard(Folder folder, FileKind kind) throws IOException {
        if (written != null) written.close();
        folder.delete(kind.nameOf(number));
    }
}
