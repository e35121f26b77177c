package dev.waybill.admin;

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
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the MQSC in each message on the command queue, with its sender's authority, and puts the output on its reply queue. */
final class CommandQueue {
    private static final int HANDLE = 1;
    private static final long RETRY_MILLIS = 1000;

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
        if (commands.isEmpty()) {
            reply(
                    caller,
                    request,
                    List.of(Results.failed(
                            Reason.FORMAT_ERROR.because("the command queue takes MQSC as text, and no PCF"))),
                    then);
            return;
        }
        List<CommandResult> results = new ArrayList<>();
        for (MqscScript.Command command : commands)
            server.run(caller, command.text(), result -> {
                results.add(result);
                if (results.size() == commands.size()) reply(caller, request, results, then);
            });
    }

    private void reply(Caller caller, Message request, List<CommandResult> results, Runnable then) {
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
                .property("FAILED", (int) results.stream()
                        .filter(result -> result.status() != CommandResult.Status.PROCESSED)
                        .count())
                .text(results.stream().map(CommandResult::text).collect(Collectors.joining("\n")))
                .build();
        OwnClient sender = new OwnClient(agents, caller, then);
        sender.call((verbs, call) -> verbs.put1(call, queue, Mqi.MQPMO_NO_SYNCPOINT, reply), put -> {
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
