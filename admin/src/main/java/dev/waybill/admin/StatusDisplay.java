package dev.waybill.admin;

import dev.waybill.engine.Agents;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Inquiry;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.QueueStatus;
import dev.waybill.engine.Right;
import dev.waybill.engine.TopicObjects;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** DISPLAY of what is going on now. */
final class StatusDisplay {
    private static final int AGES_AT_ONCE = 500;

    private final Job job;
    private final Subject subject;
    private final Generic name;

    StatusDisplay(Job job) throws Mistake {
        this.job = job;
        this.subject = job.request().subject();
        this.name = job.request().genericName();
    }

    /** What STOP CONN takes. */
    static String idOf(long serial) {
        return String.format(Locale.ROOT, "%016X", serial);
    }

    void run() throws Mistake {
        switch (subject) {
            case QSTATUS -> queues();
            case CONN -> connections();
            case CHSTATUS -> channels();
            case QMSTATUS ->
                queueManager(Notice.info(8705, "Display Queue Manager Status Details."), this::queueManagerStatus);
            case LOGSTATUS ->
                queueManager(Notice.info(8705, "Display log status details."), job.server().controls::logStatus);
            case SBSTATUS -> subscriptions();
            case TPSTATUS -> topics();
            case PUBSUB -> publishSubscribe();
            default -> parts();
        }
    }

    private void queues() throws Mistake {
        boolean handles = job.parameters().takeChoice("TYPE", "QUEUE", "HANDLE").equals("HANDLE");
        String disposition = QueueActions.takeDisposition(job.parameters());
        String openType = handles ? job.parameters().takeChoice("OPENTYPE", "ALL", "INPUT", "OUTPUT") : "ALL";
        List<Attribute> attributes = Attribute.of(handles ? "HANDLE" : "QSTATUS");
        Display display = new Display(job, attributes, !name.open(), handles ? "APPLTAG" : "CURDEPTH");
        List<Definition> named = ObjectDisplay.named(job, List.of(ObjectType.QLOCAL), name);
        if (named == null) return;
        Set<String> queues = named.stream()
                .filter(queue ->
                        !QueueActions.checkDisposition(queue, disposition).failed())
                .map(Definition::name)
                .collect(Collectors.toCollection(TreeSet::new));
        Map<String, Long> ages = new HashMap<>();
        Stream<Display.Row> rows = handles
                ? job.agents().connections().stream()
                        .flatMap(connection -> connection.handles().stream()
                                .filter(handle -> queues.contains(baseOf(handle.name())))
                                .map(handle -> valuesOf(connection, handle))
                                .filter(values -> openType.equals("ALL") || !"NO".equals(values.get(openType)))
                                .map(values -> Display.Row.of(
                                        List.of(
                                                new Item("QUEUE", baseOf(String.valueOf(values.get("OBJNAME")))),
                                                new Item("TYPE", "HANDLE")),
                                        attributes,
                                        values)))
                : queues.stream()
                        .map(queue -> Display.Row.of(
                                List.of(new Item("QUEUE", queue), new Item("TYPE", "QUEUE")),
                                attributes,
                                valuesOf(job.objects().status(queue), ages.getOrDefault(queue, 0L))));
        List<String> aged = queues.stream()
                .filter(queue -> !handles
                        && display.shows("MSGAGE")
                        && job.objects().status(queue).depth() > 0)
                .toList();
        Job.each(
                IntStream.iterate(0, first -> first < aged.size(), first -> first + AGES_AT_ONCE)
                        .mapToObj(first -> aged.subList(first, Math.min(aged.size(), first + AGES_AT_ONCE)))
                        .iterator(),
                (some, then) -> job.objects().inquire(Inquiry.MESSAGE_AGE, String.join(" ", some), found -> {
                    for (Map<String, String> row : found)
                        ages.put(row.get("QUEUE"), Long.valueOf(row.getOrDefault("MSGAGE", "0")));
                    then.accept(Outcome.OK);
                }),
                done -> {
                    // A temporary queue may have gone meanwhile.
                    queues.removeIf(queue -> job.objects().find(ObjectType.QLOCAL, queue) == null);
                    display.show(
                            Notice.info(8450, "Display queue status details."),
                            rows,
                            () -> display.nothing((handles ? "handle of " : "queue ") + name));
                });
    }

