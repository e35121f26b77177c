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
import org.jspecify.annotations.Nullable;

/** An HTTP request whose head has come. What is wrong with it is thrown as a {@link Refusal}. */
public final class Request {
    private final HttpChannel channel;
    private final HttpRequest head;
    private final QueryStringDecoder target;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    private final CompletableFuture<byte[]> body = new CompletableFuture<>();
    private final CompletableFuture<@Nullable Void> over = new CompletableFuture<>();
    private int mostBytes = -1;
    private boolean whole;

    Request(HttpChannel channel, HttpRequest head) {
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
        mostBytes = most;
        if (HttpUtil.getContentLength(head, 0L) > most) body.completeExceptionally(tooLong());
        else if (!whole) channel.readBody(HttpUtil.is100ContinueExpected(head));
        return body;
    }

    /** Runs a task once it has been answered, or its client has gone. */
    public void whenOver(Runnable task) {
        var unused = over.thenRun(task);
    }

    /** Returns false, and leaves the content, while the handler has no use for it. */
    boolean take(HttpContent content) {
        int length = content.content().readableBytes();
        if (body.isDone() || (mostBytes < 0 && length > 0)) return false;
        if (content.decoderResult().isFailure()) {
            body.completeExceptionally(Refusal.badRequest("the body is not well formed"));
        } else if (length > 0 && length > mostBytes - bytes.size()) {
            body.completeExceptionally(tooLong());
        } else {
            bytes.writeBytes(ByteBufUtil.getBytes(content.content()));
            whole = content instanceof LastHttpContent;
            if (whole) {
                channel.closeNever();
                body.complete(bytes.toByteArray());
            }
        }
        return true;
    }

    boolean isWhole() {
        return whole;
    }

    void end() {
        body.completeExceptionally(Refusal.badRequest("the body was cut short"));
        over.complete(null);
    }

    private Refusal tooLong() {
        return new Refusal(
                HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE, "the body may have at most " + mostBytes + " bytes here");
    }
}
