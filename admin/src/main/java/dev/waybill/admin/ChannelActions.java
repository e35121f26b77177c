package dev.waybill.admin;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.function.Consumer;

/** START, STOP, PING, RESET and RESOLVE CHANNEL. */
final class ChannelActions {
    private ChannelActions() {}

    static void run(Job job) throws Mistake {
        String name = job.request().name();
        Verb verb = job.request().verb();
        Parameters parameters = job.parameters();
        boolean stops = verb == Verb.STOP;
        var unusedState = (stops || verb == Verb.START) && parameters.takeIgnoreState();
        boolean gently = stops
                && parameters
                        .takeChoice("MODE", "QUIESCE", "FORCE", "TERMINATE")
                        .equals("QUIESCE");
        String address = stops ? parameters.takeText("CONNAME") : "";
        boolean stays = stops
                && (address.isEmpty()
                                ? parameters.takeChoice("STATUS", "STOPPED", "INACTIVE")
                                : parameters.takeChoice("STATUS", "INACTIVE"))
                        .equals("STOPPED");
        Word number = verb == Verb.RESET ? parameters.take("SEQNUM") : null;
        Long next = number == null ? Long.valueOf(1) : number.value().number();
        if (number != null && (next == null || next < 1 || next > 999_999_999))
            throw number.mistake("SEQNUM must be a number from 1 to 999999999");
        if (verb == Verb.RESOLVE) {
            var unused = parameters.require("ACTION").value().oneOf(List.of("COMMIT", "BACKOUT"), "a value of ACTION");
        }
        if (verb == Verb.PING) {
            var unused = parameters.take("DATALEN");
        }
        parameters.checkAllTaken();
        if (!job.may(verb == Verb.RESET || verb == Verb.RESOLVE ? Right.CTRLX : Right.CTRL, ObjectType.CHANNEL, name))
            return;
        Definition channel = job.existing(ObjectType.CHANNEL, name);
        if (channel == null) return;
        boolean forClients = channel.variant().equals("SVRCONN");
        if (stops) {
            Consumer<Outcome> then = outcome -> {
                if (!outcome.failed()) job.server().admissions.stop(name, address, gently, job.caller());
                job.answering(Notice.info(8019, "Stop Waybill channel accepted."))
                        .accept(outcome);
            };
            if (stays) job.objects().define(channel.with(Admissions.STOPPED, "YES"), then);
            else then.accept(Outcome.OK);
        } else if (verb == Verb.START && forClients)
            job.objects()
                    .define(
                            channel.with(Admissions.STOPPED, "NO"),
                            job.answering(Notice.info(8018, "Start Waybill channel accepted.")));
        else if (forClients)
            job.answer()
                    .accept(Results.failed(Reason.OBJECT_TYPE_ERROR.because(
                            verb + " is for channels between queue managers, and " + name + " is a SVRCONN")));
        else if (verb == Verb.RESET)
            job.objects()
                    .define(
                            channel.with("RESETSEQ", String.valueOf(next)),
                            job.answering(Notice.info(8023, "Waybill channel reset.")));
        else
            job.answer()
                    .accept(Results.failed(Reason.FUNCTION_NOT_SUPPORTED.because(
                            name + " has CHLTYPE(" + channel.variant() + "), and only a SVRCONN runs"
                                    + (verb == Verb.RESOLVE ? ", so it is not in doubt" : ""))));
    }
}
