package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.ObjectType;
import java.util.List;
import java.util.stream.Stream;

/** What a command can be about: the word after its verb. */
enum Subject {
    ACCOUNT("", ObjectType.QMGR, "DISPLAY"),
    ADVICE("", ObjectType.QMGR, "DISPLAY"),
    AUTHINFO("", ObjectType.AUTHINFO, "EDIT"),
    AUTHREC("", ObjectType.AUTHREC, "DISPLAY SET DELETE"),
    CFSTATUS("", ObjectType.CFSTRUCT, "DISPLAY"),
    CFSTRUCT("", ObjectType.CFSTRUCT, "EDIT"),
    CHANNEL("CHL", ObjectType.CHANNEL, "EDIT START STOP PING RESET RESOLVE"),
    CHLAUTH("", ObjectType.CHLAUTH, "DISPLAY SET"),
    CHSTATUS("CHS", ObjectType.CHANNEL, "DISPLAY"),
    CLUSQMGR("", ObjectType.QMGR, "DISPLAY"),
    CLUSTER("", ObjectType.QMGR, "REFRESH RESET"),
    CMDSERV("CS", ObjectType.QMGR, "START STOP"),
    COMMINFO("", ObjectType.COMMINFO, "EDIT"),
    CONN("", ObjectType.QMGR, "DISPLAY STOP"),
    ENTAUTH("", ObjectType.AUTHREC, "DISPLAY"),
    GROUP("", ObjectType.MEMBER, "DISPLAY"),
    LISTENER("LSTR", ObjectType.LISTENER, "EDIT START STOP"),
    LOGSTATUS("", ObjectType.QMGR, "DISPLAY"),
    LSSTATUS("", ObjectType.LISTENER, "DISPLAY"),
    MEMBER("", ObjectType.MEMBER, "EDIT"),
    NAMELIST("NL", ObjectType.NAMELIST, "EDIT"),
    PROCESS("PRO", ObjectType.PROCESS, "EDIT"),
    PUBSUB("", ObjectType.QMGR, "DISPLAY"),
    QALIAS("QA", ObjectType.QALIAS, "EDIT"),
    QCLUSTER("QC", ObjectType.QLOCAL, "DISPLAY"),
    QLOCAL("QL", ObjectType.QLOCAL, "EDIT CLEAR MOVE"),
    QMGR("", ObjectType.QMGR, "ALTER DISPLAY DUMP PING SUSPEND RESUME"),
    QMODEL("QM", ObjectType.QMODEL, "EDIT"),
    QMSTATUS("QMS", ObjectType.QMGR, "DISPLAY"),
    QREMOTE("QR", ObjectType.QREMOTE, "EDIT"),
    QSTATS("", ObjectType.QLOCAL, "RESET"),
    QSTATUS("QS", ObjectType.QLOCAL, "DISPLAY"),
    QUEUE("Q", ObjectType.QLOCAL, "DISPLAY"),
    SBSTATUS("", ObjectType.SUB, "DISPLAY"),
    SECURITY("SEC", ObjectType.QMGR, "REFRESH"),
    SERVICE("", ObjectType.SERVICE, "EDIT START STOP"),
    SUB("", ObjectType.SUB, "EDIT"),
    SVSTATUS("", ObjectType.SERVICE, "DISPLAY"),
    TOPIC("", ObjectType.TOPIC, "EDIT"),
    TOPICSTR("", ObjectType.TOPIC, "CLEAR"),
    TPSTATUS("TPS", ObjectType.TOPIC, "DISPLAY"),
    USER("", ObjectType.USER, "EDIT");

    final String shortForm;
    final ObjectType type;
    private final String verbs;

    /** Among the verbs, EDIT stands for the four that every object has. */
    Subject(String shortForm, ObjectType type, String verbs) {
        this.shortForm = shortForm;
        this.type = type;
        this.verbs = " " + verbs.replace("EDIT", "DEFINE ALTER DELETE DISPLAY") + " ";
    }

    static List<Subject> of(Verb verb) {
        return Stream.of(values()).filter(subject -> subject.allows(verb)).toList();
    }

    boolean allows(Verb verb) {
        return verbs.contains(" " + verb + " ");
    }

    boolean takesNoName() {
        return this == QMGR
                || this == QMSTATUS
                || this == LOGSTATUS
                || this == PUBSUB
                || this == GROUP
                || this == CMDSERV
                || type == ObjectType.AUTHREC;
    }

    /** Whether it is a type of object, and not a status or a part. */
    boolean isObject() {
        return this == QUEUE || name().equals(type.name());
    }

    /** The types that it covers. */
    List<ObjectType> types() {
        if (this == CHANNEL) return List.of(ObjectType.CHANNEL, ObjectType.CLNTCONN);
        return this == QUEUE
                ? Stream.of(ObjectType.values()).filter(ObjectType::isQueue).toList()
                : List.of(type);
    }

    List<Attribute> attributes() {
        return isObject()
                ? types().stream().flatMap(each -> Attribute.of(each).stream()).toList()
                : Attribute.of(name());
    }
}
