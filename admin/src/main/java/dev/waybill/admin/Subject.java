package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.ObjectType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a command can be about: the word after its verb. */
enum Subject {
    CFSTATUS("CFSTATUS", ObjectType.CFSTRUCT),
    CFSTRUCT("CFSTRUCT", ObjectType.CFSTRUCT),
    CHANNEL("CHL", ObjectType.CHANNEL),
    GROUP("GROUP", ObjectType.MEMBER),
    MEMBER("MEMBER", ObjectType.MEMBER),
    QALIAS("QA", ObjectType.QALIAS),
    QLOCAL("QL", ObjectType.QLOCAL),
    QMGR("QMGR", ObjectType.QMGR),
    QMODEL("QM", ObjectType.QMODEL),
    QSTATUS("QS", ObjectType.QLOCAL),
    QUEUE("Q", ObjectType.QLOCAL),
    SUB("SUB", ObjectType.SUB),
    TOPIC("TOPIC", ObjectType.TOPIC),
    TOPICSTR("TOPICSTR", ObjectType.TOPIC);

    final String shortForm;
    final ObjectType type;

    Subject(String shortForm, ObjectType type) {
        this.shortForm = shortForm;
        this.type = type;
    }

    boolean allows(Verb verb) {
        boolean isObject = name().equals(type.name());
        return switch (verb) {
            case DISPLAY -> this != TOPICSTR;
            case CLEAR -> this == QLOCAL || this == TOPICSTR;
            case DELETE -> isObject && this != QMGR && this != CFSTRUCT;
            case DEFINE -> isObject && this != QMGR;
            case ALTER -> isObject;
        };
    }

    /** The types that a display covers. */
    List<ObjectType> types() {
        return this == QUEUE
                ? Stream.of(ObjectType.values()).filter(ObjectType::isQueue).toList()
                : List.of(type);
    }

    /** By keyword, in the order of display. */
    Map<String, Attribute> attributes() {
        Map<String, Attribute> byKeyword = new TreeMap<>();
        for (ObjectType each : types())
            attributesOf(each).forEach(attribute -> byKeyword.putIfAbsent(attribute.keyword(), attribute));
        return byKeyword;
    }

    List<Attribute> attributesOf(ObjectType one) {
        return this == QSTATUS ? Attribute.QUEUE_STATUS : Attribute.of(one);
    }
}
