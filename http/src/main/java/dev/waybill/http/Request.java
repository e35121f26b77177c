package dev.waybill.http;

import dev.waybill.server.Entrance;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An HTTP request whose head has come. What is wrong with it is thrown as a {@link Refusal}. */
public final class Request {
    private static final int MOST_IGNORED_BYTES = 4096;

    private final HttpChannel channel;
    private final HttpRequest head;
    private final QueryStringDecoder target;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    private final CompletableFuture<byte[]> body = new CompletableFuture<>();
    private final CompletableFuture<@Nullable Void> over = new CompletableFuture<>();
    private final CompletableFuture<Boolean> written = new CompletableFuture<>();
    private final Bodies bodies;
    private long heldBytes;
    private boolean watched;
    private int mostBytes = -1;
    private boolean whole;

    Request(HttpChannel channel, HttpRequest head, Bodies bodies) {
        this.bodies = bodies;
        this.channel = channel;
        this.head = head;
        this.target = QueryStringDecoder.builder().semicolonIsNormalChar(true).build(head.uri());
    }

    public Channel socket() {
        return channel.socket;
    }

    public InetAddress address() {
        return ((InetSocketAddress) socket().remoteAddress()).getAddress();
    }

    public boolean isEncrypted() {
        return Entrance.isEncrypted(socket());
    }

    /** HEAD counts as GET. */
    public HttpMethod method() {
        return head.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : head.method();
    }

    public Request expect(HttpMethod wanted) {
        if (method().equals(wanted)) return this;
        throw new Refusal(HttpResponseStatus.METHOD_NOT_ALLOWED, "this takes " + wanted).with("Allow", wanted.name());
    }

    /** With its escapes as they were sent. */
    public String path() {
        return target.rawPath();
    }

    /** Blank if it is absent. */
    public String header(String name) {
        return head.headers().get(name, "");
    }

    /** Each that has the name. */
    public List<String> headers(String name) {
        return head.headers().getAll(name);
    }

    public List<String> parameters(String name) {
        try {
            return target.parameters().getOrDefault(name, List.of());
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("the URL has a % that two hex digits do not follow");
        }
    }

    /** Blank if it is absent. */
    public String parameter(String name) {
        return parameters(name).stream().findFirst().orElse("");
    }

    public String required(String name) {
        if (parameter(name).isEmpty()) throw Refusal.badRequest("give a " + name);
        return parameter(name);
    }

    /** From 0 to {@code most}. */
    public int number(String name, int most, int ifAbsent) {
        String text = parameter(name);
        if (text.isEmpty()) return ifAbsent;
        if (text.matches("[0-9]{1,9}") && Integer.parseInt(text) <= most) return Integer.parseInt(text);
        throw Refusal.badRequest(name + " must be a whole number from 0 to " + most);
    }

    /** Reads the body. Call this once, and only for a client that has signed in. */
    public CompletableFuture<byte[]> body(int most) {
        mostBytes = Math.min(most, bodies.limit);
        long declared = HttpUtil.getContentLength(head, 0L);
        if (declared > mostBytes) body.completeExceptionally(tooLong());
        else if (!tryHold((int) declared)) body.completeExceptionally(Bodies.refusal());
        else if (!whole) channel.readBody(HttpUtil.is100ContinueExpected(head));
        return body;
    }

    /** Runs a task once it has been answered, or its client has gone. */
    public void whenOver(Runnable task) {
        var _ = over.thenRun(task);
    }

    /** Runs a task once the whole answer has been written, or never will be, and tells it which. */
    public void whenAnswered(Consumer<Boolean> task) {
        var _ = written.thenAccept(task);
    }

    /** Ignores the body, and keeps reading the socket until the answer, so that a client who hangs up is noticed. */
    public CompletableFuture<?> watch() {
        watched = true;
        if (whole) channel.readSoon();
        return body(MOST_IGNORED_BYTES);
    }

    /** Counts a long answer's memory until it has been written. */
    public void hold(int length) {
        if (!tryHold(length)) throw Bodies.refusal();
    }

    /** Returns false, and leaves the content, while the handler has no use for it. */
    boolean take(HttpContent content) {
        int length = content.content().readableBytes();
        if (body.isDone() || (mostBytes < 0 && length > 0)) return false;
        if (content.decoderResult().isFailure()) {
            body.completeExceptionally(Refusal.badRequest("the body is not well formed"));
        } else if (length > 0 && length > mostBytes - bytes.size()) {
            body.completeExceptionally(tooLong());
        } else if (!tryHold(bytes.size() + length)) {
            // At once, or bodies that grow side by side would all be refused.
            release();
            body.completeExceptionally(Bodies.refusal());
        } else {
            byte[] piece = ByteBufUtil.getBytes(content.content());
            whole = content instanceof LastHttpContent;
            boolean alone = whole && bytes.size() == 0;
            if (!alone) bytes.writeBytes(piece);
            if (whole) {
                channel.closeNever();
                body.complete(alone ? piece : bytes.toByteArray());
            }
        }
        return true;
    }

    boolean isWhole() {
        return whole;
    }

    boolean isWatched() {
        return watched && whole;
    }

    void answered(boolean wasWritten) {
        release();
        written.complete(wasWritten);
    }

    void end() {
        body.completeExceptionally(Refusal.badRequest("the body was cut short"));
        over.complete(null);
    }

    private void release() {
        bodies.release(heldBytes);
        heldBytes = 0;
    }

    private boolean tryHold(int length) {
        if (!bodies.grow(heldBytes, length)) return false;
        heldBytes = Math.max(heldBytes, length);
        return true;
    }

    private Refusal tooLong() {
        return new Refusal(
                HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE, "the body may have at most " + mostBytes + " bytes here");
    }
}
