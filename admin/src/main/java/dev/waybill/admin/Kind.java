package dev.waybill.admin;

import dev.waybill.engine.ObjectType;

/** How MQSC speaks of each type of object. */
record Kind(String noun, String heading, Notice created, Notice changed, Notice deleted, Notice details) {
    static Kind of(ObjectType type) {
        return switch (type) {
            case QMGR ->
                new Kind("queue manager", "QMNAME", Notice.QUEUE_MANAGER_CHANGED, Notice.QUEUE_MANAGER_DETAILS);
            case QLOCAL, QALIAS, QMODEL ->
                new Kind(
                        "queue",
                        "QUEUE",
                        Notice.QUEUE_CREATED,
                        Notice.QUEUE_CHANGED,
                        Notice.QUEUE_DELETED,
                        Notice.QUEUE_DETAILS);
            case TOPIC ->
                new Kind(
                        "topic",
                        "TOPIC",
                        Notice.TOPIC_CREATED,
                        Notice.TOPIC_CHANGED,
                        Notice.TOPIC_DELETED,
                        Notice.TOPIC_DETAILS);
            case SUB ->
                new Kind(
                        "subscription",
                        "SUB",
                        Notice.SUB_CREATED,
                        Notice.SUB_CHANGED,
                        Notice.SUB_DELETED,
                        Notice.SUB_DETAILS);
            case CHANNEL ->
                new Kind(
                        "channel",
                        "CHANNEL",
                        Notice.CHANNEL_CREATED,
                        Notice.CHANNEL_CHANGED,
                        Notice.CHANNEL_DELETED,
                        Notice.CHANNEL_DETAILS);
            case CFSTRUCT -> new Kind("structure", "CFSTRUCT", Notice.GROUP_CHANGED, Notice.GROUP_DETAILS);
            case MEMBER -> new Kind("member", "MEMBER", Notice.GROUP_CHANGED, Notice.GROUP_DETAILS);
        };
    }

    private Kind(String noun, String heading, Notice anyChange, Notice details) {
        this(noun, heading, anyChange, anyChange, anyChange, details);
    }
}
