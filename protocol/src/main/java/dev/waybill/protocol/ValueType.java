package dev.waybill.protocol;

/** The byte that starts each typed value. These are stored, so they never change. */
final class ValueType {
    static final byte NULL = 0;
    static final byte BOOLEAN = 1;
    static final byte BYTE = 2;
    static final byte SHORT = 3;
    static final byte INT = 4;
    static final byte LONG = 5;
    static final byte FLOAT = 6;
    static final byte DOUBLE = 7;
    static final byte STRING = 8;
    static final byte BYTES = 9;
    static final byte CHAR = 10;

    private ValueType() {}
}
