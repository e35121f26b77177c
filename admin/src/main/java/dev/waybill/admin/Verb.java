package dev.waybill.admin;

enum Verb {
    ALTER("ALT"),
    CLEAR("CLEAR"),
    DEFINE("DEF"),
    DELETE("DEL"),
    DISPLAY("DIS");

    final String shortForm;

    Verb(String shortForm) {
        this.shortForm = shortForm;
    }
}
