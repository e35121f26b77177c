package dev.waybill.engine;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An authority record: what a user or a group may do with the objects that a profile names.
 *
 * @param profile in which {@code ?} is a character, {@code *} any within a qualifier, and {@code **} any qualifiers
 */
public record Grant(String profile, String objectType, String entity, boolean group, Set<Right> rights) {
    /** The profile of the queue manager. */
    public static final String SELF = "self";

    /** The profile that gives CRT for every name of a type. */
    public static final String CLASS = "@class";

    /** Left to right, a literal before {@code ?}, then {@code *}, then {@code **}. */
    static final Comparator<Grant> MOST_SPECIFIC_FIRST = Comparator.comparing(Grant::shape);

    public static Grant of(Definition record) {
        Map<String, String> values = record.values();
        Set<Right> rights = EnumSet.noneOf(Right.class);
        values.getOrDefault("AUTHLIST", "").lines().map(Right::valueOf).forEach(rights::add);
        return new Grant(
                values.getOrDefault("PROFILE", ""),
                values.getOrDefault("OBJTYPE", ""),
                values.getOrDefault("ENTITY", ""),
                "GROUP".equals(values.get("ENTTYPE")),
                rights);
    }

    public Definition toDefinition() {
        return new Definition(
                ObjectType.AUTHREC,
                String.join(" ", objectType, profile, entityType(), entity),
                Map.of(
                        "PROFILE",
                        profile,
                        "OBJTYPE",
                        objectType,
                        "ENTITY",
                        entity,
                        "ENTTYPE",
                        entityType(),
                        "AUTHLIST",
                        rights.stream().sorted().map(Right::name).collect(Collectors.joining("\n"))));
    }

    public String entityType() {
        return group ? "GROUP" : "PRINCIPAL";
    }

    Pattern pattern() {
        StringBuilder regex = new StringBuilder();
        for (String qualifier : profile.split("\\.", -1)) {
            regex.append(
                    qualifier.equals("**")
                            ? "(\\..*)?"
                            : "\\."
                                    + ("\\Q" + qualifier.replaceAll("\\*+", "*") + "\\E")
                                            .replace("*", "\\E[^.]*\\Q")
                                            .replace("?", "\\E[^.]\\Q"));
        }
        return Pattern.compile(regex.toString());
    }

    public boolean covers(String name) {
        return pattern().matcher("." + name).matches();
    }

    /** As a command names it. */
    public String written() {
        return "AUTHREC PROFILE('" + profile + "') OBJTYPE(" + objectType + ") " + entityType() + "('"
                + entity.replace("'", "''") + "')";
    }

    /** A name with no wildcard comes first. Otherwise a longer profile says more than one that ends where it goes on. */
    private String shape() {
        String shape = profile.replace("**", "\3")
                .replaceAll("[^*?\3]", "\0")
                .replace('?', '\1')
                .replace('*', '\2');
        return shape.chars().allMatch(kind -> kind == 0) ? "" : shape + "\4";
    }
}
