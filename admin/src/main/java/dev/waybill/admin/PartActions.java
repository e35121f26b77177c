package dev.waybill.admin;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.engine.SystemObjects;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;

/** The commands that control the queue manager's running parts: listeners, services, connections and the command server. */
final class PartActions {
    private PartActions() {}

    static void run(Job job) throws Mistake {
        switch (job.request().subject()) {
            case LISTENER, SERVICE -> startOrStop(job);
            case CONN -> stopConnection(job);
            case CMDSERV -> commandServer(job);
            case SECURITY -> refreshSecurity(job);
            default -> queueManager(job);
        }
    }

    private static void startOrStop(Job job) throws Mistake {
        ObjectType type = job.request().subject().type;
        boolean listener = type == ObjectType.LISTENER;
        String name = listener && job.request().object().values() == null
                ? SystemObjects.defaultOf(type, "")
                : job.request().name();
        boolean starts = job.request().verb() == Verb.START;
        boolean anyState = job.parameters().takeIgnoreState();
        job.parameters().checkAllTaken();
        if (!job.may(Right.CTRL, type, name)) return;
        Controls controls = job.server().controls;
        String noun = Kind.of(type).noun();
        Notice accepted = Notice.info(
                listener ? (starts ? 8021 : 8706) : (starts ? 8733 : 8732),
                "Request to " + (starts ? "start" : "stop") + " Waybill " + noun + " accepted.");
        if (anyState && !starts && job.objects().find(type, name) == null) {
            job.answer().accept(Results.done(accepted));
            return;
        }
        Definition object = job.existing(type, name);
        if (object == null) return;
        boolean hasState = listener || object.is("SERVTYPE", "SERVER");
        if (hasState && controls.running(type).containsKey(name) == starts) {
            Notice already = new Notice(
                    "AMQ" + ((listener ? 8730 : 8734) + (starts ? 0 : 1)) + "W",
                    "Waybill " + noun + (starts ? " already active." : " not active."));
            job.answer()
                    .accept(
                            anyState
                                    ? Results.done(accepted)
                                    : Results.failed(
                                            already,
                                            Reason.OBJECT_IN_USE.because(name + (starts ? " is" : " is not")
                                                    + " running; IGNSTATE(YES) accepts that")));
        } else if (starts) controls.start(object, job.answering(accepted));
        else controls.stop(object, job.answering(accepted));
    }

    private static void stopConnection(Job job) throws Mistake {
        Word id = job.request().object().value();
        if (!id.text().matches("\\p{XDigit}{1,16}"))
            throw id.mistake("a connection's id is the hexadecimal number that DISPLAY CONN shows");
        job.parameters().checkAllTaken();
        if (!job.may(Right.CHG, ObjectType.QMGR, "")) return;
        long serial = Long.parseUnsignedLong(id.text(), 16);
        boolean isClient = job.agents().connections().stream()
                .anyMatch(connection -> connection.serial() == serial
                        && !connection.caller().channel().isEmpty());
        // Afterwards, since the connection may be the one that asks.
        if (isClient)
            job.agents().after(0, () -> {
                var _ = job.agents().stop(serial);
            });
        job.answer()
                .accept(Results.of(
                        isClient
                                ? Outcome.OK
                                : Reason.UNKNOWN_OBJECT_NAME.because("no application has connection " + id.text()),
                        Notice.info(8457, "Waybill connection stopped.")));
    }

    private static void commandServer(Job job) throws Mistake {
        job.parameters().checkAllTaken();
        if (!job.may(Right.CTRL, ObjectType.QMGR, "")) return;
        if (job.request().verb() == Verb.START) job.server().commandQueue.start();
        else job.server().commandQueue.stop();
        job.answer().accept(Results.done(Notice.COMPLETED));
    }

    private static void refreshSecurity(Job job) throws Mistake {
        var _ = job.parameters().takeChoice("TYPE", "AUTHSERV", "CONNAUTH", "SSL");
        job.parameters().checkAllTaken();
        if (!job.may(Right.CHG, ObjectType.QMGR, "")) return;
        Outcome named = job.server().admissions.checkAuthentication();
        job.server()
                .controls
                .refreshSecurity(keys -> job.answering(Notice.info(8560, "Waybill security cache refreshed."))
                        .accept(named.failed() && !keys.failed() ? Reason.NONE.because(named.detail()) : keys));
    }

    /** PING, and the commands about clusters. */
    private static void queueManager(Job job) throws Mistake {
        if (job.request().verb() != Verb.PING) {
            ClusterCommands.change(job);
            return;
        }
        job.parameters().checkAllTaken();
        if (job.may(Right.DSP, ObjectType.QMGR, ""))
            job.answer().accept(Results.done(Notice.info(8415, "Ping Waybill Queue Manager command complete.")));
    }
}
