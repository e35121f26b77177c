package dev.waybill.group;

import dev.waybill.protocol.Encoder;

/** What one member can ask of another. Each request starts with its kind and the structure that it concerns. */
enum Request {
    STATUS,
    /** Which branches the member's own engine has not settled. */
    BRANCHES,
    RAFT,
    /** The line then carries verbs for the structure's engine, and its answers. */
    FORWARD,
    /** For the structure's {@link Desk}. */
    OWNER,
    /** Tests every checksum of the member's copy, and is refused if one fails. */
    EXAMINE;

    Encoder about(String structure) {
        return about(structure, 64);
    }

    Encoder about(String structure, int expectedBytes) {
        return new Encoder(expectedBytes + 64).putString(name()).putString(structure);
    }
}
