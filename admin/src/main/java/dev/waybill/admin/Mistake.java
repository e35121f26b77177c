package dev.waybill.admin;

/** A syntax error in a command. */
final class Mistake extends Exception {
    private static final long serialVersionUID = 1L;

    /** Counts the command's characters from 1. */
    final int position;

    /** Empty if the command ends too early. */
    final String word;

    Mistake(int position, String word, String cause) {
        super(cause, null, false, false);
        this.position = position;
        this.word = word;
    }
}
