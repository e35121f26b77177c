package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import org.slf4j.Logger;

/** Sends the log to standard error. It is set up in code, since parsing XML and a pattern would slow every start. */
public final class StandardErrorLogging extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        if (System.getProperty("logback.configurationFile") != null) return ExecutionStatus.INVOKE_NEXT_IF_ANY;
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setContext(loggers);
        encoder.setCharset(UTF_8);
        encoder.setLayout(new Line());
        encoder.start();
        ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
        appender.setContext(loggers);
        appender.setTarget("System.err");
        appender.setEncoder(encoder);
        appender.start();
        var root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(Level.toLevel(System.getenv("WAYBILL_LOG_LEVEL"), Level.INFO));
        root.addAppender(appender);
        // Ratis logs a stack trace for each try at a member that is away, which the member reports once in its own
        // words.
        if (!root.isDebugEnabled()) {
            loggers.getLogger("org.apache.ratis").setLevel(Level.ERROR);
            // Of a sender's failure, the cause is worth more than the change of state.
            loggers.getLogger("org.apache.ratis.util.LifeCycle").setLevel(Level.OFF);
            loggers.getLogger("org.apache.ratis.server.leader.LogAppenderDaemon")
                    .setLevel(Level.WARN);
        }
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static final class Line extends LayoutBase<ILoggingEvent> {
        private final DateTimeFormatter time =
                new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

        @Override
        public String doLayout(ILoggingEvent event) {
            IThrowableProxy cause = event.getThrowableProxy();
            return time.format(event.getInstant()) + " " + event.getLevel() + " " + event.getFormattedMessage() + "\n"
                    + (cause == null ? "" : ThrowableProxyUtil.asString(cause));
        }
    }
}
