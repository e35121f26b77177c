package dev.waybill.cli;

import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, drawn only for a person at a terminal. */
final class Progress implements AutoCloseable {
    private static final int COLUMNS = 79;

    private final @Nullable ProgressBar bar;

    @SuppressWarnings("SystemConsoleNull") // Java 25 has no console where there is no terminal.
    Progress(String task, String unit, long unitSize) {

        bar = System.console() == null
                ? null
                : ProgressBar.builder()
                        .setTaskName(task)
                        .setUnit(unit, unitSize)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(200)
                        .setConsumer(new ConsoleProgressBarConsumer(System.err, COLUMNS))
                        .build();
    }

    void show(long done, long total) {
        if (bar != null) bar.maxHint(total).stepTo(done);
    }

    @Override
    public void close() {
        if (bar != null) bar.close();
    }
}
