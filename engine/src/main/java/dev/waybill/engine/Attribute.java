package dev.waybill.engine;

import static dev.waybill.engine.ObjectType.QLOCAL;
import static dev.waybill.engine.ObjectType.QMGR;

import dev.waybill.protocol.Limits;
import java.util.List;
import java.util.function.Function;

/**
 * One row of the table of objects and attributes, which drives parsing, checking, storage and display.
 *
 * @param initial the value that an object has until it is given another
 */
public record Attribute(ObjectType type, String keyword, Domain domain, String initial) {
    /** The values that an attribute can have. */
    public sealed interface Domain {}

    public record Range(int least, int most) implements Domain {}

    public record Choice(List<String> words) implements Domain {}

    /** Written bare, as the keyword or as NO and the keyword. Its value is YES or NO. */
    public record Flag() implements Domain {}

    public record Text(int maxLength) implements Domain {}

    /** Shown but never set. It reads as a number or as text. */
    public record Status(Function<QueueStatus, Object> read) implements Domain {}

    public static final String DEFAULT_LOCAL_QUEUE = "SYSTEM.DEFAULT.LOCAL.QUEUE";

    private static final int NINE_NINES = 999_999_999;

    public static final Attribute CFSTRUCT = new Attribute(QLOCAL, "CFSTRUCT", new Text(12), "");
    public static final Attribute QSGDISP = choice(QLOCAL, "QSGDISP", "QMGR", "SHARED");
    public static final Attribute CONNAME = new Attribute(ObjectType.MEMBER, "CONNAME", new Text(264), "");

    static final Attribute DEFPRTY = number(QLOCAL, "DEFPRTY", 0, Limits.MAX_PRIORITY, 0);
    static final Attribute DEFPSIST = choice(QLOCAL, "DEFPSIST", "YES", "NO");
    static final Attribute DEFSOPT = choice(QLOCAL, "DEFSOPT", "SHARED", "EXCL");
    static final Attribute GET = choice(QLOCAL, "GET", "ENABLED", "DISABLED");
    static final Attribute INDXTYPE = choice(QLOCAL, "INDXTYPE", "NONE", "MSGID", "CORRELID");
    static final Attribute MAXDEPTH = number(QLOCAL, "MAXDEPTH", 0, NINE_NINES, NINE_NINES);
    static final Attribute MAXMSGL = number(QLOCAL, "MAXMSGL", 0, Limits.MAX_BODY_BYTES, 4 << 20);
    static final Attribute MSGDLVSQ = choice(QLOCAL, "MSGDLVSQ", "PRIORITY", "FIFO");
    static final Attribute PUT = choice(QLOCAL, "PUT", "ENABLED", "DISABLED");
    static final Attribute SHARE = new Attribute(QLOCAL, "SHARE", new Flag(), "YES");

    static final Attribute MAXHANDS = number(QMGR, "MAXHANDS", 0, NINE_NINES, 100_000);
    static final Attribute QMGR_MAXMSGL = number(QMGR, "MAXMSGL", 32_768, Limits.MAX_BODY_BYTES, Limits.MAX_BODY_BYTES);
    static final Attribute MAXUMSGS = number(QMGR, "MAXUMSGS", 1, NINE_NINES, 10_000);

    private static final List<Attribute> TABLE = List.of(
            CFSTRUCT,
            status("CURDEPTH", QueueStatus::depth),
            DEFPRTY,
            DEFPSIST,
            DEFSOPT,
            new Attribute(QLOCAL, "DESCR", new Text(64), ""),
            GET,
            INDXTYPE,
            status("IPPROCS", QueueStatus::inputHandles),
            MAXDEPTH,
            MAXMSGL,
            MSGDLVSQ,
            status("OPPROCS", QueueStatus::outputHandles),
            PUT,
            QSGDISP,
            SHARE,
            new Attribute(ObjectType.CFSTRUCT, "DESCR", new Text(64), ""),
            CONNAME,
            new Attribute(QMGR, "DESCR", new Text(64), ""),
            MAXHANDS,
            QMGR_MAXMSGL,
            MAXUMSGS);

    /** What DISPLAY QSTATUS shows. */
    public static final List<Attribute> QUEUE_STATUS = List.of(
            status("CURDEPTH", QueueStatus::depth),
            status("EXAMINED", QueueStatus::examined),
            status("GETS", QueueStatus::gets),
            status("INDEXES", status -> String.join(",", status.indexes())),
            status("IPPROCS", QueueStatus::inputHandles),
            status("OPPROCS", QueueStatus::outputHandles),
            status("UNCOM", status -> status.uncommitted() == 0 ? "NO" : status.uncommitted()),
            status("WAITERS", QueueStatus::waiters),
            status("WAKEUPS", QueueStatus::wakeUps));

    /** A type's attributes, in the order of display. */
    public static List<Attribute> of(ObjectType type) {
        return TABLE.stream().filter(attribute -> attribute.type == type).toList();
    }

    private static Attribute number(ObjectType type, String keyword, int least, int most, int initial) {
        return new Attribute(type, keyword, new Range(least, most), Integer.toString(initial));
    }

    /** The first word is the default. */
    private static Attribute choice(ObjectType type, String keyword, String... words) {
        return new Attribute(type, keyword, new Choice(List.of(words)), words[0]);
    }

    private static Attribute status(String keyword, Function<QueueStatus, Object> read) {
        return new Attribute(QLOCAL, keyword, new Status(read), "");
    }
}
