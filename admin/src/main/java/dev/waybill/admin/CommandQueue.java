package dev.waybill.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.engine.Agents;
import dev.waybill.engine.Caller;
import dev.waybill.engine.OwnClient;
import dev.waybill.engine.SystemObjects;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the MQSC in each message on the command queue, with its sender's authority, and puts the output on its reply queue. */
final class CommandQueue {
    private static final int HANDLE = 1;
    private static final long RETRY_MILLIS = 1000;

    /** What a script has printed, up to what a queue takes by default. */
    private static final class Output {
        private static final int MOST_BYTES = 4_000_000;

        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int failed;

        void add(CommandResult result) {
            if (result.status() != CommandResult.Status.PROCESSED) failed++;
            byte[] text = ((bytes.size() == 0 ? "" : "\n") + result.text()).getBytes(UTF_8);
            bytes.write(text, 0, Math.min(text.length, MOST_BYTES - bytes.size()));
        }

        String text() {
            return bytes.toString(UTF_8) + (bytes.size() < MOST_BYTES ? "" : "\nThe rest of the output is left out.");
        }
    }

    private final Agents agents;
    private final CommandServer server;
    private @Nullable OwnClient reader;

    CommandQueue(Agents agents, CommandServer server) {
        this.agents = agents;
        this.server = server;
    }

    boolean isRunning() {
        return reader != null;
    }

    void start() {
        if (reader != null) return;
        reader = new OwnClient(agents, Caller.system("command server"), () -> reader = null);
        reader.open(HANDLE, SystemObjects.COMMAND_QUEUE, Mqi.MQOO_INPUT_SHARED);
        next(reader);
    }

    void stop() {
        if (reader != null) reader.end();
    }

    /** It gets outside a unit of work, so that no crash can make a command run twice. */
    private void next(OwnClient client) {
        client.call((verbs, call) -> verbs.get(call, HANDLE, GetOptions.DEFAULT.waiting(Mqi.MQWI_UNLIMITED)), got -> {
            Delivery delivery = got.delivery();
            if (delivery != null) serve(delivery.message(), () -> next(client));
            else if (!agents.isQuiescing()) agents.after(RETRY_MILLIS, () -> next(client));
        });
    }

    private void serve(Message request, Runnable then) {
        String user = request.get(Field.USER_IDENTIFIER, "");
        Caller caller = new Caller(
                user,
                agents.authority.groupsOf(user),
                request.get(Field.PUT_APPL_NAME, ""),
                "",
                SystemObjects.COMMAND_QUEUE);
        Charset charset = Ccsid.charsetOf(request);
        List<MqscScript.Command> commands =
                charset == null || request.get(Field.FORMAT, "").startsWith("MQADMIN")
                        ? List.of()
                        : MqscScript.commandsOf(new String(request.body(), charset));
        Output output = new Output();
        Runnable finished = () -> reply(caller, request, output, then);
        // Each of these can bear an identity that was passed on by someone with no right to do so on this queue.
        if (request.get(Field.MSG_TYPE, Mqi.MQMT_DATAGRAM) == Mqi.MQMT_REPORT || request.get(Field.TOPIC) != null) {
            agents.audit(
                    "REFUSED",
                    Map.of(
                            "USERID",
                            user,
                            "OBJNAME",
                            SystemObjects.COMMAND_QUEUE,
                            "RULE",
                            "a report or a publication is never run"));
            then.run();
            return;
        }
        if (commands.isEmpty())
            output.add(Results.failed(Reason.FORMAT_ERROR.because("the command queue takes MQSC as text, and no PCF")));
        runEach(caller, commands.iterator(), output, finished);
    }

    /** Each has a turn of its own, so that a long script holds nobody up. */
    private void runEach(Caller caller, Iterator<MqscScript.Command> commands, Output output, Runnable finished) {
        if (!commands.hasNext()) finished.run();
        else
            server.run(caller, commands.next().text(), result -> {
                output.add(result);
                agents.after(0, () -> runEach(caller, commands, output, finished));
            });
    }

    private void reply(Caller caller, Message request, Output output, Runnable then) {
        String queue = request.get(Field.REPLY_TO_Q, "");
        if (queue.isEmpty()) {
            then.run();
            return;
        }
        Message reply = agents.newMessage()
                .set(Field.MSG_TYPE, Mqi.MQMT_REPLY)
                .set(Field.USER_IDENTIFIER, caller.user())
                .persistence(request.persistence())
                .correlId((request.report() & Mqi.MQRO_PASS_CORREL_ID) != 0 ? request.correlId() : request.msgId())
                .property("FAILED", output.failed)
                .text(output.text())
                .build();
        OwnClient sender = new OwnClient(agents, caller, then);
        sender.call(
                (verbs, call) -> verbs.put1(call, queue, Mqi.MQPMO_NO_SYNCPOINT | Verbs.EVEN_IF_TEMPORARY, reply),
                put -> {
                    if (put.outcome().failed())
                        agents.audit(
                                "UNANSWERED",
                                Map.of(
                                        "USERID",
                                        caller.user(),
                                        "OBJNAME",
                                        queue,
                                        "REASON",
                                        put.outcome().toString()));
                    sender.end();
                });
    }
}
