package dev.waybill.jms;

import java.io.ObjectInputFilter;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a received ObjectMessage may hold: the JDK's value types and collections, and the application's own packages.
 *
 * @param packages each allows its subpackages too
 */
record ObjectFilter(List<String> packages) {
    private static final int MAX_DEPTH = 100;

    /** A hash table has more slots than its entries have bytes, but never this many times more. */
    private static final int SLOTS_FOR_EACH_BYTE = 8;

    private static final Set<String> COLLECTION_PACKAGES = Set.of("java.util", "java.util.concurrent");
    private static final Set<String> VALUE_PACKAGES =
            Set.of("java.math", "java.time", "java.time.chrono", "java.time.zone");
    private static final Set<String> VALUE_TYPES = Set.of(
            "java.lang.Object",
            "java.lang.String",
            "java.lang.Boolean",
            "java.lang.Character",
            "java.lang.Number",
            "java.lang.Byte",
            "java.lang.Short",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Float",
            "java.lang.Double",
            "java.lang.Enum",
            "java.lang.StringBuilder",
            "java.lang.StringBuffer",
            "java.net.URI",
            "java.sql.Date",
            "java.sql.Time",
            "java.sql.Timestamp",
            "java.util.BitSet",
            "java.util.Currency",
            "java.util.Date",
            "java.util.Locale",
            "java.util.UUID",
            // The forms in which collections are written.
            "java.util.CollSer",
            "java.util.EnumSet$SerializationProxy",
            "java.util.concurrent.ConcurrentHashMap$Segment",
            "java.util.concurrent.locks.ReentrantLock",
            "java.util.concurrent.locks.ReentrantLock$Sync",
            "java.util.concurrent.locks.ReentrantLock$NonfairSync",
            "java.util.concurrent.locks.AbstractQueuedSynchronizer",
            "java.util.concurrent.locks.AbstractOwnableSynchronizer",
            "java.io.Serializable");

    /** Takes names with commas between them. */
    static ObjectFilter allowing(String packages) {
        return new ObjectFilter(Arrays.stream(packages.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList());
    }

    ObjectInputFilter forBody(int length, Consumer<String> refusals) {
        return info -> {
            String refusal = refusal(info, length);
            if (refusal == null) return ObjectInputFilter.Status.ALLOWED;
            refusals.accept(refusal);
            return ObjectInputFilter.Status.REJECTED;
        };
    }

    private @Nullable String refusal(ObjectInputFilter.FilterInfo info, long length) {
        if (info.depth() > MAX_DEPTH) return "the object is nested more than " + MAX_DEPTH + " deep";
        if (info.arrayLength() > SLOTS_FOR_EACH_BYTE * length) {
            return "an array of " + info.arrayLength() + " cannot come from a body of " + length + " bytes";
        }
        Class<?> type = info.serialClass();
        while (type != null && type.isArray()) type = type.getComponentType();
        if (type == null || allows(type)) return null;
        return type.getName() + " may not be deserialized; add " + type.getPackageName()
                + " to the connection factory's allowedPackages";
    }

    private boolean allows(Class<?> type) {
        String home = type.getPackageName();
        if (type.isPrimitive() || VALUE_TYPES.contains(type.getName()) || VALUE_PACKAGES.contains(home)) return true;
        if (COLLECTION_PACKAGES.contains(home)
                && (Collection.class.isAssignableFrom(type)
                        || Map.class.isAssignableFrom(type)
                        || Map.Entry.class.isAssignableFrom(type))) {
            return true;
        }
        return packages.stream().anyMatch(allowed -> home.equals(allowed) || home.startsWith(allowed + "."));
    }
}
