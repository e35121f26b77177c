package dev.waybill.admin;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Event;
import dev.waybill.engine.ObjectType;
import dev.waybill.network.MessageChannels;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Reason;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs MQSC commands on the engine's thread, each after the one before it has been answered. It never blocks. */
public final class CommandServer implements Agents.Commands {
    private record Waiting(Caller caller, String mqsc, Consumer<CommandResult> answer) {}

    private static final long REVIEW_MILLIS = 50;

    /** Of one user's commands that wait their turn. */
    private static final int MOST_WAITING_CHARACTERS = 4 << 20;

    /** So that short commands count too. */
    private static final int LEAST_CHARACTERS = 128;

    public final Admissions admissions;
    public final Accounting accounting;
    public final Intervals intervals;
    public final MessageChannels channels;

    final Agents agents;
    final Controls controls;
    final CommandQueue commandQueue;
    final long startedMillis;

    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private final Map<String, Integer> waitingCharacters = new HashMap<>();
    private boolean unanswered;
    private boolean draining;
    private boolean reviewDue;

    public CommandServer(Agents agents, Controls controls) {
        this.agents = agents;
        this.controls = controls;
        this.admissions = new Admissions(agents);
        this.accounting = new Accounting(agents, System::nanoTime);
        this.intervals = new Intervals(agents, accounting, controls.archive());
        this.channels =
                new MessageChannels(agents, accounting, controls.dialler(), controls.maxMessageBytes(), controls::note);
        this.commandQueue = new CommandQueue(agents, this);
        this.startedMillis = agents.nowMillis();
        agents.runCommandsWith(this);
    }

    /** Takes commands from the command queue too, unless SCMDSERV says to wait for START CMDSERV. */
    public void serveQueue() {
        if (agents.objects.queueManager().is("SCMDSERV", "QMGR")) commandQueue.start();
    }

    /** Answers once, before it returns or when the change is durable. */
    @Override
    public void run(Caller caller, String mqsc, Consumer<CommandResult> answer) {
        if (waitingCharacters.getOrDefault(caller.user(), 0) >= MOST_WAITING_CHARACTERS) {
            answer.accept(Results.failed(Reason.STORAGE_NOT_AVAILABLE.because(
                    "the waiting commands of " + caller.user() + " have reached their limit of "
                            + MOST_WAITING_CHARACTERS + " characters; wait for their answers")));
            return;
        }
        count(caller, Math.max(LEAST_CHARACTERS, mqsc.length()));
        waiting.add(new Waiting(caller, mqsc, answer));
        drain();
    }

    private void count(Caller caller, int characters) {
        waitingCharacters.merge(caller.user(), characters, (before, more) -> before + more == 0 ? null : before + more);
    }

    private void drain() {
        // An answer that comes at once returns to the loop below, so the stack does not grow with the queue.
        if (draining) return;
        draining = true;
        try {
            while (!unanswered && !waiting.isEmpty()) {
                Waiting next = waiting.remove();
                count(next.caller(), -Math.max(LEAST_CHARACTERS, next.mqsc().length()));
                unanswered = true;
                execute(next.caller(), next.mqsc(), result -> {
                    unanswered = false;
                    next.answer().accept(result);
                    drain();
                });
            }
        } finally {
            draining = false;
        }
    }

    private void execute(Caller caller, String mqsc, Consumer<CommandResult> answer) {
        Consumer<Mistake> mistaken = mistake -> answer.accept(Results.syntaxError(mqsc, mistake));
        try {
            Request request = Request.parse(mqsc);
            Job job = new Job(this, caller, request, result -> {
                if (result.status() == CommandResult.Status.PROCESSED) report(caller, request.verb(), mqsc);
                answer.accept(result);
            });
            agents.objects.refresh(statusStem(request), () -> {
                try {
                    dispatch(job);
                } catch (Mistake mistake) {
                    mistaken.accept(mistake);
                }
            });
        } catch (Mistake mistake) {
            mistaken.accept(mistake);
        }
    }

    /** How the names start of the objects whose passing state the command needs. */
    private static @Nullable String statusStem(Request request) throws Mistake {
        if (request.verb() == Verb.DISPLAY
                && (request.subject().type == ObjectType.QLOCAL || request.subject().type == ObjectType.SUB))
            return request.genericName().stem();
        return request.verb() == Verb.MOVE || request.subject() == Subject.QSTATS ? "" : null;
    }

    private static void dispatch(Job job) throws Mistake {
        Subject subject = job.request().subject();
        if (subject.type == ObjectType.AUTHREC) {
            AuthorityRecords.run(job);
            return;
        }
        switch (job.request().verb()) {
            case DISPLAY -> {
                if (subject == Subject.GROUP || subject == Subject.CFSTATUS) GroupDisplay.run(job);
                else if (subject == Subject.ACCOUNT || subject == Subject.ADVICE) AccountDisplay.run(job);
                else if (subject == Subject.CLUSQMGR || subject == Subject.QCLUSTER) ClusterCommands.display(job);
                else if (subject == Subject.CHLAUTH) ChannelRecords.display(job);
                else if (subject.isObject()) ObjectDisplay.run(job);
                else new StatusDisplay(job).run();
            }
            case DEFINE -> new Changes(job).define();
            case ALTER -> new Changes(job).alter();
            case DELETE -> new Changes(job).delete();
            case SET -> ChannelRecords.set(job);
            case DUMP -> Dump.run(job);
            case CLEAR -> QueueActions.clear(job);
            case MOVE -> QueueActions.move(job);
            default -> {
                if (subject == Subject.QSTATS) QueueActions.resetStatistics(job);
                else if (subject == Subject.CHANNEL) ChannelActions.run(job);
                else PartActions.run(job);
            }
        }
    }

    private void report(Caller caller, Verb verb, String mqsc) {
        boolean reads = verb == Verb.DISPLAY || verb == Verb.DUMP || verb == Verb.PING;
        Map<String, String> details = caller.details();
        details.put("COMMAND", Secrets.maskedExactly(mqsc));
        if (!reads) {
            agents.audit("CHANGED", details);
            reviewSoon();
        }
        if (!reads || agents.objects.queueManager().is("CMDEV", "ENABLED"))
            agents.events.raise(Event.COMMAND_MQSC, details);
    }

    /** Once for many commands, since a script may have thousands. */
    private void reviewSoon() {
        if (!reviewDue)
            agents.after(REVIEW_MILLIS, () -> {
                reviewDue = false;
                channels.review();
            });
        reviewDue = true;
    }
}
