package dev.waybill.engine;

import dev.waybill.protocol.Reason;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Plan;
import dev.waybill.selector.Selector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one verb has come to on one queue: in this interval, and in those before it. */
public final class Tally {
    public enum Verb {
        CONNECT,
        OPEN,
        CLOSE,
        PUT,
        PUT1,
        PUBLISH,
        GET,
        BROWSE,
        INQ,
        SET,
        PREPARE,
        COMMIT,
        BACKOUT,
        OTHER,
        DISC
    }

    /** What an answer that did not come at once was waiting for. */
    enum Wait {
        LOG,
        GROUP,
        MESSAGE
    }

    /** The figures that add up, by the keywords of DISPLAY ACCOUNT. Those that end in US are kept in nanoseconds. */
    private enum Sum {
        COUNT,
        FIRSTS,
        MSGS,
        PERSIST,
        BIG,
        BYTES,
        EXAMINED,
        QTIMEMS,
        HANDED,
        WAKEUPS,
        LOGN,
        GROUPN,
        LOGUS,
        GROUPUS,
        WAITUS,
        ENGINEUS;

        long scale() {
            return name().endsWith("US") ? 1000 : 1;
        }
    }

    /** A body longer than this is big. */
    public static final int SMALL_BYTES = 4096;

    private static final int ALWAYS_TIMED = 16;
    private static final int TIMED_ONE_IN = 64;
    private static final Sum[] SUMS = Sum.values();

    /** The last that a get used. */
    String selector = "";

    private final long[] sums = new long[SUMS.length];
    private final Map<Integer, Long> failures = new TreeMap<>();
    private @Nullable Tally earlier;
    private String index = "";
    private long calls;
    private long timed;
    private long timedNanos;
    private long leastBytes = Long.MAX_VALUE;
    private long mostBytes;
    private long mostQueuedMillis;

    /** The reverse of {@link #values}. */
    static Tally of(Map<String, String> values) {
        ToLongFunction<String> number = keyword -> Long.parseLong(values.getOrDefault(keyword, "0"));
        Tally tally = new Tally();
        for (Sum sum : SUMS) tally.add(sum, number.applyAsLong(sum.name()) * sum.scale());
        Pattern.compile("(\\d+)=(\\d+)")
                .matcher(values.getOrDefault("REASONS", ""))
                .results()
                .forEach(pair -> tally.failures.put(Integer.valueOf(pair.group(1)), Long.valueOf(pair.group(2))));
        if (tally.get(Sum.MSGS) > 0) tally.leastBytes = number.applyAsLong("MINBYTES");
        tally.mostBytes = number.applyAsLong("MAXBYTES");
        tally.mostQueuedMillis = number.applyAsLong("QTIMEMAX");
        tally.index = values.getOrDefault("INDEX", "");
        return tally;
    }

    /** Reading the clock for every call would cost more than some calls do. */
    boolean timesNextCall() {
        return ++calls <= ALWAYS_TIMED || calls % TIMED_ONE_IN == 0;
    }

    /** Counts the next call only if it is not one to be timed. */
    boolean skipsTiming() {
        if (calls < ALWAYS_TIMED || (calls + 1) % TIMED_ONE_IN == 0) return false;
        calls++;
        return true;
    }

    void timed(long nanos) {
        timed++;
        timedNanos += nanos;
    }

    void waited(Wait what, long nanos) {
        add(what == Wait.LOG ? Sum.LOGUS : what == Wait.GROUP ? Sum.GROUPUS : Sum.WAITUS, nanos);
        add(what == Wait.LOG ? Sum.LOGN : what == Wait.GROUP ? Sum.GROUPN : Sum.WAKEUPS, 1);
    }

    void succeeded() {
        add(Sum.COUNT, 1);
    }

    void failed(Reason why) {
        add(Sum.COUNT, 1);
        failures.merge(why.code(), 1L, Long::sum);
    }

    void movedFirst() {
        add(Sum.FIRSTS, 1);
    }

    void handed() {
        add(Sum.HANDED, 1);
    }

    void moved(int length, boolean lasting) {
        add(Sum.COUNT, 1);
        add(Sum.MSGS, 1);
        add(Sum.BYTES, length);
        leastBytes = Math.min(leastBytes, length);
        mostBytes = Math.max(mostBytes, length);
        if (lasting) add(Sum.PERSIST, 1);
        if (length > SMALL_BYTES) add(Sum.BIG, 1);
    }

