package dev.waybill.engine;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds up the rows of accounting's intervals, by application, queue and verb. It is for one thread at a time. */
public final class PeriodTotals {
    private final Map<String, Ledger> byApplication = new TreeMap<>();

    /** Throws an IllegalArgumentException if it is not a row of DISPLAY ACCOUNT. */
    public void add(Map<String, String> row) {
        Tally.Verb verb = Tally.Verb.valueOf(row.getOrDefault("VERB", ""));
        Tally more = Tally.of(row);
        Ledger ledger = Accounting.entryFor(byApplication, row.getOrDefault("APPLTAG", ""), Ledger::new);
        Ledger.tally(ledger.of(row.getOrDefault("QUEUE", "")), verb).add(more);
    }

    public Stream<Map<String, Object>> rows() {
        return byApplication.entrySet().stream()
                .flatMap(each -> each.getValue().rows(Map.of("APPLTAG", each.getKey()), false));
    }
}
