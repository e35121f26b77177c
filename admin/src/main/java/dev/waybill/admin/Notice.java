package dev.waybill.admin;

/** A line that answers a command, under the id that scripts written for runmqsc look for. */
record Notice(String id, String text) {
    static final Notice QUEUE_CLEARED = info(8022, "Waybill queue cleared.");
    static final Notice TOPIC_STRING_CLEARED = info(8749, "Waybill topic string cleared.");
    static final Notice REFUSED = new Notice("AMQ8101S", "Waybill could not run the command.");
    static final Notice NOT_AUTHORIZED = new Notice("AMQ8135E", "Not authorized.");
    static final Notice NOT_EMPTY = new Notice("AMQ8143E", "Waybill queue not empty.");
    static final Notice NOT_FOUND = new Notice("AMQ8147E", "Waybill object not found.");
    static final Notice IN_USE = new Notice("AMQ8148E", "Waybill object in use.");
    static final Notice ALREADY_EXISTS = new Notice("AMQ8150E", "Waybill object already exists.");
    static final Notice SYNTAX_ERROR = info(8405, "Syntax error.");
    static final Notice NO_CHANNEL_STATUS = info(8420, "Channel Status not found.");
    // For the commands that only z/OS has, as groups do, the ids are z/OS's too.
    static final Notice COMPLETED = new Notice("CSQ9022I", "Waybill command completed.");
    static final Notice GROUP_DETAILS = new Notice("CSQM201I", "Display group details.");

    static Notice info(int number, String text) {
        return new Notice("AMQ" + number + "I", text);
    }

    String line() {
        return id + ": " + text;
    }
}
