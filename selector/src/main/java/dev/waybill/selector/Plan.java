package dev.waybill.selector;

import java.util.List;

/** Which messages could match a selector. A plan may propose too many, never too few. */
public sealed interface Plan {
    /** Every message: no index helps. */
    record Scan() implements Plan {}

    /** Messages whose key in an index lies from {@code low} to {@code high}, both included. */
    record Lookup(IndexKey index, long low, long high) implements Plan {}

    /** Messages that any branch proposes. No branch is a scan; with no branches, no message can match. */
    record AnyOf(List<Plan> branches) implements Plan {}

    /** Messages that every branch proposes. There are two or more, none a scan, the likeliest to be narrow first. */
    record AllOf(List<Plan> branches) implements Plan {}
}
