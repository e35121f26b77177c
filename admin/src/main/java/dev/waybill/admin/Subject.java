package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.ObjectType;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a command can be about: the word after its verb. */
enum Subject {
    CFSTATUS("CFSTATUS", ObjectType.CFSTRUCT),
    CFSTRUCT("CFSTRUCT", ObjectType.CFSTRUCT),
    GROUP("GROUP", ObjectType.MEMBER),
    MEMBER("MEMBER", ObjectType.MEMBER),
    QLOCAL("QL", ObjectType.QLOCAL),
    QMGR("QMGR", ObjectType.QMGR),
    QSTATUS("QS", ObjectType.QLOCAL),
    QUEUE("Q", ObjectType.QLOCAL);

    final String shortForm;
    final ObjectType type;

    Subject(String shortForm, ObjectType type) {
        this.shortForm = shortForm;
        this.type = type;
    }

    boolean allows(Verb verb) {
        return switch (verb) {
            case DISPLAY -> true;
            case CLEAR -> this == QLOCAL;
            case DELETE -> this == QLOCAL || this == MEMBER;
            case DEFINE -> this == QLOCAL || this == MEMBER || this == CFSTRUCT;
            case ALTER -> this == QMGR || allows(Verb.DEFINE);
        };
    }

    /** By keyword, in the order of display. */
    Map<String, Attribute> attributes() {
        Map<String, Attribute> byKeyword = new LinkedHashMap<>();
        for (Attribute attribute : this == QSTATUS ? Attribute.QUEUE_STATUS : Attribute.of(type))
            byKeyword.put(attribute.keyword(), attribute);
        return byKeyword;
    }
}
