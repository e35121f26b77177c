package dev.waybill.server;

import dev.waybill.admin.Controls;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.Map;
import java.util.function.Consumer;

/** The listeners and services that MQSC starts and stops. */
final class Parts implements Controls {
    private static final Outcome NOT_RUN =
            Reason.FUNCTION_NOT_SUPPORTED.because("listeners and services can be defined, and are not run");

    @Override
    public void start(Definition object, Consumer<Outcome> answer) {
        answer.accept(NOT_RUN);
    }

    @Override
    public void stop(Definition object, Consumer<Outcome> answer) {
        answer.accept(NOT_RUN);
    }

    @Override
    public Map<String, Map<String, Object>> running(ObjectType type) {
        return Map.of();
    }

    @Override
    public void refreshSecurity(Consumer<Outcome> answer) {
        answer.accept(Outcome.OK);
    }
}
