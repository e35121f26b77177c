package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Grant;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.SystemObjects;
import dev.waybill.network.SyncQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** DUMP QMGR: a script that rebuilds the configuration. It has no secrets, and no value that the load would give anyway. */
final class Dump {
    /** So that whatever an object needs comes before it. */
    private static final List<ObjectType> ORDER = List.of(
            ObjectType.CFSTRUCT,
            ObjectType.AUTHINFO,
            ObjectType.QMGR,
            ObjectType.NAMELIST,
            ObjectType.PROCESS,
            ObjectType.QLOCAL,
            ObjectType.QMODEL,
            ObjectType.QREMOTE,
            ObjectType.COMMINFO,
            ObjectType.TOPIC,
            ObjectType.QALIAS,
            ObjectType.SUB,
            ObjectType.CHANNEL,
            ObjectType.CLNTCONN,
            ObjectType.LISTENER,
            ObjectType.SERVICE,
            ObjectType.USER,
            ObjectType.CHLAUTH,
            ObjectType.AUTHREC);

    private Dump() {}

    static void run(Job job) throws Mistake {
        job.parameters().checkAllTaken();
        if (!job.passes(job.agents().authority.checkAdministrator(job.caller(), "", "dump the configuration"))) return;
        Administration objects = job.objects();
        Set<String> shipped = SystemObjects.all().stream()
                .map(object -> written(object, null))
                .collect(Collectors.toSet());
        Set<String> managed = objects.list(ObjectType.SUB).stream()
                .filter(Dump::isManaged)
                .map(subscription -> subscription.get("DEST"))
                .collect(Collectors.toSet());
        List<String> lines = new ArrayList<>();
        for (ObjectType type : ORDER) {
            List<String> rest = new ArrayList<>();
            for (Definition object : objects.list(type)) {
                if (object.isPassing()
                        || (type == ObjectType.QLOCAL
                                && (managed.contains(object.name())
                                        || object.name().startsWith("SYSTEM.PENDING.")
                                        || object.name().startsWith(SyncQueue.PREFIX)))
                        || shipped.contains(written(object, null))) continue;
                String model = SystemObjects.defaultOf(type, object.variant());
                if (model.equals(object.name())) lines.add(written(object, null));
                else rest.add(written(object, objects.find(type, model)));
            }
            lines.addAll(rest);
        }
        job.answer().accept(Results.script(String.join("\n", lines)));
    }

    /** The command that makes an object. */
    static String written(Definition object) {
        return written(object, null);
    }

    private static String written(Definition object, @Nullable Definition model) {
        ObjectType type = object.type();
        if (type == ObjectType.AUTHREC) return AuthorityRecords.written(Grant.of(object));
        StringBuilder command = new StringBuilder(
                switch (type) {
                    case QMGR -> "ALTER QMGR";
                    case CHLAUTH -> "SET CHLAUTH(" + Values.quoted(ChannelRules.profileOf(object)) + ")";
                    default ->
                        "DEFINE " + (type == ObjectType.CLNTCONN ? ObjectType.CHANNEL : type) + "("
                                + Values.quoted(object.name()) + ")";
                });
        if (!object.variant().isEmpty())
            command.append(' ')
                    .append(type.variantKeyword())
                    .append('(')
                    .append(object.variant())
                    .append(')');
        for (Attribute attribute : object.attributes()) {
            String keyword = attribute.keyword();
            // A subscription's TOPICSTR is whole, and a managed one is given a new queue.
            boolean implied = keyword.equals(type.variantKeyword())
                    || keyword.equals("TOPICOBJ")
                    || (keyword.equals("DEST") && isManaged(object));
            String value = object.get(attribute);
            if (attribute.isSettable()
                    && !attribute.isSecret()
                    && !implied
                    && !value.equals(model == null ? attribute.initial() : model.get(attribute)))
                command.append(' ').append(Values.written(attribute, value));
        }
        return command + (type == ObjectType.QMGR ? "" : type == ObjectType.CHLAUTH ? " ACTION(REPLACE)" : " REPLACE");
    }

    private static boolean isManaged(Definition subscription) {
        return subscription.is("DESTCLAS", "MANAGED");
    }
}
