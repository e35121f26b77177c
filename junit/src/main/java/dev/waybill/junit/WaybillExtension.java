package dev.waybill.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.embedded.EmbeddedBuilder;
import dev.waybill.embedded.EmbeddedQueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.server.StartException;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Starts and closes the queue manager of a {@link WaybillTest}. A nested class shares the one around it unless it asks for its own. */
final class WaybillExtension implements BeforeAllCallback, AfterAllCallback, ParameterResolver {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(WaybillExtension.class);
    private static final AtomicInteger STARTED = new AtomicInteger();

    @Override
    public void beforeAll(ExtensionContext context) {
        var _ = queueManager(context);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        EmbeddedQueueManager own =
                context.getStore(NAMESPACE).remove(context.getUniqueId(), EmbeddedQueueManager.class);
        if (own != null) own.close();
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == EmbeddedQueueManager.class
                || (ConnectionFactory.class.isAssignableFrom(type)
                        && type.isAssignableFrom(WaybillConnectionFactory.class));
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        EmbeddedQueueManager queueManager = queueManager(context);
        return parameter.getParameter().getType() == EmbeddedQueueManager.class
                ? queueManager
                : queueManager.connectionFactory();
    }

    /** Started at the first need, since a constructor may run before {@link #beforeAll}. */
    private static EmbeddedQueueManager queueManager(ExtensionContext context) {
        Optional<WaybillTest> settings = AnnotationSupport.findAnnotation(context.getElement(), WaybillTest.class);
        if (settings.isEmpty()) return queueManager(context.getParent().orElseThrow());
        return context.getStore(NAMESPACE)
                .computeIfAbsent(
                        context.getUniqueId(),
                        id -> start(settings.get(), context.getRequiredTestClass()),
                        EmbeddedQueueManager.class);
    }

    private static EmbeddedQueueManager start(WaybillTest settings, Class<?> testClass) {
        EmbeddedBuilder builder = EmbeddedQueueManager.builder()
                .name(settings.name())
                .address(settings.address().isEmpty() ? "test-" + STARTED.incrementAndGet() : settings.address());
        try {
            for (String script : settings.scripts()) builder.mqsc(read(testClass, script));
            for (String command : settings.mqsc()) builder.mqsc(command);
            return builder.start();
        } catch (StartException | IOException e) {
            throw new ExtensionConfigurationException(String.valueOf(e.getMessage()), e);
        }
    }

    private static String read(Class<?> testClass, String script) throws IOException {
        try (InputStream in = testClass.getResourceAsStream(script)) {
            if (in != null) return new String(in.readAllBytes(), UTF_8);
            throw new IOException("no MQSC script " + script
                    + " on the class path; a name with no leading slash is looked for in package "
                    + testClass.getPackageName());
        }
    }
}
