package dev.waybill.tests.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.LocalQueueManager;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.MessageProducer;
import jakarta.jms.TextMessage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.jms.listener.SessionAwareMessageListener;

class SpringTest {
    /** With reconnection Waybill hides the restart, and without it Spring's own recovery takes over. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTemplateAndAListenerContainerRideThroughARestart(boolean reconnects, @TempDir Path data) throws Exception {
        try (var queueManager = new LocalQueueManager(data)) {
            queueManager.mqsc("DEFINE QLOCAL(IN)");
            queueManager.mqsc("DEFINE QLOCAL(OUT)");
            var factory = new CachingConnectionFactory(
                    new WaybillConnectionFactory(queueManager.url() + (reconnects ? "" : "?reconnectMillis=0")));
            var template = new JmsTemplate(factory);
            template.setReceiveTimeout(30_000);
            DefaultMessageListenerContainer container = echo(factory);
            try {
                template.convertAndSend("IN", "first");
                assertThat(template.sendAndReceive("IN", session -> session.createTextMessage("ask"))
                                .getBody(String.class))
                        .isEqualTo("ASK");
                Eventually.holds(() -> queueManager.status("IN", "CURDEPTH") == 0);

                queueManager.restart();

                if (!reconnects)
                    Eventually.holds(() -> catchThrowable(() -> template.browse(
                                    "IN",
                                    (session, browser) ->
                                            browser.getEnumeration().hasMoreElements()))
                            == null);
                for (int i = 0; i < 20; i++) template.convertAndSend("IN", "m" + i);
                List<Object> answers = new ArrayList<>();
                for (int i = 0; i <= 20; i++) answers.add(template.receiveAndConvert("OUT"));
                assertThat(answers).doesNotHaveDuplicates().doesNotContainNull().contains("FIRST", "M0", "M19");
            } finally {
                container.shutdown();
                factory.destroy();
            }
            assertThat(queueManager.status("IN", "CURDEPTH") + queueManager.status("OUT", "CURDEPTH"))
                    .isZero();
        }
    }

    private static DefaultMessageListenerContainer echo(ConnectionFactory factory) {
        var container = new DefaultMessageListenerContainer();
        container.setConnectionFactory(factory);
        container.setDestinationName("IN");
        container.setSessionTransacted(true);
        container.setConcurrentConsumers(2);
        container.setReceiveTimeout(100);
        container.setRecoveryInterval(50);
        container.setMessageListener((SessionAwareMessageListener<TextMessage>) (request, session) -> {
            Destination to = request.getJMSReplyTo() == null ? session.createQueue("OUT") : request.getJMSReplyTo();
            try (MessageProducer producer = session.createProducer(to)) {
                producer.send(session.createTextMessage(request.getText().toUpperCase(Locale.ROOT)));
            }
        });
        container.afterPropertiesSet();
        container.start();
        return container;
    }
}
