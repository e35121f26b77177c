package dev.waybill.jms;

import static dev.waybill.jms.Failures.callOrNull;
import static dev.waybill.jms.Failures.run;

import jakarta.jms.JMSConsumer;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import org.jspecify.annotations.Nullable;

final class SimplifiedConsumer implements JMSConsumer {
    private final WaybillConsumer consumer;

    SimplifiedConsumer(WaybillConsumer consumer) {
        this.consumer = consumer;
    }

    @Override
    public @Nullable String getMessageSelector() {
        return callOrNull(() -> consumer.getMessageSelector());
    }

    @Override
    public @Nullable MessageListener getMessageListener() {
        return callOrNull(() -> consumer.getMessageListener());
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) {
        run(() -> consumer.setMessageListener(listener));
    }

    @Override
    public @Nullable Message receive() {
        return receive(0);
    }

    @Override
    public @Nullable Message receive(long timeoutMillis) {
        return callOrNull(() -> consumer.receive(timeoutMillis));
    }

    @Override
    public @Nullable Message receiveNoWait() {
        return callOrNull(() -> consumer.receiveNoWait());
    }

    @Override
    public <T> @Nullable T receiveBody(Class<T> type) {
        return receiveBody(type, 0);
    }

    @Override
    public <T> @Nullable T receiveBody(Class<T> type, long timeoutMillis) {
        return body(type, WaybillConsumer.nanos(timeoutMillis));
    }

    @Override
    public <T> @Nullable T receiveBodyNoWait(Class<T> type) {
        return body(type, 0);
    }

    @Override
    public void close() {
        run(consumer::close);
    }

    private <T> @Nullable T body(Class<T> type, long timeoutNanos) {
        return callOrNull(() -> {
            WaybillMessage message = consumer.receive(timeoutNanos, type);
            return message == null ? null : message.getBody(type);
        });
    }
}
