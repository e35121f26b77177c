package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of DISPLAY ACCOUNT, for the commands that present them. */
final class Accounts {
    private Accounts() {}

    static List<Map<String, String>> of(
            QueueManager queueManager, String application, boolean byConnection, @Nullable Period period)
            throws MqException, Failure {
        List<Map<String, String>> rows = Displays.run(
                queueManager,
                "DISPLAY ACCOUNT('" + application.replace("'", "''") + "')"
                        + (byConnection ? " TYPE(CONN)" : period == null ? "" : period.mqsc()));
        if (rows.isEmpty())
            throw new Failure("no application " + application
                    + (byConnection
                            ? " is connected"
                            : period == null
                                    ? " has connected since the start"
                                    : " is in an interval that ended in " + period.text())
                    + "; waybill report lists them");
        return rows;
    }

    static long number(Map<String, String> row, String keyword) {
        return Long.parseLong(row.getOrDefault(keyword, "0"));
    }

    /** A client chooses its name, and a control character could command a terminal. */
    static String printable(Map<String, String> row, String keyword) {
        return row.getOrDefault(keyword, "").replaceAll("\\p{Cc}", " ");
    }
}
