package dev.waybill.http;

import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.server.Connection;
import dev.waybill.server.Entrance;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Someone who has signed in over HTTP. It lasts as long as the request that signed it in, unless it is kept. */
public final class Client implements Connection.Peer {
    private static final Outcome SIGNED_OUT = Reason.CALL_INTERRUPTED.because("the client has signed out");

    final Entrance entrance;

    /** The engine's thread too, but a failure there ends one request and not the queue manager. */
    final Executor handlers;

    private final Connection connection;
    private final CompletableFuture<Client> admitted = new CompletableFuture<>();
    private final Set<Conversation> conversations = new HashSet<>();

    /** This one stays open, so that DISPLAY CONN shows the client and STOP CONN ends it. */
    private final Conversation commands;

    private Outcome ending = Outcome.OK;
    private CompletableFuture<Client> room = CompletableFuture.completedFuture(this);
    private boolean kept;

    private Client(Entrance entrance, Executor handlers) {
        this.entrance = entrance;
        this.handlers = handlers;
        this.connection = entrance.connect(this);
        this.commands = conversation();
    }

    /**
     * Signs in with the request's Authorization.
     *
     * @param accounted false for the queue manager's own means of watching itself
     */
    public static CompletableFuture<Client> signIn(
            Entrance entrance, Request request, String application, boolean accounted) {
        return signIn(entrance, request, request.header("Authorization"), application, accounted);
    }

    /** The same, with an Authorization that came in another way. */
    public static CompletableFuture<Client> signIn(
            Entrance entrance, Request request, String authorization, String application, boolean accounted) {
        return CompletableFuture.completedFuture(application).thenCompose(name -> {
            Hello hello = Credentials.of(authorization, name);
            Client client = new Client(entrance, request.socket().eventLoop());
            Connection connection = accounted ? client.connection : client.connection.unaccounted();
            request.whenOver(() -> {
                if (!client.kept) client.end();
            });
            entrance.run(() -> connection.signIn(hello, request.socket(), client::judged));
            return client.admitted;
        });
    }

    /** It now lasts until {@link #end}, or until the queue manager dismisses it. */
    public void keep() {
        kept = true;
    }

    public Connection connection() {
        return connection;
    }

    public boolean isOver() {
        return ending.failed() || commands.isOver();
    }

    public CompletableFuture<CommandResult> command(String mqsc) {
        return commands.command(mqsc);
    }

    /** Runs commands one after another, and lets other clients' work pass between them. */
    public CompletableFuture<List<CommandResult>> commands(List<String> script) {
        return Steps.map(script, this::command);
    }

    /** Does some work in a conversation of its own, and backs out whatever that leaves uncommitted. */
    public <T> CompletableFuture<T> converse(Function<Conversation, CompletableFuture<T>> work) {
        Conversation conversation = conversation();
        return CompletableFuture.completedFuture(conversation)
                .thenCompose(work)
                .whenComplete((result, failure) -> entrance.execute(() -> {
                    conversations.remove(conversation);
                    conversation.end();
                }));
    }

    /** The conversation that lasts as long as the client, for requests that come one at a time and leave nothing open. */
    public Conversation lasting() {
        return commands;
    }

    /** Completes once the disk is not behind. */
    public CompletableFuture<?> room() {
        if (!entrance.isCongested() || isOver()) return CompletableFuture.completedFuture(this);
        if (room.isDone()) room = new CompletableFuture<>();
        return room;
    }

    @Override
    public void regulate() {
        CompletableFuture<Client> awaited = room;
        if (!awaited.isDone() && (isOver() || !entrance.isCongested())) handlers.execute(() -> awaited.complete(this));
    }

    /** Ends in good order, as a disconnect does, once a commit that is under way has been answered. */
    public void leave() {
        var _ = commands.settled()
                .whenComplete((result, failure) -> entrance.execute(() -> {
                    conversations.forEach(Conversation::end);
                    end();
                }));
    }

    public void end() {
        dismiss(SIGNED_OUT);
    }

    @Override
    public void dismiss(Outcome why) {
        if (ending.failed()) return;
        ending = why;
        conversations.forEach(conversation -> conversation.abandon(why));
        connection.end();
        regulate();
        HttpResponseStatus status =
                why.reason() == Reason.NOT_AUTHORIZED ? HttpResponseStatus.UNAUTHORIZED : new Refusal(why).status();
        handlers.execute(() -> admitted.completeExceptionally(new Refusal(status, why)));
    }

    private Conversation conversation() {
        Conversation conversation = new Conversation(this);
        if (ending.failed()) conversation.abandon(ending);
        conversations.add(conversation);
        return conversation;
    }

    private void judged(Outcome outcome) {
        handlers.execute(() -> {
            if (outcome.failed()) dismiss(outcome);
            else if (!isOver()) admitted.complete(this);
        });
    }
}
