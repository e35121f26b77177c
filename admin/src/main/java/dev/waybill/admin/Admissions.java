package dev.waybill.admin;

import dev.waybill.engine.Agents;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Event;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.network.MessageChannels;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides, for every front door, whether a client may connect and with whose authority, and knows who is connected. */
public final class Admissions {

    private static final long QUIESCE_POLL_MILLIS = 100;

    /** A client that was admitted has a caller and a channel. */
    public record Verdict(
            Outcome outcome,
            @Nullable Caller caller,
            @Nullable Definition channel) {}

    private record Instance(Applicant applicant, Caller caller, long sinceMillis) {}

    /** The rule's words go to the audit log alone. */
    private static final class Refusal extends Exception {
        private static final long serialVersionUID = 1L;
        final transient Outcome outcome;

        Refusal(Outcome outcome, String rule) {
            super(rule, null, false, false);
            this.outcome = outcome;
        }
    }

    final ChannelRules rules;
    private final Agents agents;
    private final Map<Applicant.Link, Instance> instances = new LinkedHashMap<>();

    private QmIni settings = QmIni.NONE;

    Admissions(Agents agents) {
        this.agents = agents;
        this.rules = new ChannelRules(agents);
    }

    /** Takes the limit on channels, and whether all must use TLS. */
    public void follow(QmIni ini) {
        settings = ini;
    }

    /** The AUTHINFO that CONNAUTH names. With none, passwords are checked against the users and MCAUSER is used. */
    public Definition authentication() {
        Definition named = agents.objects.find(
                ObjectType.AUTHINFO, agents.objects.queueManager().get("CONNAUTH"));
        return named != null && named.variant().startsWith("IDPW")
                ? named
                : new Definition(
                        ObjectType.AUTHINFO,
                        "",
                        Map.of(
                                "AUTHTYPE",
                                "IDPWOS",
                                "ADOPTCTX",
                                agents.objects.queueManager().is("CONNAUTH", "") ? "NO" : "YES"));
    }

    /** Fails if CONNAUTH names something that cannot check passwords. Nothing weaker then takes its place. */
    public Outcome checkAuthentication() {
        String name = agents.objects.queueManager().get("CONNAUTH");
        return authentication().name().equals(name)
                ? Outcome.OK
                : Reason.UNKNOWN_OBJECT_NAME.because("CONNAUTH names " + name
                        + ", which is no AUTHINFO of type IDPWOS or IDPWLDAP, so only a token signs in");
    }

    /** Whether to hang up on an address before its password is checked. */
    public boolean blocks(String address) {
        Definition rule = rules.blockingAddress(address);
        return rule != null && rule.is("WARN", "NO");
    }

    /** Call {@link #leave} when a client that was admitted has gone. */
    public Verdict admit(Applicant applicant, Applicant.Link link) {
        try {
            obey(applicant, applicant.local() ? null : rules.blockingAddress(applicant.address()));
            if (applicant.identity() == null && applicant.subject().isEmpty())
                throw new Refusal(
                        Reason.NOT_AUTHORIZED.because("no credentials; give a user and a password"
                                + (applicant.tls() == null ? "" : ", or a current certificate that SSLKEYR trusts")
                                + ", or connect from the queue manager's own account and machine"),
                        "every client must sign in");
            Definition channel = channelOf(applicant, link);
            Caller caller = isExempt(applicant) && link.partner().isEmpty()
                    ? callerOf(applicant, LocalToken.USER, Set.of())
                    : judge(applicant, channel, link.partner());
            instances.put(link, new Instance(applicant, caller, agents.nowMillis()));
            if (agents.events.wants(Event.CHANNEL_STARTED))
                agents.events.raise(Event.CHANNEL_STARTED, caller.details());
            return new Verdict(Outcome.OK, caller, channel);
        } catch (Refusal refusal) {
            if (refusal.getMessage() != null && !refusal.getMessage().isEmpty())
                report(
                        applicant,
                        "REFUSED",
                        refusal.outcome.reason() == Reason.NOT_AUTHORIZED
                                ? Event.NOT_AUTHORIZED
                                : Event.CHANNEL_BLOCKED,
                        refusal.getMessage());
            return new Verdict(refusal.outcome, null, null);
        }
    }

    public void leave(Applicant.Link link) {
        instances.remove(link);
    }

    /** Records a refusal that a front door made itself, as of a wrong password. */
    public void refused(Applicant applicant, String user, String rule) {
        Map<String, String> details = callerOf(applicant, user, Set.of()).details();
        details.put("RULE", rule);
        agents.audit("REFUSED", details);
        agents.events.raise(Event.NOT_AUTHORIZED, details);
    }