    void found(int examined, long queuedMillis) {
        add(Sum.EXAMINED, examined);
        add(Sum.QTIMEMS, queuedMillis);
        mostQueuedMillis = Math.max(mostQueuedMillis, queuedMillis);
    }

    boolean isEmpty() {
        return get(Sum.COUNT) == 0;
    }

    /** Adds the other's interval to this one's, and likewise what came before. */
    void add(Tally other) {
        addInterval(other);
        if (other.earlier != null) earlier().addInterval(other.earlier);
    }

    void addInterval(Tally other) {
        for (Sum sum : SUMS) add(sum, other.get(sum));
        if (other.timed > 0) add(Sum.ENGINEUS, Math.round((double) other.timedNanos / other.timed * other.calls));
        other.failures.forEach((why, times) -> failures.merge(why, times, Long::sum));
        leastBytes = Math.min(leastBytes, other.leastBytes);
        mostBytes = Math.max(mostBytes, other.mostBytes);
        mostQueuedMillis = Math.max(mostQueuedMillis, other.mostQueuedMillis);
        if (!other.selector.isEmpty()) selector = other.selector;
        if (!other.index.isEmpty()) index = other.index;
    }

    void endInterval() {
        if (isEmpty()) return;
        earlier().addInterval(this);
        Arrays.fill(sums, 0);
        failures.clear();
        calls = 0;
        timed = 0;
        timedNanos = 0;
        leastBytes = Long.MAX_VALUE;
        mostBytes = 0;
        mostQueuedMillis = 0;
    }

    /** A new one, of this interval and, if asked, the earlier ones. */
    Tally summed(boolean sinceStart) {
        Tally sum = new Tally();
        if (sinceStart && earlier != null) sum.addInterval(earlier);
        sum.addInterval(this);
        return sum;
    }

    /** Of one that is {@link #summed}, by the keywords of DISPLAY ACCOUNT. */
    Map<String, Object> values() {
        Map<String, Object> values = new HashMap<>();
        for (Sum sum : SUMS) values.put(sum.name(), shown(sum));
        values.put(
                "ELAPSEDUS",
                Stream.of(SUMS)
                        .filter(sum -> sum.scale() > 1)
                        .mapToLong(this::shown)
                        .sum());
        values.put(
                "FAILED", failures.values().stream().mapToLong(Long::longValue).sum());
        values.put("REASONS", failures.entrySet().stream().map(Object::toString).collect(Collectors.joining(" ")));
        values.put("SKIPPED", Math.max(0, get(Sum.EXAMINED) - get(Sum.MSGS)));
        values.put("MINBYTES", get(Sum.MSGS) == 0 ? 0 : leastBytes);
        values.put("MAXBYTES", mostBytes);
        values.put("QTIMEMAX", mostQueuedMillis);
        values.put("INDEX", selector.isBlank() ? index : indexFor(selector));
        return values;
    }

    /** Its fields alone, since its literals are the application's data. */
    static String indexFor(String selector) {
        try {
            Plan plan = Selector.parse(selector).plan();
            return plan instanceof Plan.Scan ? "SCAN" : String.join(",", new TreeSet<>(fieldsOf(plan)));
        } catch (InvalidSelector e) {
            return "";
        }
    }

    private static List<String> fieldsOf(Plan plan) {
        if (plan instanceof Plan.Lookup lookup) return List.of(lookup.index().field());
        List<Plan> branches = plan instanceof Plan.AnyOf any ? any.branches() : ((Plan.AllOf) plan).branches();
        return branches.stream().flatMap(branch -> fieldsOf(branch).stream()).toList();
    }

    private long shown(Sum sum) {
        return Math.round((double) get(sum) / sum.scale());
    }

    private Tally earlier() {
        if (earlier == null) earlier = new Tally();
        return earlier;
    }

    @SuppressWarnings("EnumOrdinal")
    private void add(Sum sum, long more) {
        sums[sum.ordinal()] += more;
    }

    @SuppressWarnings("EnumOrdinal")
    private long get(Sum sum) {
        return sums[sum.ordinal()];
    }
}
