package dev.waybill.group;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The group's members and structures, as the default structure defines them at one moment. */
record Directory(List<Definition> members, List<Definition> structures) {
    /** These are kept with a definition, but MQSC neither shows nor sets them. */
    static final String SEAT = "SEAT";

    static final String FIRST_CONNAME = "FIRSTCONNAME";
    static final String FOUNDERS = "FOUNDERS";
    static final String RETIRED = "RETIRED";

    static boolean isRetired(Definition structure) {
        return structure.values().containsKey(RETIRED);
    }

    static Directory of(Administration objects) {
        return new Directory(objects.list(ObjectType.MEMBER), objects.list(ObjectType.CFSTRUCT));
    }

    /** Empty for a member that has been defined and has not yet appeared. */
    static String seatOf(Definition member) {
        return member.values().getOrDefault(SEAT, "");
    }

    static List<String> foundersOf(Definition structure) {
        return Identity.seats(structure.values().getOrDefault(FOUNDERS, ""));
    }

    /** The default structure is defined last when a group is formed. */
    boolean isComplete() {
        return !structures.isEmpty();
    }

    List<String> seats() {
        return members.stream()
                .map(Directory::seatOf)
                .filter(seat -> !seat.isEmpty())
                .sorted()
                .toList();
    }

    /** What a member was given for a founder counts, since each may have its own way there, until MQSC says otherwise. */
    static InetSocketAddress addressOf(Definition member, Map<String, InetSocketAddress> given) {
        String conname = member.get(Attribute.CONNAME);
        InetSocketAddress own = conname.equals(member.values().get(FIRST_CONNAME)) ? given.get(member.name()) : null;
        return own != null ? own : GroupOptions.parseAddress(conname);
    }

    Map<String, InetSocketAddress> addresses(Map<String, InetSocketAddress> given) {
        return members.stream().collect(Collectors.toMap(Definition::name, member -> addressOf(member, given)));
    }
}
