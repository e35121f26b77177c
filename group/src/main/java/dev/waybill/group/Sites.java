package dev.waybill.group;

import dev.waybill.engine.Engine;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Part;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every site that this member knows, and which of them has a queue. */
final class Sites {
    /** Catching up must not hold private queues for long when the group is away. */
    private static final long CATCH_UP_MILLIS = 2000;

    final Site own;
    final XaParts xaParts = new XaParts();

    final Owners owners;
    private final Consumer<Runnable> afterOpeningStructures;
    private volatile List<Structure> structures = List.of();

    Sites(Engine engine, Owners owners, Consumer<Runnable> afterOpeningStructures) {
        this.afterOpeningStructures = afterOpeningStructures;
        this.owners = owners;
        this.own = new Site() {
            @Override
            public @Nullable Structure structure() {
                return null;
            }

            @Override
            public Engine engine() {
                return engine;
            }

            @Override
            public @Nullable Part converse(long id, int epoch, Answers answers) {
                return engine.converse(id, epoch, answers);
            }
        };
    }

    /** In order of name. Any thread may call this. */
    List<Structure> structures() {
        return structures;
    }

    /** Any thread may call this. */
    @Nullable
    Structure structure(String name) {
        return structures.stream()
                .filter(structure -> structure.name.equals(name))
                .findAny()
                .orElse(null);
    }

    /** The default structure, which a member that is ready has. Any thread may call this. */
    Structure home() {
        return Objects.requireNonNull(structure(Structure.DEFAULT));
    }

    void add(Structure structure) {
        structures = Stream.concat(structures.stream(), Stream.of(structure))
                .sorted(Comparator.comparing(each -> each.name))
                .toList();
    }

    @Nullable
    Site ofQueue(String name) {
        if (own.engine().administration().find(ObjectType.QLOCAL, name) != null) return own;
        for (Structure structure : structures) {
            if (structure.engine().administration().find(ObjectType.QLOCAL, name) != null) return structure;
        }
        return null;
    }

    /** Succeeds once every structure that the group had defined at this call has started here. */
    void whenAllKnown(Consumer<Outcome> then) {
        Structure home = home();
        owners.catchUpFully(home, done -> {
            if (done) afterOpeningStructures.accept(() -> then.accept(Outcome.OK));
            else then.accept(Owners.unavailable(home));
        });
    }

    /** Waits until this member has seen what the leaders have, and gives the status of the shared queues asked for. */
    void catchUp(@Nullable String statusStem, Consumer<OwnersView> then) {
        catchUp(List.of(), statusStem, new OwnersView(), then);
    }

    /** One at a time, the default first, since that may bring word of another structure. */
    private void catchUp(List<Structure> asked, @Nullable String stem, OwnersView view, Consumer<OwnersView> then) {
        Structure next = structures.stream()
                .filter(structure -> !asked.contains(structure) && !structure.ownership.isPatienceOver())
                .min(Comparator.comparing(structure -> !structure.name.equals(Structure.DEFAULT)))
                .orElse(null);
        if (next == null) {
            then.accept(view);
            return;
        }
        owners.ask(next, Desk.catchUp(stem), CATCH_UP_MILLIS, reply -> {
            if (reply != null) view.read(reply);
            catchUp(Stream.concat(asked.stream(), Stream.of(next)).toList(), stem, view, then);
        });
    }
}