    private void connections() throws Mistake {
        String type = job.parameters().takeChoice("TYPE", "CONN", "HANDLE", "ALL", "*");
        List<Attribute> own = Attribute.of("CONN");
        List<Attribute> ofHandles = Attribute.of("HANDLE");
        Display display = new Display(
                job,
                type.equals("CONN")
                        ? own
                        : Stream.concat(own.stream(), ofHandles.stream()).toList(),
                !name.open(),
                "APPLTAG",
                "OBJNAME");
        if (!job.may(Right.DSP, ObjectType.QMGR, "")) return;
        List<Display.Row> rows = new ArrayList<>();
        for (Agents.Connection connection : job.agents().connections()) {
            Item id = new Item("CONN", idOf(connection.serial()));
            if (!name.matches(id.value().toString())) continue;
            if (!type.equals("HANDLE"))
                rows.add(Display.Row.of(List.of(id, new Item("TYPE", "CONN")), own, valuesOf(connection)));
            if (!type.equals("CONN")) {
                for (Agents.OpenObject handle : connection.handles())
                    rows.add(Display.Row.of(
                            List.of(id, new Item("TYPE", "HANDLE")), ofHandles, valuesOf(connection, handle)));
            }
        }
        display.show(
                Notice.info(8276, "Display Connection details."),
                rows.stream(),
                () -> display.nothing("connection " + name));
    }

    private void channels() throws Mistake {
        // A channel has one status, so each of these shows that.
        var _ = job.parameters().takeBare("CURRENT") || job.parameters().takeBare("SAVED");
        Display display = new Display(
                job, subject.attributes(), !name.open(), "CHLTYPE", "CONNAME", "STATUS", "RQMNAME", "XMITQ", "LASTERR");
        if (!name.open() && !job.may(Right.DSP, ObjectType.CHANNEL, name.stem())) return;
        List<Map<String, Object>> between = job.server().channels.status();
        Set<String> active = between.stream().map(StatusDisplay::channelOf).collect(Collectors.toSet());
        Stream<Display.Row> rows = Stream.concat(
                        job.server().admissions.status().stream().filter(values -> !active.contains(channelOf(values))),
                        between.stream().map(StatusDisplay::stamped))
                .filter(values -> name.matches(channelOf(values)) && job.sees(ObjectType.CHANNEL, channelOf(values)))
                .map(values ->
                        Display.Row.of(List.of(new Item("CHANNEL", channelOf(values))), subject.attributes(), values));
        display.show(
                Notice.info(8417, "Display Channel Status details."),
                rows,
                () -> Results.failed(
                        Notice.NO_CHANNEL_STATUS,
                        Reason.UNKNOWN_OBJECT_NAME.because("no channel " + name + " is running or stopped")));
    }

    private void queueManager(Notice notice, Supplier<Map<String, Object>> values) throws Mistake {
        Display display = new Display(job, subject.attributes(), true, "STATUS");
        if (!job.may(Right.DSP, ObjectType.QMGR, "")) return;
        display.show(
                notice,
                Stream.of(Display.Row.of(
                        List.of(new Item("QMNAME", job.objects().queueManager().name())),
                        subject.attributes(),
                        values.get())),
                () -> display.nothing("queue manager"));
    }

    private Map<String, Object> queueManagerStatus() {
        Map<String, Object> values = new HashMap<>(Stamps.of("STARTDA", "STARTTI", job.server().startedMillis));
        values.putAll(Map.of(
                "STATUS",
                job.agents().isQuiescing() ? "QUIESCING" : "RUNNING",
                "CONNS",
                job.agents().connections().size(),
                "CMDSERV",
                job.server().commandQueue.isRunning() ? "RUNNING" : "STOPPED"));
        return values;
    }

