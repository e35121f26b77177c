package dev.waybill.engine;

import static dev.waybill.engine.ObjectType.CHANNEL;
import static dev.waybill.engine.ObjectType.QALIAS;
import static dev.waybill.engine.ObjectType.QLOCAL;
import static dev.waybill.engine.ObjectType.QMGR;
import static dev.waybill.engine.ObjectType.QMODEL;
import static dev.waybill.engine.ObjectType.SUB;
import static dev.waybill.engine.ObjectType.TOPIC;

import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Topic;
import dev.waybill.selector.Selector;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One row of the table of objects and attributes, which drives parsing, checking, storage and display.
 *
 * @param initial the value that an object has until it is given another
 */
public record Attribute(String keyword, Domain domain, String initial) {
    /** The values that an attribute can have. */
    public sealed interface Domain {}

    public record Range(int least, int most) implements Domain {}

    public record Choice(List<String> words) implements Domain {}

    /** Written bare, as the keyword or as NO and the keyword. Its value is YES or NO. */
    public record Flag() implements Domain {}

    public record Text(int maxLength) implements Domain {}

    /** Shown but never set. It reads as a number or as text. */
    public record Status(Function<QueueStatus, Object> read) implements Domain {}

    /** The name of another object, or blank. */
    public record Name() implements Domain {}

    /** Shown, and set only by the queue manager. */
    public record Given() implements Domain {}

    private static final int NINE_NINES = 999_999_999;

    public static final Attribute CFSTRUCT = new Attribute("CFSTRUCT", new Text(12), "");
    public static final Attribute QSGDISP = choice("QSGDISP", "QMGR", "SHARED");
    public static final Attribute CONNAME = new Attribute("CONNAME", new Text(264), "");

    public static final Attribute CHLTYPE = choice("CHLTYPE", "SVRCONN");
    public static final Attribute CHANNEL_MAXMSGL = number("MAXMSGL", 0, Limits.MAX_BODY_BYTES, Limits.MAX_BODY_BYTES);
    public static final Attribute SHARECNV = number("SHARECNV", 0, NINE_NINES, 10);
    public static final Attribute TOPICSTR = new Attribute("TOPICSTR", new Text(Topic.MAX_LENGTH), "");
    public static final Attribute TOPICOBJ = name("TOPICOBJ", "");
    public static final Attribute DEFTYPE = choice("DEFTYPE", "TEMPDYN", "PERMDYN", "SHAREDYN");

    static final Attribute TARGET = name("TARGET", "");
    static final Attribute TARGTYPE = choice("TARGTYPE", "QUEUE", "TOPIC");

