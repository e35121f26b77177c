package dev.waybill.client;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;

/** A topic to publish on. It holds nothing at the queue manager, so a wrong one is refused by its first put. */
public final class TopicHandle extends Target {
    private final Topic topic;
    private final String publisher;
    private final String name;
    private boolean closed;

    TopicHandle(Conversation conversation, Topic topic, String publisher) {
        super(conversation);
        this.topic = topic;
        this.publisher = publisher;
        this.name = "topic://" + (topic.string().isEmpty() ? topic.objectName() : topic.string());
    }

    @Override
    public void close() {
        try (var _ = conversation.hold()) {
            closed = true;
        }
    }

    @Override
    String name() {
        return name;
    }

    @Override
    boolean isShared() {
        return conversation.isInGroup();
    }

    @Override
    void write(int call, int options, Message message) {
        conversation.verbs.publish(call, topic, publisher, options, message);
    }

    @Override
    void check() throws MqException {
        super.check();
        if (closed) throw new MqException(Reason.HOBJ_ERROR.because("this handle to a topic is closed"));
    }
}
