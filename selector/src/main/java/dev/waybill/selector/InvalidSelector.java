package dev.waybill.selector;

/** Text that is not a selector. The message gives the position and the cause. */
public final class InvalidSelector extends Exception {
    private static final long serialVersionUID = 1;

    private final int position;

    InvalidSelector(int offset, String cause) {
        super("Invalid selector at position " + (offset + 1) + ": " + cause);
        this.position = offset + 1;
    }

    /** Where the fault starts, counting characters from 1. One past the last character means that the text ends early. */
    public int position() {
        return position;
    }
}
