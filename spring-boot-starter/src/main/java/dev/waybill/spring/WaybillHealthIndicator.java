package dev.waybill.spring;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;

/** Signs in afresh for each check, since the application's own connections wait out an outage and would hide it. */
final class WaybillHealthIndicator extends AbstractHealthIndicator {
    private final ClientUrl url;

    WaybillHealthIndicator(ClientUrl url) {
        super("The queue manager cannot be reached");
        this.url = url;
    }

    @Override
    protected void doHealthCheck(Health.Builder health) {
        health.withDetail("url", url.toString());
        try (ClientChannel channel = ClientChannel.open(url)) {
            health.up().withDetail("queueManager", channel.queueManagerName());
        } catch (MqException e) {
            health.down()
                    .withDetail("reason", e.reason().code())
                    .withDetail("error", e.outcome().toString());
        }
    }
}
