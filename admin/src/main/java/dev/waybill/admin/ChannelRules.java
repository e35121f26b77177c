package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rule of SET CHLAUTH that decides about a client. */
final class ChannelRules {
    /** Kept with a rule: the channels that it is for. */
    static final String PROFILE = "PROFILE";

    /**
     * What has been proved of a client.
     *
     * @param user like the names in its certificate, blank if there is none
     * @param partner the name that another queue manager gives itself, or blank for a client
     */
    record Claim(String channel, String address, String user, String subject, String issuer, String partner) {}

    private static final List<String> MAPS = List.of("SSLPEERMAP", "USERMAP", "QMGRMAP", "ADDRESSMAP");
    private static final Comparator<Definition> MOST_SPECIFIC_FIRST = Comparator.comparing(
                    (Definition rule) -> shapeOf(profileOf(rule)))
            .thenComparingInt(rule -> MAPS.indexOf(rule.variant()))
            .thenComparing(rule -> shapeOf(rule.get("QMNAME")))
            .thenComparingInt(rule -> PeerName.vagueness(rule.get("SSLPEER")))
            .thenComparingInt(rule -> PeerName.vagueness(rule.get("SSLCERTI")))
            .thenComparing(rule -> addressOf(rule.get("ADDRESS")).breadth());

    private final Administration objects;
    private @Nullable List<Definition> sorted;

    ChannelRules(Agents agents) {
        this.objects = agents.objects;
        agents.onChange(type -> sorted = null);
    }

    static String profileOf(Definition rule) {
        return rule.values().getOrDefault(PROFILE, "");
    }

    Stream<Definition> deciding(Claim claim) {
        return Stream.of(blockingAddress(claim.address), mapping(claim, true)).filter(Objects::nonNull);
    }

    @Nullable
    Definition blockingAddress(String address) {
        return rules().filter(rule -> rule.variant().equals("BLOCKADDR")
                        && rule.list("ADDRLIST").stream()
                                .anyMatch(pattern -> addressOf(pattern).matches(address)))
                .findFirst()
                .orElse(null);
    }

    /** After a rule that only warns, the next is used. */
    @Nullable
    Definition mapping(Claim claim, boolean warningsToo) {
        return rules().filter(rule -> MAPS.contains(rule.variant())
                        && Generic.fits(profileOf(rule), claim.channel)
                        && addressOf(rule.get("ADDRESS")).matches(claim.address))
                .filter(rule -> (rule.is("CLNTUSER", "") || rule.is("CLNTUSER", claim.user))
                        && PeerName.matches(rule.get("SSLPEER"), claim.subject)
                        && PeerName.matches(rule.get("SSLCERTI"), claim.issuer))
                .filter(rule -> !rule.variant().equals("QMGRMAP")
                        || (!claim.partner.isEmpty() && Generic.fits(rule.get("QMNAME"), claim.partner)))
                .filter(rule -> warningsToo || !(rule.is("WARN", "YES") && rule.is("USERSRC", "NOACCESS")))
                .findFirst()
                .orElse(null);
    }

    /** Only the most specific list counts, after any that only warn, so that one channel can admit those whom the rest block. */
    List<Definition> blockingUser(Caller caller) {
        List<Definition> found = new ArrayList<>();
        for (Definition rule : rules().filter(
                        rule -> rule.variant().equals("BLOCKUSER") && Generic.fits(profileOf(rule), caller.channel()))
                .toList()) {
            if (rule.list("USERLIST").stream()
                    .anyMatch(user ->
                            user.equals(caller.user()) || (user.equals("*MQADMIN") && caller.isAdministrator())))
                found.add(rule);
            if (rule.is("WARN", "NO")) break;
        }
        return found;
    }

    private Stream<Definition> rules() {
        if (sorted == null)
            sorted = objects.queueManager().is("CHLAUTH", "DISABLED")
                    ? List.of()
                    : objects.list(ObjectType.CHLAUTH).stream()
                            .sorted(MOST_SPECIFIC_FIRST)
                            .toList();
        return sorted.stream();
    }

    private static AddressPattern addressOf(String pattern) {
        return Objects.requireNonNull(AddressPattern.parse(pattern.isEmpty() ? "*" : pattern));
    }

    /** A whole name sorts first. Otherwise a character sorts before an asterisk, from the left. */
    private static String shapeOf(String profile) {
        return profile.contains("*") ? profile.replaceAll("[^*]", "0").replace('*', '1') + "2" : "";
    }
}
