package dev.waybill.http;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One socket's requests, answered in order. A body is read only when its handler asks, so a stranger's takes no memory. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the socket.
final class HttpChannel extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(HttpChannel.class);
    private static final int MOST_LINE_BYTES = 16 << 10;
    private static final int MOST_HEADER_BYTES = 32 << 10;

    /** For a request's head to come, for its body, and for its answer to be read. */
    private static final int PATIENCE_SECONDS = 30;

    /** Closing on a body that is still arriving would reset the connection, and lose the answer. */
    private static final int LINGER_SECONDS = 2;

    /** The codec remembers each request that is not answered. */
    private static final int MOST_IGNORED = 1000;

    final Channel socket;

    private final Routes routes;
    private final ArrayDeque<HttpObject> unread = new ArrayDeque<>(2);
    private @Nullable Request request;
    private @Nullable Future<?> deadline;
    private boolean closing;
    private int ignored;

    private HttpChannel(Channel socket, Routes routes) {
        this.socket = socket;
        this.routes = routes;
    }

    static void serve(Channel socket, Routes routes) {
        HttpDecoderConfig limits =
                new HttpDecoderConfig().setMaxInitialLineLength(MOST_LINE_BYTES).setMaxHeaderSize(MOST_HEADER_BYTES);
        socket.pipeline().addLast(new HttpServerCodec(limits), new HttpChannel(socket, routes));
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        closeIn(PATIENCE_SECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (closing && message instanceof HttpRequest && ++ignored > MOST_IGNORED) socket.close();
        if (!closing && message instanceof HttpObject part) unread.add(part);
        else ReferenceCountUtil.release(message);
        read();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        stopReading();
        closeNever();
        if (request != null) request.end();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Lost the HTTP connection from {}", socket.remoteAddress(), cause);
        socket.close();
    }

    /** The handler has asked for the body. */
    void readBody(boolean awaitsLeave) {
        if (awaitsLeave)
            socket.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        closeIn(PATIENCE_SECONDS);
        readSoon();
    }

    void readSoon() {
        socket.eventLoop().execute(this::read);
    }

    void closeNever() {
        if (deadline != null) deadline.cancel(false);
    }

    private void read() {
        while (!unread.isEmpty()) {
            HttpObject next = unread.element();
            if (request == null && next instanceof HttpRequest head) begin(head);
            else if (request == null || !(next instanceof HttpContent content) || !request.take(content)) break;
            ReferenceCountUtil.release(unread.remove());
        }
        // A socket that is not being read is not seen to close. Its client will send these again.
        if (request != null && request.isWatched() && !unread.isEmpty()) stopReading();
        socket.config().setAutoRead(unread.isEmpty());
    }

    private void begin(HttpRequest head) {
        closeNever();
        Request begun = new Request(this, head, routes.bodies);
        request = begun;
        CompletableFuture.completedFuture(head.decoderResult())
                .thenCompose(decoded -> {
                    if (decoded.isSuccess()) return routes.answer(begun);
                    throw new Refusal(
                            HttpResponseStatus.BAD_REQUEST,
                            decoded.cause() instanceof TooLongFrameException
                                    ? "the URL may have 16 KiB, and the headers 32 KiB"
                                    : "this is not HTTP/1.1; Waybill's clients use the port that --port names");
                })
                .exceptionally(failure -> Refusal.of(failure).response())
                .thenAcceptAsync(response -> send(begun, head, response), socket.eventLoop())
                .exceptionally(failure -> {
                    LOG.warn("An HTTP answer could not be sent", failure);
                    socket.close();
                    begun.answered(false);
                    return null;
                });
    }

    private void send(Request answered, HttpRequest head, Response response) {
        answered.end();
        if (!socket.isActive()) {
            answered.answered(false);
            return;
        }
        boolean whole = answered.isWhole() && head.decoderResult().isSuccess();
        boolean again = whole && !closing && HttpUtil.isKeepAlive(head);
        FullHttpResponse message = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, response.status(), Unpooled.wrappedBuffer(response.body()));
        response.headers().forEach(message.headers()::set);
        HttpUtil.setContentLength(message, response.body().length);
        message.headers().set("Connection", again ? "keep-alive" : "close");
        if (!again) stopReading();
        closeIn(PATIENCE_SECONDS);
        socket.writeAndFlush(message).addListener(written -> {
            answered.answered(written.isSuccess());
            if (written.isSuccess() && again) request = null;
            else hangUp(whole);
            read();
        });
    }

    private void hangUp(boolean allRead) {
        if (!allRead) ((DuplexChannel) socket).shutdownOutput();
        closeIn(allRead ? 0 : LINGER_SECONDS);
    }

    private void stopReading() {
        closing = true;
        while (!unread.isEmpty()) ReferenceCountUtil.release(unread.remove());
    }

    private void closeIn(int seconds) {
        closeNever();
        Runnable close = socket::close;
        if (socket.isActive()) deadline = socket.eventLoop().schedule(close, seconds, TimeUnit.SECONDS);
    }
}
