package dev.waybill.network;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one queue manager has told one cluster of itself. The one with the higher version is the later.
 *
 * @param receiver its cluster receiver's name and attributes, or null once it has left
 * @param full whether it is a full repository
 * @param objects the queues and queue manager aliases that it shares, by name
 */
public record Advert(
        String cluster,
        String queueManager,
        long version,
        @Nullable Definition receiver,
        boolean full,
        boolean suspended,
        Map<String, Definition> objects) {
    /** The attributes of a cluster receiver from which the others make their senders. */
    private static final List<String> OF_CHANNEL = List.of(
            "CONNAME",
            "CLWLWGHT",
            "CLWLPRTY",
            "CLWLRANK",
            "BATCHSZ",
            "BATCHINT",
            "BATCHLIM",
            "DISCINT",
            "LONGRTY",
            "LONGTMR",
            "SHORTRTY",
            "SHORTTMR",
            "MAXMSGL",
            "NPMSPEED",
            "SSLCIPH",
            "SSLPEER",
            "USEDLQ");

    private static final List<String> OF_OBJECT =
            List.of("PUT", "DEFBIND", "DEFPRTY", "DEFPSIST", "CLWLPRTY", "CLWLRANK");
    private static final List<ObjectType> TYPES = List.of(ObjectType.QLOCAL, ObjectType.QALIAS, ObjectType.QREMOTE);
    private static final String OBJECT = "QUEUE ";

    /** What the others need of a cluster receiver. */
    static Definition shared(Definition receiver) {
        return channel(receiver.name(), receiver::get);
    }

    /** Likewise of a queue. A remote definition stands for a queue manager alias, and any other is shown as local. */
    static Definition sharedObject(Definition object) {
        boolean alias = object.type() == ObjectType.QREMOTE && object.is("RNAME", "");
        return definition(
                alias ? ObjectType.QREMOTE : object.type() == ObjectType.QLOCAL ? ObjectType.QLOCAL : ObjectType.QALIAS,
                object.name(),
                OF_OBJECT,
                object::get);
    }

    /** The reverse of {@link #values}. Throws a {@link MalformedException} at anything else. */
    static Advert of(Map<String, String> values) {
        Map<String, Definition> objects = new TreeMap<>();
        values.forEach((key, value) -> {
            if (!key.startsWith(OBJECT)) return;
            List<String> words = List.of(value.split(" ", -1));
            ObjectType type = TYPES.stream()
                    .filter(each -> each.name().equals(words.get(0)))
                    .findAny()
                    .orElse(null);
            if (type == null || words.size() != 1 + OF_OBJECT.size()) throw malformed(OBJECT);
            String name = key.substring(OBJECT.length());
            objects.put(name, definition(type, name, OF_OBJECT, keyword -> words.get(1 + OF_OBJECT.indexOf(keyword))));
        });
        String channel = values.get("CHANNEL");
        String version = values.getOrDefault("VERSION", "");
        if (!version.matches("\\d{1,17}")) throw malformed("VERSION");
        return new Advert(
                name(values.getOrDefault("CLUSTER", "")),
                name(values.getOrDefault("QMNAME", "")),
                Long.parseLong(version),
                channel == null ? null : channel(channel, keyword -> values.getOrDefault(keyword, "")),
                "YES".equals(values.get("REPOS")),
                "YES".equals(values.get("SUSPEND")),
                objects);
    }

    /** As it is sent and stored. */
    Map<String, String> values() {
        Map<String, String> values = new HashMap<>(Map.of(
                "CLUSTER",
                cluster,
                "QMNAME",
                queueManager,
                "VERSION",
                Long.toString(version),
                "REPOS",
                full ? "YES" : "NO",
                "SUSPEND",
                suspended ? "YES" : "NO"));
        if (receiver != null) {
            values.putAll(receiver.values());
            values.put("CHANNEL", receiver.name());
        }
        objects.forEach((name, object) -> values.put(
                OBJECT + name,
                object.type() + " " + OF_OBJECT.stream().map(object::get).collect(Collectors.joining(" "))));
        return values;
    }

    /** Its own number for CLWLWGHT, CLWLPRTY or CLWLRANK. */
    int number(String keyword) {
        return Objects.requireNonNull(receiver).number(keyword);
    }

    Advert at(long later) {
        return new Advert(cluster, queueManager, later, receiver, full, suspended, objects);
    }

    Advert suspended(boolean now) {
        return new Advert(cluster, queueManager, version, receiver, full, now, objects);
    }

    Advert left() {
        return new Advert(cluster, queueManager, version, null, false, false, Map.of());
    }

    String key() {
        return cluster + " " + queueManager;
    }

    private static Definition channel(String name, UnaryOperator<String> valueOf) {
        return definition(ObjectType.CHANNEL, name, OF_CHANNEL, valueOf).with("CHLTYPE", "CLUSSDR");
    }

    private static Definition definition(
            ObjectType type, String name, List<String> keywords, UnaryOperator<String> valueOf) {
        Map<String, String> values = new HashMap<>();
        for (String keyword : keywords) {
            String value = valueOf.apply(keyword);
            if (!Attribute.named(type, keyword).admits(value) || value.chars().anyMatch(Character::isISOControl))
                throw malformed(keyword);
            values.put(keyword, value);
        }
        return new Definition(type, name(name), values);
    }

    private static String name(String name) {
        if (Names.check(name).failed()) throw malformed("name");
        return name;
    }

    private static MalformedException malformed(String part) {
        return new MalformedException("a cluster's record with a bad " + part.strip());
    }
}
