package dev.waybill.admin;

/** The lines that answer commands, under the ids that scripts written for runmqsc look for. */
enum Notice {
    QUEUE_MANAGER_CHANGED("AMQ8005I", "Waybill queue manager changed."),
    QUEUE_CREATED("AMQ8006I", "Waybill queue created."),
    QUEUE_DELETED("AMQ8007I", "Waybill queue deleted."),
    QUEUE_CHANGED("AMQ8008I", "Waybill queue changed."),
    QUEUE_CLEARED("AMQ8022I", "Waybill queue cleared."),
    REFUSED("AMQ8101S", "Waybill could not run the command."),
    NOT_EMPTY("AMQ8143E", "Waybill queue not empty."),
    NOT_FOUND("AMQ8147E", "Waybill object not found."),
    IN_USE("AMQ8148E", "Waybill object in use."),
    ALREADY_EXISTS("AMQ8150E", "Waybill object already exists."),
    SYNTAX_ERROR("AMQ8405I", "Syntax error."),
    QUEUE_MANAGER_DETAILS("AMQ8408I", "Display Queue Manager details."),
    QUEUE_DETAILS("AMQ8409I", "Display Queue details."),
    QUEUE_STATUS("AMQ8450I", "Display queue status details."),
    CHANNEL_CREATED("AMQ8014I", "Waybill channel created."),
    CHANNEL_DELETED("AMQ8015I", "Waybill channel deleted."),
    CHANNEL_CHANGED("AMQ8016I", "Waybill channel changed."),
    CHANNEL_DETAILS("AMQ8414I", "Display Channel details."),
    SUB_CREATED("AMQ8094I", "Waybill subscription created."),
    SUB_DELETED("AMQ8095I", "Waybill subscription deleted."),
    SUB_DETAILS("AMQ8096I", "Waybill subscription inquired."),
    SUB_CHANGED("AMQ8098I", "Waybill subscription changed."),
    TOPIC_DETAILS("AMQ8633I", "Display topic details."),
    TOPIC_CREATED("AMQ8690I", "Waybill topic created."),
    TOPIC_CHANGED("AMQ8691I", "Waybill topic changed."),
    TOPIC_DELETED("AMQ8692I", "Waybill topic deleted."),
    TOPIC_STRING_CLEARED("AMQ8749I", "Waybill topic string cleared."),
    // Groups are z/OS's, and so are these ids.
    GROUP_CHANGED("CSQ9022I", "Waybill group changed."),
    GROUP_DETAILS("CSQM201I", "Display group details.");

    final String id;
    final String text;

    Notice(String id, String text) {
        this.id = id;
        this.text = text;
    }

    String line() {
        return id + ": " + text;
    }
}
