package dev.waybill.group;

import dev.waybill.engine.Engine;
import dev.waybill.engine.Part;
import dev.waybill.protocol.Answers;
import org.jspecify.annotations.Nullable;

/** A place where queues are: this member's own engine, or a structure, whose engine is wherever its leader is. */
interface Site {

    /** Null for the member's own. */
    @Nullable
    Structure structure();

    /** This member's engine for the site, which has its definitions whether or not it owns them. */
    Engine engine();

    /** Call this only while the site is served. Returns null if a later epoch has begun. */
    @Nullable
    Part converse(long id, int epoch, Answers answers);
}
