package dev.waybill.admin;

enum Verb {
    ALTER("ALT"),
    CLEAR(""),
    DEFINE("DEF"),
    DELETE("DEL"),
    DISPLAY("DIS"),
    DUMP(""),
    MOVE(""),
    PING(""),
    REFRESH("REF"),
    RESET(""),
    RESOLVE("RES"),
    RESUME(""),
    SET(""),
    START("STA"),
    STOP(""),
    SUSPEND("");

    final String shortForm;

    Verb(String shortForm) {
        this.shortForm = shortForm;
    }
}
