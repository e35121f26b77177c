package dev.waybill.admin;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.network.MessageChannels;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** START, STOP, PING, RESET and RESOLVE CHANNEL. */
final class ChannelActions {
    private ChannelActions() {}

    static void run(Job job) throws Mistake {
        String name = job.request().name();
        Verb verb = job.request().verb();
        Parameters parameters = job.parameters();
        boolean stops = verb == Verb.STOP;
        var _ = (stops || verb == Verb.START) && parameters.takeIgnoreState();
        boolean gently = stops
                && parameters
                        .takeChoice("MODE", "QUIESCE", "FORCE", "TERMINATE")
                        .equals("QUIESCE");
        String address = stops ? parameters.takeText("CONNAME") : "";
        String partner = stops ? parameters.takeText("QMNAME") : "";
        boolean stays = stops
                && (address.isEmpty() && partner.isEmpty()
                                ? parameters.takeChoice("STATUS", "STOPPED", "INACTIVE")
                                : parameters.takeChoice("STATUS", "INACTIVE"))
                        .equals("STOPPED");
        Word number = verb == Verb.RESET ? parameters.take("SEQNUM") : null;
        Long next = number == null ? Long.valueOf(1) : number.value().number();
        if (number != null && (next == null || next < 1 || next > 999_999_999))
            throw number.mistake("SEQNUM must be a number from 1 to 999999999");
        boolean commits = verb == Verb.RESOLVE
                && parameters
                        .require("ACTION")
                        .value()
                        .oneOf(List.of("COMMIT", "BACKOUT"), "a value of ACTION")
                        .equals("COMMIT");
        if (verb == Verb.PING) {
            var _ = parameters.take("DATALEN");
        }
        parameters.checkAllTaken();
        if (!job.may(verb == Verb.RESET || verb == Verb.RESOLVE ? Right.CTRLX : Right.CTRL, ObjectType.CHANNEL, name))
            return;
        MessageChannels channels = job.server().channels;
        Definition automatic =
                job.objects().find(ObjectType.CHANNEL, name) == null ? channels.clusterSenders.find(name) : null;
        Definition channel = automatic != null ? automatic : job.existing(ObjectType.CHANNEL, name);
        if (channel == null) return;

        BiConsumer<Map<String, String>, Runnable> amend = (values, then) -> {
            if (automatic != null) then.run();
            else
                job.objects().define(channel.with(values), outcome -> {
                    if (job.passes(outcome)) then.run();
                });
        };
        if (stops) {
            Runnable stop = () -> {
                job.server().admissions.stop(name, address, gently, job.caller());
                channels.stop(name, gently, address.isEmpty() ? partner : address);
                job.answer().accept(Results.done(Notice.info(8019, "Stop Waybill channel accepted.")));
            };
            if (stays) amend.accept(Map.of(MessageChannels.STOPPED, "YES"), stop);
            else stop.run();
        } else if (channel.variant().equals("MQTT")
                || (verb != Verb.START && channel.variant().matches("SVRCONN|AMQP")))
            job.answer()
                    .accept(Results.failed(
                            channel.variant().equals("MQTT")
                                    ? Reason.FUNCTION_NOT_SUPPORTED.because("MQTT is not spoken")
                                    : Reason.OBJECT_TYPE_ERROR.because(
                                            verb + " is for channels between queue managers, and " + name + " is a "
                                                    + channel.variant())));
        else if (verb == Verb.START)
            amend.accept(
                    Map.of(MessageChannels.STOPPED, "NO"),
                    () -> channels.start(
                            channel.with(MessageChannels.STOPPED, "NO"),
                            job.answering(Notice.info(8018, "Start Waybill channel accepted."))));
        else if (verb == Verb.RESET)
            amend.accept(
                    Map.of("RESETSEQ", String.valueOf(next)),
                    () -> job.answer().accept(Results.done(Notice.info(8023, "Waybill channel reset."))));
        else if (verb == Verb.PING)
            channels.ping(channel, job.answering(Notice.info(8020, "Ping Waybill channel complete.")));
        else channels.resolve(channel, commits, job.answering(Notice.info(8017, "Resolve Waybill channel accepted.")));
    }
}
