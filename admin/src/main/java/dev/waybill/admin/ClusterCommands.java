package dev.waybill.admin;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.network.Advert;
import dev.waybill.network.ClusterSenders;
import dev.waybill.network.MessageChannels;
import dev.waybill.network.Repository;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** DISPLAY CLUSQMGR and QCLUSTER, SUSPEND and RESUME QMGR, and REFRESH and RESET CLUSTER. */
final class ClusterCommands {
    private ClusterCommands() {}

    static void display(Job job) throws Mistake {
        Subject subject = job.request().subject();
        Generic name = job.request().genericName();
        boolean members = subject == Subject.CLUSQMGR;
        Display display = new Display(
                job,
                subject.attributes(),
                !name.open(),
                members ? new String[] {"CLUSTER", "CHANNEL"} : new String[] {"CLUSTER", "CLUSQMGR"});
        if (members && !job.may(Right.DSP, ObjectType.QMGR, "")) return;
        MessageChannels channels = job.server().channels;
        channels.repository.review();
        List<Advert> all = channels.repository.members();
        if (members)
            display.show(
                    Kind.of(ObjectType.CLUSQMGR).details(),
                    all.stream()
                            .filter(member -> name.matches(member.queueManager()))
                            .map(member -> Display.Row.of(
                                    List.of(new Item("CLUSQMGR", member.queueManager())),
                                    subject.attributes(),
                                    valuesOf(job, member))),
                    () -> display.nothing("cluster queue manager " + name));
        else
            display.show(
                    Kind.of(ObjectType.QLOCAL).details(),
                    all.stream()
                            .flatMap(member -> member.objects().values().stream()
                                    .filter(queue ->
                                            name.matches(queue.name()) && job.sees(ObjectType.QLOCAL, queue.name()))
                                    .map(queue -> Display.Row.of(
                                            List.of(new Item("QUEUE", queue.name()), new Item("TYPE", "QCLUSTER")),
                                            subject.attributes(),
                                            valuesOf(member, queue)))),
                    () -> display.nothing("cluster queue " + name));
    }

    static void change(Job job) throws Mistake {
        Repository repository = job.server().channels.repository;
        Parameters parameters = job.parameters();
        Verb verb = job.request().verb();
        repository.review();
        List<String> clusters = clustersNamed(job, repository);
        String member = "";
        switch (verb) {
            case Verb.SUSPEND -> {
                var _ = parameters.takeChoice("MODE", "QUIESCE", "FORCE");
            }
            case Verb.REFRESH -> {
                var _ = parameters.takeChoice("REPOS", "NO", "YES");
            }
            case Verb.RESET -> {
                var _ = parameters.require("ACTION").value().oneOf(List.of("FORCEREMOVE"), "a value of ACTION")
                        + parameters.takeChoice("QUEUES", "NO", "YES");
                member = parameters.require("QMNAME").value().name();
            }
            default -> {}
        }
        parameters.checkAllTaken();
        if (!job.may(Right.CHG, ObjectType.QMGR, "")) return;
        if (clusters.isEmpty()
                && !job.passes(Reason.UNKNOWN_OBJECT_NAME.because("that names no cluster that "
                        + job.objects().queueManager().name() + " is in"))) return;
        for (String cluster : clusters) {
            Outcome outcome = switch (verb) {
                case SUSPEND, RESUME -> repository.suspend(cluster, verb == Verb.SUSPEND);
                case REFRESH -> repository.refresh(cluster);
                default -> repository.remove(cluster, member);
            };
            if (!job.passes(outcome)) return;
        }
        int number = switch (verb) {
            case SUSPEND -> 8557;
            case RESUME -> 8556;
            case REFRESH -> 8558;
            default -> 8559;
        };
        job.answer()
                .accept(Results.done(
                        Notice.info(number, verb + " " + job.request().subject() + " accepted.")));
    }

    private static List<String> clustersNamed(Job job, Repository repository) throws Mistake {
        if (job.request().subject() == Subject.CLUSTER) {
            Generic name = job.request().verb() == Verb.REFRESH
                    ? job.request().genericName()
                    : new Generic(job.request().name(), false);
            return repository.members().stream()
                    .map(Advert::cluster)
                    .filter(name::matches)
                    .distinct()
                    .toList();
        }
        Word list = job.parameters().take("CLUSNL");
        if (list == null)
            return List.of(job.parameters().require("CLUSTER").value().name());
        Definition named = job.objects().find(ObjectType.NAMELIST, list.value().name());
        return named == null ? List.of() : named.list("NAMES");
    }

    private static Map<String, Object> valuesOf(Job job, Advert member) {
        Definition receiver = Objects.requireNonNull(member.receiver());
        boolean own = member.queueManager().equals(job.objects().queueManager().name());
        Definition defined = job.objects().find(ObjectType.CHANNEL, receiver.name());
        Map<String, Object> values = StatusDisplay.counted(receiver.values(), "CLWLWGHT", "CLWLPRTY", "CLWLRANK");
        values.putAll(Map.of(
                "CLUSTER",
                member.cluster(),
                "CHANNEL",
                receiver.name(),
                "QMTYPE",
                member.full() ? "REPOS" : "NORMAL",
                "SUSPEND",
                member.suspended() ? "YES" : "NO",
                "DEFTYPE",
                own ? "CLUSRCVR" : defined != null && defined.variant().equals("CLUSSDR") ? "CLUSSDRB" : "CLUSSDRA",
                "XMITQ",
                own ? "" : ClusterSenders.queueFor(member.queueManager()),
                "STATUS",
                job.server().channels.clusterSenders.statusOf(member.queueManager())));
        return values;
    }

    private static Map<String, Object> valuesOf(Advert member, Definition queue) {
        Map<String, Object> values = StatusDisplay.counted(queue.values(), "DEFPRTY", "CLWLPRTY", "CLWLRANK");
        values.putAll(Map.of(
                "CLUSTER",
                member.cluster(),
                "CLUSQMGR",
                member.queueManager(),
                "CLUSQT",
                queue.type() == ObjectType.QREMOTE ? "QMGR" : queue.type().name()));
        return values;
    }
}
