package dev.waybill.cli;

import dev.waybill.admin.Arguments;
import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.TriggerMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "trigger-monitor",
        description = "Start the program that each trigger message names, with MQTMC2 as an argument and no shell.")
final class TriggerMonitorCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "INITQ", description = "The initiation queue. Default: ${DEFAULT-VALUE}.")
    String initiationQueue = "SYSTEM.DEFAULT.INITIATION.QUEUE";

    @Option(names = "--count", paramLabel = "N", description = "Stop after this many messages.")
    long count = Long.MAX_VALUE;

    @Option(names = "--json", description = "Print a JSON object for each program that is started, one a line.")
    boolean json;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException, InterruptedException {
        try (QueueManager queueManager = url.connect();
                QueueHandle queue = queueManager.open(initiationQueue, Mqi.MQOO_INPUT_AS_Q_DEF)) {
            for (long served = 0; served < count; ) {
                try {
                    Delivery next = queue.get(GetOptions.of(Mqi.MQGMO_SYNCPOINT).waiting(Mqi.MQWI_UNLIMITED));
                    if (next != null) {
                        serve(queueManager, next);
                        served++;
                    }
                } catch (MqException e) {
                    // After a reconnection, the queue manager fires again for whatever is still waiting.
                    if (e.reason() != Reason.BACKED_OUT && e.reason() != Reason.CALL_INTERRUPTED) throw e;
                    queueManager.backout();
                }
            }
        }
        return 0;
    }

    /** What is run comes from the process object, which only an administrator can define, and never from the message. */
    private void serve(QueueManager queueManager, Delivery delivery) throws Failure, MqException, InterruptedException {
        TriggerMessage sent = TriggerMessage.read(delivery.message());
        if (sent == null || Names.check(sent.processName()).failed()) {
            deadLetter(queueManager, delivery, Mqi.MQFB_TM_ERROR, "a message is not a trigger message");
            return;
        }
        CommandResult shown = queueManager.command("DISPLAY PROCESS('" + sent.processName() + "')");
        Map<String, String> process = Json.strings(shown.json());
        TriggerMessage trigger = new TriggerMessage(
                sent.qName(),
                sent.processName(),
                sent.triggerData(),
                sent.applType(),
                process.getOrDefault("APPLICID", ""),
                process.getOrDefault("ENVRDATA", ""),
                process.getOrDefault("USERDATA", ""));
        boolean background = trigger.envData().endsWith("&");
        List<String> command = new ArrayList<>(Arguments.split(trigger.applId()));
        if (command.isEmpty()) {
            deadLetter(
                    queueManager,
                    delivery,
                    Mqi.MQFB_APPL_CANNOT_BE_STARTED,
                    process.getOrDefault("cause", "process " + trigger.processName() + " has no APPLICID"));
            return;
        }
        command.add(trigger.toMqtmc2(queueManager.name()));
        command.addAll(Arguments.split(trigger.envData().replaceFirst("&$", "")));
        Process program;
        try {
            program = new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            program.getOutputStream().close();
        } catch (IOException e) {
            deadLetter(queueManager, delivery, Mqi.MQFB_APPL_CANNOT_BE_STARTED, String.valueOf(e.getMessage()));
            return;
        }
        // A commit that is cut off would keep the monitor from the other members, waiting for this one's answer.
        queueManager.acknowledge();
        out().line(
                        json
                                ? Json.object(object -> object.writeStringProperty("queue", trigger.qName())
                                        .writeStringProperty("process", trigger.processName())
                                        .writeNumberProperty("pid", program.pid()))
                                : "Started " + command.get(0) + " for " + trigger.qName() + ", as process "
                                        + program.pid() + ".")
                .flush();
        if (!background && program.waitFor() != 0) warn(command.get(0) + " ended with " + program.exitValue());
    }

    /** If this fails, the monitor ends and the message stays. */
    private void deadLetter(QueueManager queueManager, Delivery delivery, int feedback, String why) throws MqException {
        warn(why + "; the message goes to the dead-letter queue");
        Message message = delivery.again().build();
        try {
            var _ = queueManager.put1(
                    queueManager.inquire().getOrDefault("DEADQ", ""),
                    DeadLetterHeader.of(
                                    message,
                                    feedback,
                                    initiationQueue,
                                    queueManager.name(),
                                    "waybill trigger-monitor",
                                    System.currentTimeMillis())
                            .addTo(message),
                    Mqi.MQPMO_SYNCPOINT);
        } catch (MqException e) {
            queueManager.backout();
            throw e;
        }
        queueManager.commit();
    }
}