    List<Map<String, Object>> status() {
        List<Map<String, Object>> rows = new ArrayList<>();
        instances.forEach((link, instance) -> {
            if (!link.partner().isEmpty()) return;
            Applicant.Tls tls = instance.applicant.tls();
            Map<String, Object> row = new HashMap<>(Stamps.of("CHSTADA", "CHSTATI", instance.sinceMillis));
            row.putAll(Map.of(
                    "CHANNEL",
                    instance.caller.channel(),
                    "CHLTYPE",
                    link.channelTypes().contains("AMQP") ? "AMQP" : "SVRCONN",
                    "STATUS",
                    "RUNNING",
                    "CONNAME",
                    instance.caller.address(),
                    "CURSHCNV",
                    link.conversations(),
                    "MCAUSER",
                    instance.caller.user(),
                    "RAPPLTAG",
                    instance.caller.application(),
                    "SECPROT",
                    tls == null ? "NONE" : tls.protocol(),
                    "SSLCIPH",
                    tls == null ? "" : tls.cipher(),
                    "SSLPEER",
                    instance.applicant.subject()));
            rows.add(row);
        });
        for (Definition channel : agents.objects.list(ObjectType.CHANNEL)) {
            if (MessageChannels.isStopped(channel))
                rows.add(Map.of("CHANNEL", channel.name(), "CHLTYPE", channel.variant(), "STATUS", "STOPPED"));
        }
        return rows;
    }

    /** Hangs up on a channel's clients, or on those from one address. If gently, each may finish its unit of work. */
    void stop(String channel, String address, boolean gently, Caller by) {
        Map<String, String> details = by.details();
        details.put("CHANNEL", channel);
        agents.events.raise(Event.CHANNEL_STOPPED_BY_USER, details);
        instances.forEach((link, instance) -> {
            if (instance.caller.channel().equals(channel)
                    && link.partner().isEmpty()
                    && !isExempt(instance.applicant)
                    && (address.isEmpty() || address.equals(instance.caller.address())))
                agents.after(0, () -> dismiss(link, channel, gently));
        });
    }

    private void dismiss(Applicant.Link link, String channel, boolean gently) {
        if (!instances.containsKey(link)) return;
        if (gently && link.isInUnitOfWork()) agents.after(QUIESCE_POLL_MILLIS, () -> dismiss(link, channel, true));
        else link.dismiss(stopped(channel));
    }

    /** No setting can lock the machine's own administrator out of the default channel. */
    private static boolean isExempt(Applicant applicant) {
        return applicant.local() && applicant.channel().equals(Hello.DEFAULT_CHANNEL);
    }

    private Definition channelOf(Applicant applicant, Applicant.Link link) throws Refusal {
        String name = applicant.channel();
        Definition channel = agents.objects.find(ObjectType.CHANNEL, name);
        if (channel != null
                && link.channelTypes().contains(channel.variant())
                && (link.partner().isEmpty() || !name.startsWith("SYSTEM.DEF."))) return channel;
        if (!link.partner().isEmpty())
            throw new Refusal(
                    Reason.UNKNOWN_CHANNEL_NAME.because(
                            "no channel " + name + " of type " + String.join(" or ", new TreeSet<>(link.channelTypes()))
                                    + " on " + agents.objects.queueManager().name()),
                    "there is no such channel");
        if (isExempt(applicant)) return Definition.of(ObjectType.CHANNEL, name);
        List<String> known = applicant.local()
                ? agents.objects.list(ObjectType.CHANNEL).stream()
                        .filter(other -> other.variant().equals("SVRCONN"))
                        .map(Definition::name)
                        .toList()
                : List.of();
        throw new Refusal(
                Reason.UNKNOWN_CHANNEL_NAME.because("no channel " + name + " for clients on "
                        + agents.objects.queueManager().name() + Names.suggest(name, known)),
                "there is no such SVRCONN");
    }

    private Caller judge(Applicant applicant, Definition channel, String partner) throws Refusal {
        if (settings.requiresTls() && applicant.tls() == null && !applicant.local())
            throw new Refusal(
                    Reason.SSL_INITIALIZATION_ERROR.because("every channel needs TLS; connect with waybills://"),
                    "SecureCommsOnly in qm.ini");
        checkTls(applicant, channel);
        Applicant.Identity identity = applicant.identity();
        ChannelRules.Claim claim = new ChannelRules.Claim(
                channel.name(),
                applicant.address(),
                identity == null ? "" : identity.user(),
                applicant.subject(),
                applicant.tls() == null ? "" : applicant.tls().issuer(),
                partner);
        Definition rule = applicant.local() ? null : rules.mapping(claim, true);
        if (rule != null && rule.is("USERSRC", "NOACCESS")) {
            obey(applicant, rule);
            rule = rules.mapping(claim, false);
        }
        if (rule != null && rule.is("USERSRC", "NOACCESS")) obey(applicant, rule);
        Caller caller = identify(applicant, channel, rule);
        if (!applicant.local()) {
            for (Definition blocking : rules.blockingUser(caller)) obey(applicant, blocking);
        }
        Outcome allowed = agents.authority.check(caller, ObjectType.QMGR, "", Right.CONNECT);
        if (allowed.failed()) throw new Refusal(allowed, "");
        if (MessageChannels.isStopped(channel)) throw new Refusal(stopped(channel.name()), "");
        if (instances.size() >= settings.maxChannels())
            throw new Refusal(
                    Reason.CHANNEL_NOT_AVAILABLE.because(
                            "the queue manager has reached its MaxChannels of " + settings.maxChannels()),
                    "MaxChannels in qm.ini");
        checkRoom(channel, "MAXINST", other -> true);
        checkRoom(channel, "MAXINSTC", other -> other.address().equals(caller.address()));
        return caller;
    }

