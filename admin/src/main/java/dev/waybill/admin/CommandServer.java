package dev.waybill.admin;

import dev.waybill.engine.Administration;
import dev.waybill.protocol.CommandResult;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Runs MQSC commands on the engine's thread, each after the one before it has been answered. It never blocks. */
public final class CommandServer {
    private record Waiting(String mqsc, Consumer<CommandResult> answer) {}

    private final Administration objects;
    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private boolean unanswered;
    private boolean draining;

    public CommandServer(Administration objects) {
        this.objects = objects;
    }

    /** Answers once, before it returns or when the change is durable. */
    public void run(String mqsc, Consumer<CommandResult> answer) {
        waiting.add(new Waiting(mqsc, answer));
        drain();
    }

    private void drain() {
        // An answer that comes at once returns to the loop below, so the stack does not grow with the queue.
        if (draining) return;
        draining = true;
        try {
            while (!unanswered && !waiting.isEmpty()) {
                Waiting next = waiting.remove();
                unanswered = true;
                execute(next.mqsc(), result -> {
                    unanswered = false;
                    next.answer().accept(result);
                    drain();
                });
            }
        } finally {
            draining = false;
        }
    }

    private void execute(String mqsc, Consumer<CommandResult> answer) {
        try {
            Request request = Request.parse(mqsc);
            if (request.subject() == Subject.GROUP || request.subject() == Subject.CFSTATUS) {
                answer.accept(GroupDisplay.run(objects, request));
            } else if (request.verb() == Verb.DISPLAY) {
                Display display = new Display(objects, request);
                objects.refresh(display.statusStem(), () -> answer.accept(display.run()));
            } else {
                objects.refresh(null, () -> change(request, answer));
            }
        } catch (Mistake mistake) {
            answer.accept(Results.syntaxError(mistake));
        }
    }

    private void change(Request request, Consumer<CommandResult> answer) {
        Changes changes = new Changes(objects, request, answer);
        try {
            switch (request.verb()) {
                case DEFINE -> changes.define();
                case ALTER -> changes.alter();
                case CLEAR -> changes.clear();
                default -> changes.delete();
            }
        } catch (Mistake mistake) {
            answer.accept(Results.syntaxError(mistake));
        }
    }
}