    private void subscriptions() throws Mistake {
        Display display = new Display(job, subject.attributes(), !name.open(), "TOPICSTR");
        if (job.may(Right.DSP, ObjectType.SUB, ""))
            showSubscriptions(
                    display,
                    Notice.info(8099, "Waybill subscription status inquired."),
                    row -> name.matches(row.getOrDefault("SUB", "")));
    }

    private void showSubscriptions(Display display, Notice notice, Predicate<Map<String, String>> wanted) {
        job.objects()
                .inquire(
                        Inquiry.SUBSCRIPTIONS,
                        "",
                        all -> display.show(
                                notice,
                                all.stream()
                                        .filter(wanted)
                                        .sorted(Comparator.comparing(row -> row.getOrDefault("SUB", "")))
                                        .map(row -> Display.Row.of(
                                                List.of(new Item("SUB", row.getOrDefault("SUB", ""))),
                                                Attribute.of("SBSTATUS"),
                                                counted(row, "ACTCONN", "NUMMSGS"))),
                                () -> display.nothing("subscription " + name)));
    }

    private void publishSubscribe() throws Mistake {
        var _ = job.parameters().takeChoice("TYPE", "LOCAL", "ALL");
        Display display = new Display(job, subject.attributes(), true, "STATUS");
        if (!job.may(Right.DSP, ObjectType.QMGR, "")) return;
        job.objects()
                .inquire(
                        Inquiry.SUBSCRIPTIONS,
                        "",
                        all -> display.show(
                                Notice.info(8723, "Display pub/sub status details."),
                                Stream.of(Display.Row.of(
                                        List.of(
                                                new Item(
                                                        "QMNAME",
                                                        job.objects()
                                                                .queueManager()
                                                                .name()),
                                                new Item("TYPE", "LOCAL")),
                                        subject.attributes(),
                                        Map.of("STATUS", "ACTIVE", "SUBCOUNT", all.size()))),
                                () -> display.nothing("queue manager")));
    }

    /** A topic is there while an object, a subscription or a retained publication names it. */
    private void topics() throws Mistake {
        boolean bySubscription =
                job.parameters().takeChoice("TYPE", "TOPIC", "SUB").equals("SUB");
        Display display =
                new Display(job, bySubscription ? Attribute.of("SBSTATUS") : subject.attributes(), true, "TOPICSTR");
        if (!job.passes(job.agents().authority.checkTopic(job.caller(), name.stem(), Right.DSP))) return;
        if (bySubscription) {
            showSubscriptions(
                    display,
                    Notice.info(8754, "Display topic status details."),
                    row -> TopicObjects.matches(name.stem(), row.getOrDefault("TOPICSTR", "")));
            return;
        }
        job.objects()
                .inquire(
                        Inquiry.SUBSCRIPTIONS,
                        "",
                        subscriptions -> job.objects().inquire(Inquiry.RETAINED_TOPICS, "", kept -> {
                            Map<String, Long> counts = subscriptions.stream()
                                    .collect(Collectors.groupingBy(
                                            row -> row.getOrDefault("TOPICSTR", ""), Collectors.counting()));
                            Set<String> retained = kept.stream()
                                    .map(row -> row.getOrDefault("TOPICSTR", ""))
                                    .collect(Collectors.toSet());
                            Set<String> topics = new TreeSet<>(retained);
                            topics.addAll(counts.keySet());
                            for (Definition object : job.objects().list(ObjectType.TOPIC))
                                topics.add(object.get(Attribute.TOPICSTR));
                            Stream<Display.Row> rows = topics.stream()
                                    .filter(topic -> !topic.isEmpty() && TopicObjects.matches(name.stem(), topic))
                                    .map(topic -> {
                                        Map<String, Object> values = new HashMap<>(
                                                job.agents().topics.inheritance(topic));
                                        values.putAll(Map.of(
                                                "SUBCOUNT",
                                                counts.getOrDefault(topic, 0L),
                                                "RETAINED",
                                                yesOrNo(retained.contains(topic))));
                                        return Display.Row.of(
                                                List.of(new Item("TOPICSTR", topic)), subject.attributes(), values);
                                    });
                            display.show(
                                    Notice.info(8754, "Display topic status details."),
                                    rows,
                                    () -> display.nothing("topic " + name));
                        }));
    }

