package dev.waybill.admin;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** DISPLAY ACCOUNT and DISPLAY ADVICE, by the name of an application. */
final class AccountDisplay {
    private AccountDisplay() {}

    static void run(Job job) throws Mistake {
        Subject subject = job.request().subject();
        Generic name = job.request().genericName();
        boolean counts = subject == Subject.ACCOUNT;
        boolean byConnection =
                counts && job.parameters().takeChoice("TYPE", "APPL", "CONN").equals("CONN");
        Word from = counts && !byConnection ? job.parameters().take("FROM") : null;
        Word to = counts && !byConnection ? job.parameters().take("TO") : null;
        long fromMillis = from == null ? 0 : millisOf(from);
        long toMillis = to == null ? Long.MAX_VALUE : millisOf(to);
        Display display = new Display(job, subject.attributes(), true, "QUEUE", "VERB", "RULE");
        if (!job.may(Right.DSP, ObjectType.QMGR, "")) return;

        Consumer<Stream<Map<String, Object>>> show = rows -> display.show(
                new Notice(Notice.GROUP_DETAILS.id(), "Display application details."),
                rows.filter(row -> name.matches(String.valueOf(row.get("APPLTAG"))))
                        .map(row -> Display.Row.of(
                                List.of(new Item("APPLTAG", String.valueOf(row.get("APPLTAG")))),
                                subject.attributes(),
                                row)),
                () -> display.nothing((counts ? "application " : "finding about ") + name));
        Accounting accounting = job.server().accounting;
        if (!counts) show.accept(accounting.findings());
        else if (byConnection) show.accept(accounting.byConnection());
        else if (from == null && to == null) show.accept(accounting.byApplication(true));
        else
            job.server().intervals.total(fromMillis, toMillis, name, (outcome, totals) -> {
                if (job.passes(outcome)) show.accept(totals.rows());
            });
    }

    private static long millisOf(Word time) throws Mistake {
        try {
            return OffsetDateTime.parse(time.value().text()).toInstant().toEpochMilli();
        } catch (DateTimeParseException | ArithmeticException e) {
            throw time.mistake(time.text() + " takes a time with its offset, such as '2027-01-31T09:00Z'");
        }
    }
}
