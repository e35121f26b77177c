package dev.waybill.server;

import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.NamingSecurityException;
import javax.naming.PartialResultException;
import javax.naming.directory.Attribute;
import javax.naming.directory.DirContext;
import javax.naming.directory.InitialDirContext;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;

/** The LDAP directory of an AUTHINFO, asked about one password. It blocks. */
record Directory(Definition settings, Keys keys, boolean mayBePlain) {
    private static final String TIMEOUT_MILLIS = "4000";
    private static final int MOST_GROUPS = 1000;
    private static final Pattern HOST = Pattern.compile("([^\\s,()]+)\\s*(?:\\(\\s*(\\d+)\\s*\\))?");

    private record Entry(String dn, String name, List<String> memberOf) {}

    Proof check(String user, String password) {
        if (SignIn.isReserved(user)) return reserved(user);
        try {
            DirContext searcher = bind(settings.get("LDAPUSER"), settings.get("LDAPPWD"));
            try {
                return check(searcher, user, password);
            } finally {
                searcher.close();
            }
        } catch (NamingException | IOException e) {
            return new Proof.Unchecked("the directory of " + settings.name() + " cannot be asked: " + e);
        } finally {
            DirectorySockets.CHOSEN.remove();
        }
    }

    private Proof check(DirContext searcher, String user, String password) throws NamingException, IOException {
        String shortName = setting("SHORTUSR", "uid");
        List<Entry> found = search(
                searcher,
                settings.get("BASEDNU"),
                SearchControls.SUBTREE_SCOPE,
                setting("CLASSUSR", "inetOrgPerson"),
                setting("USRFIELD", shortName),
                user,
                shortName);
        if (found.size() != 1)
            return new Proof.Wrong("the directory has " + found.size() + " such users with a " + shortName);
        Entry entry = found.get(0);
        if (SignIn.isReserved(entry.name)) return reserved(entry.name);
        try {
            bind(entry.dn, password).close();
        } catch (NamingSecurityException e) {
            return new Proof.Wrong("the directory refused the password");
        }
        return new Proof.Right(entry.name, settings.is("AUTHORMD", "OS") ? null : groupsOf(searcher, entry));
    }

    private Set<String> groupsOf(DirContext searcher, Entry user) throws NamingException {
        Map<String, String> names = new HashMap<>();
        ArrayDeque<Entry> members = new ArrayDeque<>(List.of(user));
        while (!members.isEmpty() && names.size() < MOST_GROUPS) {
            for (Entry group : groupsWith(searcher, members.remove())) {
                if (names.put(group.dn, group.name) == null && settings.is("NESTGRP", "YES")) members.add(group);
            }
        }
        // Whoever can name a group in the directory must not thereby own the queue manager.
        return names.values().stream()
                .filter(name -> !name.equals(Caller.ADMINISTRATORS))
                .collect(Collectors.toUnmodifiableSet());
    }

    private List<Entry> groupsWith(DirContext searcher, Entry member) throws NamingException {
        String base = settings.get("BASEDNG");
        String kind = setting("CLASSGRP", "groupOfNames");
        String name = setting("GRPFIELD", "cn");
        if (!settings.is("AUTHORMD", "SEARCHUSR"))
            return search(
                    searcher,
                    base,
                    SearchControls.SUBTREE_SCOPE,
                    kind,
                    link(),
                    settings.is("AUTHORMD", "SRCHGRPSN") ? member.name : member.dn,
                    name);
        List<Entry> groups = new ArrayList<>();
        for (String dn : member.memberOf) {
            try {
                if (new LdapName(dn).startsWith(new LdapName(base)))
                    groups.addAll(search(searcher, dn, SearchControls.OBJECT_SCOPE, kind, "objectClass", kind, name));
            } catch (NameNotFoundException deleted) {
                // A user's entry can outlast its groups.
            }
        }
        return groups;
    }