    private void parts() throws Mistake {
        ObjectType type = subject.type;
        Display display = new Display(job, subject.attributes(), !name.open(), "STATUS", "PID", "PORT");
        if (!name.open() && !job.may(Right.DSP, type, name.stem())) return;
        String noun = Kind.of(type).noun();
        Stream<Display.Row> rows = new TreeMap<>(job.server().controls.running(type))
                .entrySet().stream()
                        .filter(part -> name.matches(part.getKey()) && job.sees(type, part.getKey()))
                        .map(part -> Display.Row.of(
                                List.of(new Item(type.name(), part.getKey())), subject.attributes(), part.getValue()));
        display.show(
                Notice.info(type == ObjectType.LISTENER ? 8631 : 8632, "Display " + noun + " status details."),
                rows,
                () -> display.nothing("running " + noun + " " + name));
    }

    private String baseOf(String opened) {
        Definition alias = job.objects().find(ObjectType.QALIAS, opened);
        return alias == null ? opened : alias.get("TARGET");
    }

    private static Map<String, Object> stamped(Map<String, Object> status) {
        Map<String, Object> values = new HashMap<>(status);
        if (status.get("CHSTA") instanceof Long millis) values.putAll(Stamps.of("CHSTADA", "CHSTATI", millis));
        if (status.get("LSTMSG") instanceof Long millis) values.putAll(Stamps.of("LSTMSGDA", "LSTMSGTI", millis));
        return values;
    }

    private static String channelOf(Map<String, Object> values) {
        return String.valueOf(values.get("CHANNEL"));
    }

    static Map<String, Object> counted(Map<String, String> row, String... counts) {
        Map<String, Object> values = new TreeMap<>(row);
        for (String keyword : counts) values.computeIfPresent(keyword, (same, count) -> Long.valueOf(count.toString()));
        return values;
    }

    private static Map<String, Object> valuesOf(QueueStatus status, long ageSeconds) {
        Map<String, Object> values = new HashMap<>(status.values());
        values.put("MSGAGE", ageSeconds);
        values.putAll(Stamps.of("LPUTDATE", "LPUTTIME", status.lastPutMillis()));
        values.putAll(Stamps.of("LGETDATE", "LGETTIME", status.lastGetMillis()));
        return values;
    }

    private static Map<String, Object> valuesOf(Agents.Connection connection) {
        Map<String, Object> values = new HashMap<>(connection.caller().details());
        values.putAll(Map.of(
                "CONN",
                idOf(connection.serial()),
                "APPLTYPE",
                connection.caller().channel().isEmpty() ? "SYSTEM" : "USER",
                "UOWSTATE",
                connection.inUnitOfWork() ? "ACTIVE" : "NONE"));
        return values;
    }

    private Map<String, Object> valuesOf(Agents.Connection connection, Agents.OpenObject handle) {
        int options = handle.options();
        Definition queue = job.objects().find(ObjectType.QLOCAL, baseOf(handle.name()));
        String input = (options & Mqi.MQOO_INPUT_EXCLUSIVE) != 0
                ? "EXCL"
                : (options & Mqi.MQOO_INPUT_SHARED) != 0
                        ? "SHARED"
                        : (options & Mqi.MQOO_INPUT_AS_Q_DEF) != 0 && queue != null ? queue.get("DEFSOPT") : "NO";
        Map<String, Object> values = valuesOf(connection);
        values.putAll(Map.of(
                "OBJNAME",
                handle.name(),
                "INPUT",
                input,
                "OUTPUT",
                yesOrNo((options & Mqi.MQOO_OUTPUT) != 0),
                "BROWSE",
                yesOrNo((options & Mqi.MQOO_BROWSE) != 0),
                "INQUIRE",
                yesOrNo((options & Mqi.MQOO_INQUIRE) != 0),
                "SET",
                yesOrNo((options & Mqi.MQOO_SET) != 0)));
        return values;
    }

    private static String yesOrNo(boolean so) {
        return so ? "YES" : "NO";
    }
}
