package dev.waybill.amqp;

import dev.waybill.protocol.JmsNames;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Topic;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.types.DescribedType;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Released;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.TerminusDurability;
import org.apache.qpid.protonj2.types.messaging.TerminusExpiryPolicy;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.jspecify.annotations.Nullable;

/** What a receiving client's attach asks for: a queue or a subscription, and its filters. */
final class Feed {
    private static final Symbol COPY = Symbol.valueOf("copy");
    private static final Symbol SHARED = Symbol.valueOf("shared");
    private static final Symbol GLOBAL = Symbol.valueOf("global");
    private static final Set<Object> SELECTOR =
            Set.of(Symbol.valueOf("apache.org:selector-filter:string"), UnsignedLong.valueOf(0x468C_0000_0004L));
    private static final Set<Object> NO_LOCAL =
            Set.of(Symbol.valueOf("apache.org:no-local-filter:list"), UnsignedLong.valueOf(0x468C_0000_0003L));

    /** The answer to the attach, which has only the filters that are honoured. */
    final Source source;
    /** Whether the attach had no source, and so asks for the durable subscription of the link's name. */
    final boolean resumes;

    private final Address address;
    private final Container container;
    private final String name;
    private final boolean shared;
    private final boolean durable;
    private String selector = "";
    private boolean noLocal;

    Feed(Container container, Sender link) throws Refusal {
        this.container = container;
        Source given = link.getRemoteSource();
        resumes = given == null;
        source = given != null
                ? given
                : new Source()
                        .setCapabilities(Address.TOPIC)
                        .setDurable(TerminusDurability.UNSETTLED_STATE)
                        .setExpiryPolicy(TerminusExpiryPolicy.NEVER);
        if (source.isDynamic() && Address.asksForTopic(source.getCapabilities()))
            source.setAddress(JmsNames.newTemporaryTopic());
        address = addressOf(source);
        Symbol[] capabilities = resumes ? link.getRemoteDesiredCapabilities() : source.getCapabilities();
        shared = Container.has(capabilities, SHARED);
        durable = address.isTopic() && source.getDurable() != TerminusDurability.NONE;
        // The links of a shared subscription differ after a bar.
        name = !durable && !shared
                ? ""
                : JmsNames.ofSubscription(
                        Container.has(capabilities, GLOBAL) ? null : container.id(),
                        shared ? link.getName().split("\\|", 2)[0] : link.getName(),
                        durable);
        readFilters();
        source.setDefaultOutcome(Released.getInstance());
    }

    static boolean browses(Sender link) {
        Source source = link.getRemoteSource();
        return source != null
                && COPY.equals(source.getDistributionMode())
                && !addressOf(source).isTopic();
    }

    Attachment.Opener opener(int queueOptions) {
        if (address.isTopic()) return subscriber(shared);
        if (source.isDynamic())
            return (verbs, call, handle) -> verbs.operate(call, handle, Address.temporaryQueue(queueOptions, selector));
        String queue = address.at(container.channel.entrance.queueManager());
        return (verbs, call, handle) -> verbs.open(call, handle, queue, queueOptions, selector);
    }

    Attachment.Opener subscriber(boolean sharing) {
        Subscribe request = Subscribe.to(Topic.of(address.name()))
                .named(name)
                .withOptions(Mqi.MQSO_RESUME
                        | (resumes ? 0 : Mqi.MQSO_CREATE | Mqi.MQSO_ALTER)
                        | (durable ? Mqi.MQSO_DURABLE : 0)
                        | (sharing ? Subscribe.SHARED : 0))
                .selecting(selector)
                .exceptFrom(noLocal ? JmsNames.ofClient(container.id()) : "");
        return (verbs, call, handle) -> verbs.operate(call, handle, request);
    }

    /** Null unless it is a durable subscription. */
    @Nullable
    String durableName() {
        return durable ? name : null;
    }

    Address address() {
        return addressOf(source);
    }

    private static Address addressOf(Source source) {
        return Address.parse(
                Objects.requireNonNullElse(source.getAddress(), ""), Address.asksForTopic(source.getCapabilities()));
    }

    private void readFilters() throws Refusal {
        if (source.getFilter() == null) return;
        Map<Symbol, Object> honoured = new LinkedHashMap<>();
        for (Map.Entry<Symbol, Object> entry : source.getFilter().entrySet()) {
            if (!(entry.getValue() instanceof DescribedType filter) || filter.getDescriptor() == null) continue;
            if (SELECTOR.contains(filter.getDescriptor())) {
                if (!(filter.getDescribed() instanceof String text) || !selector.isEmpty())
                    throw new Refusal(AmqpError.INVALID_FIELD, "give one selector, as a string");
                selector = text.isBlank() ? "" : text;
            } else if (NO_LOCAL.contains(filter.getDescriptor()) && address.isTopic()) noLocal = true;
            else continue;
            honoured.put(entry.getKey(), filter);
        }
        source.setFilter(honoured.isEmpty() ? null : honoured);
    }
}