    static final Attribute TOPIC_DEFPRTY =
            choice("DEFPRTY", "ASPARENT", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9");
    static final Attribute TOPIC_DEFPSIST = choice("DEFPSIST", "ASPARENT", "YES", "NO");
    static final Attribute DURSUB = choice("DURSUB", "ASPARENT", "YES", "NO");
    static final Attribute PUB = choice("PUB", "ASPARENT", "ENABLED", "DISABLED");
    static final Attribute TOPIC_SUB = choice("SUB", "ASPARENT", "ENABLED", "DISABLED");

    static final Attribute DEST = name("DEST", "");
    static final Attribute DESTCLAS = choice("DESTCLAS", "PROVIDED", "MANAGED");
    static final Attribute DURABLE = new Attribute("DURABLE", new Given(), "YES");
    static final Attribute SELECTOR = new Attribute("SELECTOR", new Text(Selector.MAX_LENGTH), "");

    static final Attribute BOQNAME = name("BOQNAME", "");
    static final Attribute BOTHRESH = number("BOTHRESH", 0, NINE_NINES, 0);
    static final Attribute LOCAL_DEFTYPE = new Attribute("DEFTYPE", new Given(), "PREDEFINED");
    static final Attribute DEFPRTY = number("DEFPRTY", 0, Limits.MAX_PRIORITY, 0);
    static final Attribute DEFPSIST = choice("DEFPSIST", "YES", "NO");
    static final Attribute DEFSOPT = choice("DEFSOPT", "SHARED", "EXCL");
    static final Attribute GET = choice("GET", "ENABLED", "DISABLED");
    static final Attribute INDXTYPE = choice("INDXTYPE", "NONE", "MSGID", "CORRELID");
    static final Attribute MAXDEPTH = number("MAXDEPTH", 0, NINE_NINES, NINE_NINES);
    static final Attribute MAXMSGL = number("MAXMSGL", 0, Limits.MAX_BODY_BYTES, 4 << 20);
    static final Attribute MSGDLVSQ = choice("MSGDLVSQ", "PRIORITY", "FIFO");
    static final Attribute PUT = choice("PUT", "ENABLED", "DISABLED");
    static final Attribute SHARE = new Attribute("SHARE", new Flag(), "YES");

    static final Attribute DEADQ = name("DEADQ", "SYSTEM.DEAD.LETTER.QUEUE");
    static final Attribute MAXHANDS = number("MAXHANDS", 0, NINE_NINES, 100_000);
    static final Attribute QMGR_MAXMSGL = number("MAXMSGL", 32_768, Limits.MAX_BODY_BYTES, Limits.MAX_BODY_BYTES);
    static final Attribute MAXUMSGS = number("MAXUMSGS", 1, NINE_NINES, 10_000);

    private static final Attribute DESCR = new Attribute("DESCR", new Text(64), "");

    private static final List<Attribute> OF_ANY_LOCAL_QUEUE = List.of(
            BOQNAME, BOTHRESH, CFSTRUCT, DEFPRTY, DEFPSIST, DEFSOPT, DESCR, GET, INDXTYPE, MAXDEPTH, MAXMSGL, MSGDLVSQ,
            PUT, SHARE);

    private static final Map<ObjectType, List<Attribute>> TABLE = Map.of(
            QMGR,
            row(List.of(), DEADQ, DESCR, MAXHANDS, QMGR_MAXMSGL, MAXUMSGS),
            QLOCAL,
            row(
                    OF_ANY_LOCAL_QUEUE,
                    LOCAL_DEFTYPE,
                    QSGDISP,
                    status("CURDEPTH", QueueStatus::depth),
                    status("IPPROCS", QueueStatus::inputHandles),
                    status("OPPROCS", QueueStatus::outputHandles)),
            QMODEL,
            row(OF_ANY_LOCAL_QUEUE, DEFTYPE),
            QALIAS,
            row(List.of(), DEFPRTY, DEFPSIST, DESCR, GET, PUT, TARGET, TARGTYPE),
            TOPIC,
            row(List.of(), TOPIC_DEFPRTY, TOPIC_DEFPSIST, DESCR, DURSUB, PUB, TOPIC_SUB, TOPICSTR),
            SUB,
            row(List.of(), DEST, DESTCLAS, DURABLE, SELECTOR, TOPICOBJ, TOPICSTR),
            CHANNEL,
            row(List.of(), CHLTYPE, DESCR, CHANNEL_MAXMSGL, SHARECNV, choice("TRPTYPE", "TCP")),
            ObjectType.CFSTRUCT,
            row(List.of(), DESCR),
            ObjectType.MEMBER,
            row(List.of(), CONNAME));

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
        return TABLE.getOrDefault(type, List.of());
    }

    private static List<Attribute> row(List<Attribute> common, Attribute... more) {
        return Stream.concat(common.stream(), Stream.of(more))
                .sorted(Comparator.comparing(Attribute::keyword))
                .toList();
    }

    private static Attribute name(String keyword, String initial) {
        return new Attribute(keyword, new Name(), initial);
    }

    private static Attribute number(String keyword, int least, int most, int initial) {
        return new Attribute(keyword, new Range(least, most), Integer.toString(initial));
    }

    /** The first word is the default. */
    private static Attribute choice(String keyword, String... words) {
        return new Attribute(keyword, new Choice(List.of(words)), words[0]);
    }

    private static Attribute status(String keyword, Function<QueueStatus, Object> read) {
        return new Attribute(keyword, new Status(read), "");
    }
}
