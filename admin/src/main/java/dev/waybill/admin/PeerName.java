package dev.waybill.admin;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;

/** Matches the name in a certificate with an SSLPEER, which gives some of its parts and may have asterisks in them. */
public final class PeerName {
    private static final Map<String, String> SYNONYMS =
            Map.of("E", "EMAILADDRESS", "MAIL", "EMAILADDRESS", "S", "ST", "SP", "ST", "TITLE", "T", "USERID", "UID");

    private PeerName() {}

    static boolean isValid(String pattern) {
        return pattern.isEmpty() || pattern.equals("*") || !parts(pattern).isEmpty();
    }

    /** With no certificate, whose name is blank, only a blank pattern matches. */
    public static boolean matches(String pattern, String name) {
        List<Rdn> actual = parts(name);
        return pattern.isEmpty()
                || (!actual.isEmpty()
                        && parts(pattern).stream()
                                .allMatch(wanted -> actual.stream()
                                        .anyMatch(part -> typeOf(part).equals(typeOf(wanted))
                                                && Generic.fits(valueOf(wanted), valueOf(part)))));
    }

    /** Sorts first the pattern that says most about who it is. */
    static int vagueness(String pattern) {
        int weight = 0;
        for (Rdn part : parts(pattern))
            weight += (typeOf(part).equals("CN") ? 64 : 1)
                    * (valueOf(part).equals("*") ? 0 : valueOf(part).contains("*") ? 1 : 2);
        return -weight;
    }

    private static List<Rdn> parts(String name) {
        try {
            return new LdapName(name).getRdns();
        } catch (InvalidNameException | IllegalArgumentException e) {
            return List.of();
        }
    }

    private static String typeOf(Rdn part) {
        String type = part.getType().toUpperCase(Locale.ROOT);
        return SYNONYMS.getOrDefault(type, type);
    }

    private static String valueOf(Rdn part) {
        return part.getValue().toString().toUpperCase(Locale.ROOT);
    }
}