    public static boolean needsTls13(Definition channel) {
        return channel.get("SSLCIPH").matches(".*TLS13.*|TLS_(AES|CHACHA20)_.*");
    }

    private static void checkTls(Applicant applicant, Definition channel) throws Refusal {
        String cipher = channel.get("SSLCIPH");
        Applicant.Tls tls = applicant.tls();
        if (cipher.isEmpty() && channel.is("SSLPEER", "")) return;
        boolean latest = needsTls13(channel);
        String lacking = tls == null
                ? "TLS; connect with waybills://"
                : latest && !tls.protocol().equals("TLSv1.3")
                        ? "TLS 1.3"
                        : tls.subject().isEmpty() && channel.is("SSLCAUTH", "REQUIRED") ? "a client certificate" : "";
        if (!lacking.isEmpty())
            throw new Refusal(
                    Reason.SSL_INITIALIZATION_ERROR.because("channel " + channel.name() + " needs " + lacking),
                    "SSLCIPH and SSLCAUTH of the channel");
        if (!PeerName.matches(channel.get("SSLPEER"), applicant.subject()))
            throw unauthorized("SSLPEER of the channel");
    }

    /** A certificate stands for a password only where a rule or the channel's own TLS settings ask for one. */
    private Caller identify(Applicant applicant, Definition channel, @Nullable Definition rule) throws Refusal {
        Applicant.Identity identity = applicant.identity();
        Definition authentication = authentication();
        String mapped = rule != null && rule.is("USERSRC", "MAP")
                ? rule.get("MCAUSER")
                : identity != null && authentication.is("ADOPTCTX", "YES") ? "" : channel.get("MCAUSER");
        if (identity != null && (mapped.isEmpty() || mapped.equals(identity.user())))
            return callerOf(applicant, identity.user(), identity.groups());
        Caller caller = callerOf(applicant, mapped, agents.authority.groupsOf(mapped));
        if (identity != null) return caller;
        if (checkAuthentication().failed())
            throw unauthorized(checkAuthentication().detail());
        if (mapped.isEmpty()
                || (channel.is("SSLCIPH", "")
                        && (rule == null || !rule.variant().equals("SSLPEERMAP"))))
            throw unauthorized("no SSLPEERMAP or MCAUSER gives the certificate a user");
        for (Definition asking : rule == null ? List.of(authentication) : List.of(authentication, rule)) {
            if (asking.is("CHCKCLNT", "REQUIRED") || (asking.is("CHCKCLNT", "REQDADM") && caller.isAdministrator()))
                throw new Refusal(
                        Reason.NOT_AUTHORIZED.because("a password is needed as well as the certificate"),
                        "CHCKCLNT of " + Dump.written(asking));
        }
        return caller;
    }

    private void checkRoom(Definition channel, String limit, Predicate<Caller> counts) throws Refusal {
        int most = channel.number(limit);
        if (instances.size() >= most
                && instances.values().stream()
                                .map(Instance::caller)
                                .filter(other -> other.channel().equals(channel.name()))
                                .filter(counts)
                                .count()
                        >= most)
            throw new Refusal(
                    Reason.CHANNEL_NOT_AVAILABLE.because(
                            "channel " + channel.name() + " has reached its " + limit + " of " + most),
                    limit + " of the channel");
    }

    /** Refuses by a rule that blocks, unless it only warns. */
    private void obey(Applicant applicant, @Nullable Definition blocking) throws Refusal {
        if (blocking == null) return;
        boolean warns = blocking.is("WARN", "YES");
        report(
                applicant,
                warns ? "WARNED" : "REFUSED",
                warns ? Event.CHANNEL_BLOCKED_WARNING : Event.CHANNEL_BLOCKED,
                Dump.written(blocking));
        if (!warns) throw unauthorized("");
    }

    private void report(Applicant applicant, String what, Event event, String rule) {
        Map<String, String> details = callerOf(
                        applicant,
                        applicant.identity() == null ? "" : applicant.identity().user(),
                        Set.of())
                .details();
        details.put("RULE", rule);
        if (!applicant.subject().isEmpty()) details.put("SSLPEER", applicant.subject());
        agents.audit(what, details);
        agents.events.raise(event, details);
    }

    private static Refusal unauthorized(String rule) {
        return new Refusal(
                Reason.NOT_AUTHORIZED.because(
                        "the channel does not admit this client; an administrator can see why in the audit log"),
                rule);
    }

    private static Caller callerOf(Applicant applicant, String user, Set<String> groups) {
        return new Caller(user, groups, applicant.application(), applicant.channel(), applicant.address());
    }

    private static Outcome stopped(String channel) {
        return Reason.CHANNEL_NOT_AVAILABLE.because("channel " + channel + " has been stopped; START CHANNEL opens it");
    }
}
