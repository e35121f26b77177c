package dev.waybill.engine;

import static dev.waybill.engine.ObjectType.CHANNEL;
import static dev.waybill.engine.ObjectType.QALIAS;
import static dev.waybill.engine.ObjectType.QLOCAL;
import static dev.waybill.engine.ObjectType.QMGR;
import static dev.waybill.engine.ObjectType.QMODEL;
import static dev.waybill.engine.ObjectType.SUB;
import static dev.waybill.engine.ObjectType.TOPIC;

import dev.waybill.protocol.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One row of the {@link AttributeTable}.
 *
 * @param initial the value that an object has until it is given another
 * @param variants the types of queue, channel, rule or authentication that have it; empty for all
 * @param privileged whether only an administrator may set it
 */
public record Attribute(
        String keyword,
        Domain domain,
        String initial,
        Effect effect,
        Set<String> variants,
        boolean privileged,
        String meaning) {
    public enum Effect {
        HONOURED,
        /** Stored and shown. */
        NONE,
        /** Only its default is accepted, since ignoring another value would weaken security or change delivery. */
        REFUSED
    }

    /** The values that an attribute can have. */
    public sealed interface Domain {}

    /** A number, or one of some words. */
    public record Range(int least, int most, List<String> words) implements Domain {}

    /** Those that are refused are among the words. */
    public record Choice(List<String> words, List<String> refused) implements Domain {}

    /** Written bare, as the keyword or as NO and the keyword. Its value is YES or NO. */
    public record Flag() implements Domain {}

    /** A secret is never shown. */
    public record Text(int maxLength, boolean secret) implements Domain {}

    /** The name of another object, or blank. */
    public record Name() implements Domain {}

    /** Several values, which are stored with a line feed between them. */
    public record Several() implements Domain {}

    /** Shown, and set only by the queue manager. */
    public record Given() implements Domain {}

    /** Shown, and never stored. */
    public record Status() implements Domain {}

    private static final Map<String, List<Attribute>> TABLE = AttributeTable.read();

    /** A keyword has more than one attribute where variants differ in it. */
    private static final Map<ObjectType, Map<String, List<Attribute>>> BY_KEYWORD = Stream.of(ObjectType.values())
            .collect(Collectors.toMap(
                    type -> type, type -> of(type).stream().collect(Collectors.groupingBy(Attribute::keyword))));

    public static final Attribute CFSTRUCT = named(QLOCAL, "CFSTRUCT");
    public static final Attribute QSGDISP = named(QLOCAL, "QSGDISP");
    public static final Attribute CONNAME = named(ObjectType.MEMBER, "CONNAME");
    public static final Attribute CHANNEL_MAXMSGL = named(CHANNEL, "MAXMSGL");
    public static final Attribute SHARECNV = named(CHANNEL, "SHARECNV");
    public static final Attribute TOPICSTR = named(TOPIC, "TOPICSTR");
    public static final Attribute TOPICOBJ = named(SUB, "TOPICOBJ");
    public static final Attribute DEFTYPE = named(QMODEL, "DEFTYPE");

    static final Attribute TARGET = named(QALIAS, "TARGET");
    static final Attribute TARGTYPE = named(QALIAS, "TARGTYPE");
    static final Attribute TOPIC_DEFPRTY = named(TOPIC, "DEFPRTY");
    static final Attribute TOPIC_DEFPSIST = named(TOPIC, "DEFPSIST");
    static final Attribute DURSUB = named(TOPIC, "DURSUB");
    static final Attribute PUB = named(TOPIC, "PUB");
    static final Attribute TOPIC_SUB = named(TOPIC, "SUB");
    static final Attribute DEST = named(SUB, "DEST");
    static final Attribute DESTCLAS = named(SUB, "DESTCLAS");
    static final Attribute DURABLE = named(SUB, "DURABLE");
    static final Attribute SELECTOR = named(SUB, "SELECTOR");
    static final Attribute BOQNAME = named(QLOCAL, "BOQNAME");
    static final Attribute BOTHRESH = named(QLOCAL, "BOTHRESH");
    static final Attribute LOCAL_DEFTYPE = named(QLOCAL, "DEFTYPE");
    static final Attribute DEFPRTY = named(QLOCAL, "DEFPRTY");
    static final Attribute DEFPSIST = named(QLOCAL, "DEFPSIST");
    static final Attribute DEFSOPT = named(QLOCAL, "DEFSOPT");
    static final Attribute GET = named(QLOCAL, "GET");
    static final Attribute INDXTYPE = named(QLOCAL, "INDXTYPE");
    static final Attribute MAXDEPTH = named(QLOCAL, "MAXDEPTH");
    static final Attribute MAXMSGL = named(QLOCAL, "MAXMSGL");
    static final Attribute MSGDLVSQ = named(QLOCAL, "MSGDLVSQ");
    static final Attribute PUT = named(QLOCAL, "PUT");
    static final Attribute SHARE = named(QLOCAL, "SHARE");
    static final Attribute DEADQ = named(QMGR, "DEADQ");
    static final Attribute MAXHANDS = named(QMGR, "MAXHANDS");
    static final Attribute QMGR_MAXMSGL = named(QMGR, "MAXMSGL");
    static final Attribute MAXUMSGS = named(QMGR, "MAXUMSGS");

    /** The attributes of a type of object, or of a kind of status, in the order of display. */
    public static List<Attribute> of(String section) {
        return TABLE.getOrDefault(section, List.of());
    }

    public static List<Attribute> of(ObjectType type) {
        return of(type == ObjectType.CLNTCONN ? CHANNEL.name() : type.name());
    }

    /** With a blank variant, those of every variant. */
    public static List<Attribute> of(ObjectType type, String variant) {
        return variant.isEmpty()
                ? of(type)
                : of(type).stream().filter(attribute -> attribute.isOf(variant)).toList();
    }

    public static Attribute named(ObjectType type, String keyword) {
        return allNamed(type, keyword).getFirst();
    }

    static List<Attribute> allNamed(ObjectType type, String keyword) {
        List<Attribute> found = BY_KEYWORD.getOrDefault(type, Map.of()).get(keyword);
        if (found == null) throw new IllegalArgumentException(type + " has no " + keyword);
        return found;
    }

    boolean isOf(String variant) {
        return variants.isEmpty() || variants.contains(variant);
    }

    public boolean isSettable() {
        return !(domain instanceof Given || domain instanceof Status);
    }

    public boolean isSecret() {
        return domain instanceof Text text && text.secret;
    }

    /** Whether a value, in its stored form, is in the domain. */
    public boolean admits(String value) {
        if (domain instanceof Range range)
            return range.words.contains(value)
                    || (value.matches("-?\\d{1,10}")
                            && Long.parseLong(value) >= range.least
                            && Long.parseLong(value) <= range.most);
        if (domain instanceof Choice choice) return choice.words.contains(value);
        if (domain instanceof Flag) return value.equals("YES") || value.equals("NO");
        if (domain instanceof Text text) return value.codePointCount(0, value.length()) <= text.maxLength;
        return domain instanceof Name ? value.isEmpty() || !Names.check(value).failed() : isSettable();
    }

    public boolean refuses(String value) {
        return effect == Effect.REFUSED
                ? !value.equals(initial)
                : domain instanceof Choice choice && choice.refused.contains(value);
    }
}
