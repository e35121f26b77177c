package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** SET and DISPLAY CHLAUTH. */
final class ChannelRecords {
    /** What tells one rule from another of its profile and type. */
    private static final List<String> KEYS = List.of("ADDRESS", "CLNTUSER", "QMNAME", "SSLCERTI", "SSLPEER");

    private static final Map<String, String> REQUIRED = Map.of(
            "BLOCKUSER",
            "USERLIST",
            "BLOCKADDR",
            "ADDRLIST",
            "ADDRESSMAP",
            "ADDRESS",
            "USERMAP",
            "CLNTUSER",
            "QMGRMAP",
            "QMNAME",
            "SSLPEERMAP",
            "SSLPEER");

    private ChannelRecords() {}

    static void set(Job job) throws Mistake {
        Parameters parameters = job.parameters();
        Word object = job.request().object();
        String profile = object.value().text().strip();
        object.value().checkName(profile.replace('*', '_'));
        String type = Values.check(
                Attribute.named(ObjectType.CHLAUTH, "TYPE"),
                parameters.require("TYPE").value());
        String action = parameters.takeChoice("ACTION", "ADD", "REPLACE", "REMOVE", "REMOVEALL");
        List<Attribute> attributes = Attribute.of(ObjectType.CHLAUTH, type);
        Map<String, String> values = Values.take(parameters, attributes);
        parameters.checkAllTaken();
        values.putAll(Map.of("TYPE", type, ChannelRules.PROFILE, profile));
        String name = profile + " " + type
                + KEYS.stream()
                        .map(key -> "\t" + values.getOrDefault(key, ""))
                        .collect(Collectors.joining())
                        .stripTrailing();
        Definition rule = new Definition(ObjectType.CHLAUTH, name, values);
        String required = Objects.requireNonNull(REQUIRED.get(type));
        if (!action.equals("REMOVEALL")) check(object, rule, required, action);
        if (!job.may(Right.CHG, ObjectType.CHLAUTH, profile) || !job.passes(Values.checkHonoured(attributes, values)))
            return;
        Consumer<Outcome> done = job.answering(Kind.of(ObjectType.CHLAUTH).changed());
        Definition present = job.objects().find(ObjectType.CHLAUTH, name);
        if (action.equals("REMOVEALL"))
            Job.each(
                    job.objects().list(ObjectType.CHLAUTH).stream()
                            .filter(other -> ChannelRules.profileOf(other).equals(profile)
                                    && other.variant().equals(type))
                            .iterator(),
                    (other, then) -> job.delete(other, false, then),
                    done);
        else if (present == null && action.equals("REMOVE"))
            job.answer()
                    .accept(Results.failed(
                            new Notice("AMQ8884E", "Channel authentication record not found."),
                            Reason.UNKNOWN_OBJECT_NAME.because(profile + " has no such " + type)));
        else if (present == null || action.equals("REPLACE")) job.store(rule, done);
        else if (type.startsWith("BLOCK")) {
            Set<String> listed = new LinkedHashSet<>(present.list(required));
            if (action.equals("ADD")) listed.addAll(rule.list(required));
            else rule.list(required).forEach(listed::remove);
            if (listed.isEmpty()) job.delete(present, false, done);
            else job.store(present.with(values).with(required, String.join("\n", listed)), done);
        } else if (action.equals("REMOVE")) job.delete(present, false, done);
        else
            job.answer()
                    .accept(Results.failed(
                            new Notice("AMQ8883E", "Channel authentication record already exists."),
                            Reason.OBJECT_ALREADY_EXISTS.because(
                                    profile + " has this " + type + "; add ACTION(REPLACE)")));
    }

    static void display(Job job) throws Mistake {
        Parameters parameters = job.parameters();
        String asked = job.request().genericName().stem();
        String match = parameters.takeChoice("MATCH", "GENERIC", "EXACT", "ALL", "RUNCHECK");
        Admissions admissions = job.server().admissions;
        ChannelRules.Claim claim = match.equals("RUNCHECK")
                ? new ChannelRules.Claim(
                        asked,
                        parameters.require("ADDRESS").value().text(),
                        parameters.takeText("CLNTUSER"),
                        parameters.takeText("SSLPEER"),
                        parameters.takeText("SSLCERTI"),
                        parameters.takeText("QMNAME"))
                : null;
        Display display = new Display(job, Attribute.of(ObjectType.CHLAUTH), true);
        if (!job.may(Right.DSP, ObjectType.CHLAUTH, asked)) return;
        Stream<Definition> rules = claim != null
                ? admissions.rules.deciding(claim)
                : job.objects().list(ObjectType.CHLAUTH).stream().filter(rule -> {
                    String profile = ChannelRules.profileOf(rule);
                    return match.equals("EXACT")
                            ? profile.equals(asked)
                            : Generic.fits(asked, profile) || (match.equals("ALL") && Generic.fits(profile, asked));
                });
        display.show(
                Kind.of(ObjectType.CHLAUTH).details(),
                rules.map(rule -> Display.Row.of(
                        List.of(new Item("CHLAUTH", ChannelRules.profileOf(rule)), new Item("TYPE", rule.variant())),
                        rule)),
                () -> claim == null
                        ? display.nothing("rule for " + asked)
                        : Results.done(Notice.info(9783, "No rule matches, so the channel's own settings decide.")));
    }

    private static void check(Word object, Definition rule, String required, String action) throws Mistake {
        String type = rule.variant();
        if (rule.is(required, "")) throw object.mistake("TYPE(" + type + ") needs " + required);
        if (type.equals("BLOCKADDR") && !ChannelRules.profileOf(rule).equals("*"))
            throw object.mistake("TYPE(BLOCKADDR) applies before the channel is known, so it needs CHLAUTH('*')");
        for (String address : type.equals("BLOCKUSER")
                ? List.<String>of()
                : rule.list(type.equals("BLOCKADDR") ? "ADDRLIST" : "ADDRESS")) {
            if (AddressPattern.parse(address) == null)
                throw object.mistake(
                        address + " is not an IP address, or a pattern such as 10.1-9.*; host names are not looked up");
        }
        if (!type.startsWith("BLOCK")
                && !action.equals("REMOVE")
                && rule.is("USERSRC", "MAP")
                && rule.is("MCAUSER", ""))
            throw object.mistake("give MCAUSER, or USERSRC(NOACCESS) or USERSRC(CHANNEL)");
    }
}