    /** JNDI escapes the values as it puts them in the filter. */
    @SuppressWarnings("BanJNDI") // Only attributes are asked for, so no object is made from what the directory holds.
    private List<Entry> search(
            DirContext searcher, String base, int scope, String kind, String field, String value, String nameField)
            throws NamingException {
        String[] wanted =
                settings.is("AUTHORMD", "SEARCHUSR") ? new String[] {nameField, link()} : new String[] {nameField};
        NamingEnumeration<SearchResult> results = searcher.search(
                new LdapName(base),
                "(&(objectClass={0})(" + field + "={1}))",
                new Object[] {kind, value},
                new SearchControls(scope, 0, 0, wanted, false, false));
        List<Entry> entries = new ArrayList<>();
        try {
            while (results.hasMore()) {
                SearchResult result = results.next();
                List<String> names = valuesOf(result, nameField);
                if (!names.isEmpty())
                    entries.add(new Entry(result.getNameInNamespace(), names.get(0), valuesOf(result, link())));
            }
        } catch (PartialResultException referrals) {
            // They are not followed, since that would take a password to a host that CONNAME does not name.
        } finally {
            results.close();
        }
        return entries;
    }

    private static List<String> valuesOf(SearchResult result, String field) throws NamingException {
        Attribute attribute = result.getAttributes().get(field);
        return attribute == null
                ? List.of()
                : Collections.list(attribute.getAll()).stream()
                        .map(String::valueOf)
                        .toList();
    }

    @SuppressWarnings("JdkObsolete") // JNDI takes nothing but a Hashtable.
    private DirContext bind(String dn, String password) throws NamingException, IOException {
        Hashtable<String, String> environment = new Hashtable<>(Map.of(
                Context.INITIAL_CONTEXT_FACTORY,
                "com.sun.jndi.ldap.LdapCtxFactory",
                Context.PROVIDER_URL,
                urls(),
                Context.REFERRAL,
                "ignore",
                Context.SECURITY_AUTHENTICATION,
                dn.isEmpty() ? "none" : "simple",
                Context.SECURITY_PRINCIPAL,
                dn,
                Context.SECURITY_CREDENTIALS,
                password,
                "com.sun.jndi.ldap.connect.timeout",
                TIMEOUT_MILLIS,
                "com.sun.jndi.ldap.read.timeout",
                TIMEOUT_MILLIS));
        if (!settings.is("SECCOMM", "NO")) {
            // JNDI checks the host's name on any TLS socket that it is given.
            DirectorySockets.CHOSEN.set(
                    keys.asClient(settings.is("SECCOMM", "YES")).getSocketFactory());
            Thread.currentThread().setContextClassLoader(DirectorySockets.class.getClassLoader());
            environment.put("java.naming.ldap.factory.socket", DirectorySockets.class.getName());
        }
        return new InitialDirContext(environment);
    }

    private String urls() throws IOException {
        boolean plain = settings.is("SECCOMM", "NO");
        List<String> urls = new ArrayList<>();
        for (MatchResult found : HOST.matcher(settings.get("CONNAME")).results().toList()) {
            String host = found.group(1);
            if (plain && !mayBePlain && !isLoopback(host))
                throw new IOException("passwords would go to " + host
                        + " in clear; set SECCOMM(YES), or ALTER QMGR PLAINPWD(ANYWHERE)");
            urls.add((plain ? "ldap://" : "ldaps://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                    + Objects.requireNonNullElse(found.group(2), plain ? "389" : "636"));
        }
        if (urls.isEmpty()) throw new IOException("its CONNAME is blank");
        return String.join(" ", urls);
    }

    private static boolean isLoopback(String host) throws IOException {
        return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
    }

    private String link() {
        return setting(
                "FINDGRP",
                settings.is("AUTHORMD", "SEARCHUSR")
                        ? "memberOf"
                        : settings.is("AUTHORMD", "SRCHGRPSN") ? "memberUid" : "member");
    }

    private String setting(String keyword, String otherwise) {
        return settings.is(keyword, "") ? otherwise : settings.get(keyword);
    }

    private static Proof reserved(String name) {
        return new Proof.Wrong(name + " is an administrator's name, which no directory can vouch for");
    }
}
