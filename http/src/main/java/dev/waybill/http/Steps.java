package dev.waybill.http;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Loops whose steps are futures. */
public final class Steps {
    private Steps() {}

    /** Takes a step, and another for as long as the last gave true. */
    public static CompletableFuture<Boolean> repeat(Supplier<CompletableFuture<Boolean>> step) {
        return step.get().thenCompose(again -> again ? repeat(step) : CompletableFuture.completedFuture(false));
    }

    /** Takes a step for each, one after another. */
    static <T, R> CompletableFuture<List<R>> map(List<T> items, Function<T, CompletableFuture<R>> step) {
        List<R> results = new ArrayList<>();
        return repeat(() -> results.size() == items.size()
                        ? CompletableFuture.completedFuture(false)
                        : step.apply(items.get(results.size())).thenApply(results::add))
                .thenApply(done -> results);
    }
}
