package dev.waybill.admin;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** DISPLAY ACCOUNT and DISPLAY ADVICE, by the name of an application. */
final class AccountDisplay {
    private AccountDisplay() {}

    static void run(Job job) throws Mistake {
        Subject subject = job.request().subject();
        Generic name = job.request().genericName();
        boolean byConnection = subject == Subject.ACCOUNT
                && job.parameters().takeChoice("TYPE", "APPL", "CONN").equals("CONN");
        Display display = new Display(job, subject.attributes(), true, "QUEUE", "VERB", "RULE");
        if (!job.may(Right.DSP, ObjectType.QMGR, "")) return;
        Accounting accounting = job.server().accounting;
        Stream<Map<String, Object>> rows = subject == Subject.ADVICE
                ? accounting.findings()
                : byConnection ? accounting.byConnection() : accounting.byApplication();
        display.show(
                new Notice(Notice.GROUP_DETAILS.id(), "Display application details."),
                rows.filter(row -> name.matches(String.valueOf(row.get("APPLTAG"))))
                        .map(row -> Display.Row.of(
                                List.of(new Item("APPLTAG", String.valueOf(row.get("APPLTAG")))),
                                subject.attributes(),
                                row)),
                () -> display.nothing((subject == Subject.ADVICE ? "finding about " : "application ") + name));
    }
}
