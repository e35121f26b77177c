package dev.waybill.group;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Inquiry;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Verdict;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What members ask of a structure's owner outside any conversation: each request's form, and its handling. Every answer
 * starts with how far the owner has applied the log, so that the asker can wait to see the same.
 */
final class Desk {
    private enum Kind {
        CATCH_UP,
        INQUIRE,
        BRANCHES,
        COLLECT,
        DEFINE,
        DELETE,
        DELETE_QUEUE,
        CLEAR_QUEUE,
        CLEAR_RETAINED,
        ASK
    }

    private final Structure structure;

    @SuppressWarnings("UndefinedEquals") // By identity.
    private final Set<CompletableFuture<Encoder>> unanswered = Collections.newSetFromMap(new IdentityHashMap<>());

    private final ArrayDeque<Runnable> changes = new ArrayDeque<>();
    private boolean changing;
    private boolean draining;

    Desk(Structure structure) {
        this.structure = structure;
    }

    /** Answered by an {@link OwnersView}. */
    static Encoder catchUp(@Nullable String statusStem) {
        return request(Kind.CATCH_UP).putValue(statusStem);
    }

    /** Answered by the name of a {@link Verdict}. */
    static Encoder inquire(Standing branch) {
        return request(Kind.INQUIRE)
                .putLong(branch.conversation())
                .putInt(branch.epoch())
                .putInt(branch.call());
    }

    /** Answered by {@link #branches(Decoder)}. */
    static Encoder branches() {
        return request(Kind.BRANCHES);
    }

    /** Answered once the owner knows of every handle to the queue, and will hear of each later one for input at once. */
    static Encoder collect(String queue) {
        return request(Kind.COLLECT).putString(queue);
    }

    static Encoder putBranches(Engine engine, Encoder out) {
        for (Standing branch : engine.unsettledBranches())
            out.putLong(branch.conversation()).putInt(branch.epoch()).putInt(branch.call());
        return out;
    }

    static List<Standing> branches(Decoder in) {
        List<Standing> branches = new ArrayList<>();
        while (in.hasMore()) branches.add(new Standing(in.getLong(), in.getInt(), in.getInt()));
        return branches;
    }

    /** This and the other changes are answered by an {@link #outcome}. */
    static Encoder define(Definition definition) {
        return put(definition, request(Kind.DEFINE));
    }

    static Encoder delete(ObjectType type, String name) {
        return request(Kind.DELETE).putString(type.name()).putString(name);
    }

    static Encoder deleteQueue(String name, boolean purge) {
        return request(Kind.DELETE_QUEUE).putString(name).putBoolean(purge);
    }

    static Encoder clearQueue(String name) {
        return request(Kind.CLEAR_QUEUE).putString(name);
    }

    static Encoder clearRetained(String topic) {
        return request(Kind.CLEAR_RETAINED).putString(topic);
    }

    /** Answered by {@link #rows}. */
    static Encoder ask(Inquiry what, String name) {
        return request(Kind.ASK).putString(what.name()).putString(name);
    }

    static List<Map<String, String>> rows(Decoder in) {
        List<Map<String, String>> rows = new ArrayList<>();
        while (in.hasMore()) rows.add(in.getStrings());
        return rows;
    }

    static Outcome outcome(Decoder in) {
        return new Outcome(Reason.of(in.getInt()), in.getString());
    }

    void handle(Decoder in, CompletableFuture<Encoder> answer) {
        if (!structure.ownership.isServingHere()) {
            answer.completeExceptionally(notOwner());
            return;
        }
        unanswered.add(answer);
        Administration objects = structure.engine().administration();
        switch (Kind.valueOf(in.getString())) {
            case CATCH_UP -> {
                String stem = (String) in.getValue();
                if (stem == null) reply(answer, out -> {});
                else
                    structure.ownership.census.take(
                            stem, () -> reply(answer, out -> OwnersView.write(objects, stem, out)));
            }
            case BRANCHES ->
                structure.engine().whenSure(() -> reply(answer, out -> putBranches(structure.engine(), out)));
            case COLLECT -> structure.ownership.census.contend(in.getString(), () -> reply(answer, out -> {}));
            case INQUIRE ->
                structure
                        .engine()
                        .inquire(
                                new Standing(in.getLong(), in.getInt(), in.getInt()),
                                verdict -> reply(answer, out -> out.putString(verdict.name())));
            case DEFINE -> change(answer, done -> objects.define(keepingOwnValues(definition(in), objects), done));
            case DELETE ->
                change(answer, done -> objects.delete(ObjectType.valueOf(in.getString()), in.getString(), done));
            case DELETE_QUEUE ->
                changeUnused(
                        in.getString(), answer, (queue, done) -> objects.deleteQueue(queue, in.getBoolean(), done));
            case ASK ->
                objects.inquire(
                        Inquiry.valueOf(in.getString()),
                        in.getString(),
                        rows -> reply(answer, out -> rows.forEach(out::putStrings)));
            case CLEAR_RETAINED -> change(answer, done -> objects.clearRetained(in.getString(), done));
            case CLEAR_QUEUE -> changeUnused(in.getString(), answer, objects::clearQueue);
        }
    }

    /** The engine that had these requests is gone. */
    void close() {
        unanswered.forEach(answer -> answer.completeExceptionally(notOwner()));
        unanswered.clear();
        changes.clear();
        changing = false;
    }

    private static Encoder request(Kind kind) {
        return new Encoder(64).putString(kind.name());
    }

    static Encoder put(Definition definition, Encoder out) {
        return out.putString(definition.type().name())
                .putString(definition.name())
                .putStrings(definition.values());
    }

    static Definition definition(Decoder in) {
        return new Definition(ObjectType.valueOf(in.getString()), in.getString(), in.getStrings());
    }

    /** A structure is founded once, even if two members define it at the same moment, and a replaced member keeps its seat. */
    private static Definition keepingOwnValues(Definition next, Administration objects) {
        Definition present = objects.find(next.type(), next.name());
        Map<String, String> kept = new HashMap<>(present == null ? Map.of() : present.values());
        kept.keySet()
                .retainAll(
                        next.values().containsKey(Directory.SEAT)
                                ? Set.of()
                                : Set.of(Directory.SEAT, Directory.FOUNDERS));
        return next.with(kept);
    }

    private void changeUnused(
            String queue, CompletableFuture<Encoder> answer, BiConsumer<String, Consumer<Outcome>> change) {
        structure.ownership.census.take(queue, () -> change(answer, done -> change.accept(queue, done)));
    }

    /** The engine takes one change at a time, and several members may be asking. */
    private void change(CompletableFuture<Encoder> answer, Consumer<Consumer<Outcome>> change) {
        changes.add(() -> change.accept(outcome -> {
            reply(answer, out -> out.putInt(outcome.reason().code()).putString(outcome.detail()));
            changing = false;
            drain();
        }));
        drain();
    }

    private void drain() {
        if (draining) return;
        draining = true;
        while (!changing && !changes.isEmpty()) {
            changing = true;
            changes.remove().run();
        }
        draining = false;
    }

    @SuppressWarnings("CollectionUndefinedEquality") // A future is equal only to itself.
    private void reply(CompletableFuture<Encoder> answer, Consumer<Encoder> fields) {
        Encoder out = new Encoder(64).putLong(structure.applyingIndex());
        fields.accept(out);
        unanswered.remove(answer);
        answer.complete(out);
    }

    private IOException notOwner() {
        return new IOException("this member does not own structure " + structure.name);
    }
}
