package dev.waybill.admin;

import dev.waybill.engine.ObjectType;

/** How MQSC speaks of each type of object. */
record Kind(String noun, String heading, Notice created, Notice changed, Notice deleted, Notice details) {
    static Kind of(ObjectType type) {
        return switch (type) {
            case QMGR -> of("queue manager", "QMNAME", 8005, 8005, 8005, 8408, "Queue Manager");
            case QLOCAL, QALIAS, QMODEL, QREMOTE -> of("queue", "QUEUE", 8006, 8008, 8007, 8409, "Queue");
            case TOPIC -> of("topic", "TOPIC", 8690, 8691, 8692, 8633, "topic");
            case SUB -> of("subscription", "SUB", 8094, 8098, 8095, 8096, "subscription");
            case CHANNEL, CLNTCONN -> of("channel", "CHANNEL", 8014, 8016, 8015, 8414, "Channel");
            case LISTENER -> of("listener", "LISTENER", 8626, 8623, 8628, 8630, "listener information");
            case SERVICE -> of("service", "SERVICE", 8625, 8624, 8627, 8629, "service information");
            case PROCESS -> of("process", "PROCESS", 8010, 8012, 8011, 8407, "Process");
            case NAMELIST -> of("namelist", "NAMELIST", 8552, 8551, 8553, 8550, "namelist");
            case AUTHINFO ->
                of(
                        "authentication information object",
                        "AUTHINFO",
                        8563,
                        8567,
                        8564,
                        8566,
                        "authentication information");
            case COMMINFO ->
                of("communication information object", "COMMINFO", 8858, 8860, 8859, 8861, "communication information");
            case CHLAUTH -> record("channel authentication record", "CHLAUTH", 8877, 8877, 8878);
            case AUTHREC -> record("authority record", "PROFILE", 8862, 8863, 8864);
            case USER -> plain("user", "USER", new Notice(Notice.GROUP_DETAILS.id(), "Display user details."));
            case CFSTRUCT -> plain("structure", "CFSTRUCT", Notice.GROUP_DETAILS);
            case CHSTATE, CLUSQMGR ->
                plain("cluster queue manager", "CLUSQMGR", Notice.info(8441, "Display Cluster Queue Manager details."));
            case MEMBER -> plain("member", "MEMBER", Notice.GROUP_DETAILS);
        };
    }

    private static Kind of(
            String noun, String heading, int created, int changed, int deleted, int details, String title) {
        return new Kind(
                noun,
                heading,
                Notice.info(created, "Waybill " + noun + " created."),
                Notice.info(changed, "Waybill " + noun + " changed."),
                Notice.info(deleted, "Waybill " + noun + " deleted."),
                Notice.info(details, "Display " + title + " details."));
    }

    private static Kind record(String noun, String heading, int set, int deleted, int details) {
        Notice done = Notice.info(set, "Waybill " + noun + " set.");
        return new Kind(
                noun,
                heading,
                done,
                done,
                Notice.info(deleted, "Waybill " + noun + " deleted."),
                Notice.info(details, "Display " + noun + " details."));
    }

    private static Kind plain(String noun, String heading, Notice details) {
        return new Kind(noun, heading, Notice.COMPLETED, Notice.COMPLETED, Notice.COMPLETED, details);
    }
}
