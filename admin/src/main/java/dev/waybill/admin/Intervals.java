package dev.waybill.admin;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.Agents;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.PeriodTotals;
import dev.waybill.protocol.Outcome;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Ends an interval of accounting every ACCTINT seconds, and adds up those of a period. */
public final class Intervals {
    /** Keeps the intervals that have ended. */
    public interface Archive {
        void keep(long startMillis, long endMillis, List<Map<String, Object>> rows);

        /** Gives {@code row} those of each interval that ended after {@code from} and by {@code to}, on any one thread, and then answers on the engine's. */
        void read(long fromMillis, long toMillis, Consumer<Map<String, String>> row, Consumer<Outcome> done);
    }

    private final Agents agents;
    private final Accounting accounting;
    private final Archive archive;
    private long startMillis;
    private int seconds;
    private long timer;

    Intervals(Agents agents, Accounting accounting, Archive archive) {
        this.agents = agents;
        this.accounting = accounting;
        this.archive = archive;
        this.startMillis = agents.nowMillis();
        schedule();
        agents.onChange(type -> {
            if (type == ObjectType.QMGR && configured() != seconds) end();
        });
    }

    public void end() {
        List<Map<String, Object>> rows = accounting.byApplication(false).toList();
        accounting.endInterval();
        if (!rows.isEmpty()) archive.keep(startMillis, agents.nowMillis(), rows);
        startMillis = agents.nowMillis();
        schedule();
    }

    /** The interval under way counts as ending now. */
    void total(long fromMillis, long toMillis, Generic application, BiConsumer<Outcome, PeriodTotals> answer) {
        PeriodTotals totals = new PeriodTotals();
        Consumer<Map<String, String>> add = row -> {
            if (application.matches(row.getOrDefault("APPLTAG", ""))) totals.add(row);
        };
        if (fromMillis < agents.nowMillis() && agents.nowMillis() <= toMillis)
            accounting
                    .byApplication(false)
                    .forEach(row -> add.accept(row.entrySet().stream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey, each -> each.getValue().toString()))));
        archive.read(fromMillis, toMillis, add, outcome -> answer.accept(outcome, totals));
    }

    private void schedule() {
        seconds = configured();
        long own = ++timer;
        agents.after(TimeUnit.SECONDS.toMillis(seconds), () -> {
            if (own == timer) end();
        });
    }

    private int configured() {
        return agents.objects.queueManager().number("ACCTINT");
    }
}
